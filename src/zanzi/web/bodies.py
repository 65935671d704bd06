"""What requests may carry."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from zanzi.dice import Keeping, Kind
from zanzi.dimensions import MOST_DICE
from zanzi.games.bots import Bot
from zanzi.table.documents import DiceSource


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Roll(Body):
    count: int | None = Field(None, ge=1, le=MOST_DICE, description="By default, all the dice.")
    kind: Kind | None = Field(None, description="By default, the kind in the tower.")


class NewMatch(Body):
    game: str = Field(max_length=100, examples=["yam"])
    players: list[str] = Field(examples=[["Ana", "Bob"]])
    options: dict[str, Any] = Field({}, examples=[{}])
    dice: DiceSource = "tower"
    keeping: Keeping = "sealed"
    bots: dict[str, Bot] = Field({}, description="By player's name.", examples=[{}])
    coach: bool = Field(False, description="Allows advice during the match.")


class Versioned(Body):
    version: int | None = Field(None, description="If it is stale, the command gets 409.")


class Faces(Versioned):
    model_config = ConfigDict(json_schema_extra={"examples": [{}]})

    values: list[int] | None = Field(None, description="Leave it out to shake the tower.")


class Choice(Versioned):
    choice: str = Field(max_length=200, description="The id of an option or of an action.")
    player: int | None = None
    amount: int | None = None
