"""The value types that every part shares."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["d6", "d10"]
Keeping = Literal["sealed", "hand"]
Faces = tuple[int, ...]
Status = Literal["ok", "cocked", "unsure", "obstructed", "wrong_count", "empty", "error"]

SIDES: dict[Kind, int] = {"d6": 6, "d10": 10}


@dataclass(frozen=True)
class DiceSet:
    """So many dice of one kind."""

    count: int
    kind: Kind

    def __str__(self) -> str:
        return f"{self.count} {self.kind}"


@dataclass(frozen=True)
class Die:
    """One die as the camera saw it. Its centre and width are in pixels."""

    value: int
    kind: Kind
    x: int
    y: int
    size: int
    confidence: float
    flat: bool


@dataclass(frozen=True)
class Reading:
    """What one picture shows. Only the status `ok` may be scored."""

    status: Status
    dice: tuple[Die, ...] = ()
    reason: str | None = None
    ms: float = 0.0

    @property
    def values(self) -> Faces:
        return tuple(sorted(die.value for die in self.dice))
