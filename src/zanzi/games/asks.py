"""What a game can wait for, and what players may do meanwhile."""

from collections.abc import Generator, Sequence
from typing import Any, NamedTuple, TypeVar

from zanzi.dice import Faces
from zanzi.text import Text


class Throw(NamedTuple):
    """Answered with the faces thrown, ascending."""

    player: int
    count: int  # type: ignore[assignment]  # hides tuple.count
    kept: Faces = ()
    hidden: bool = False
    prompt: Text | None = None


class Option(NamedTuple):
    id: str
    label: Text
    value: Any = None  # what the game receives
    row: str | None = None  # the sheet's row that it would fill…
    preview: object = None  # …and with what
    folder: Text | None = None  # options that share one hide behind a single menu entry
    keeps: Faces | None = None
    then_throw: bool = False


class Choose(NamedTuple):
    """Answered with the option taken. The screen highlights the first."""

    player: int
    options: Sequence[Option]
    prompt: Text
    dice: Faces = ()  # those that the options keep from


class Action(NamedTuple):
    """Something that may be done at any time; by anyone unless `player` says who."""

    id: str
    label: Text
    value: Any = None
    player: int | None = None
    amounts: range | None = None


Result = TypeVar("Result")
Play = Generator[Throw | Choose, Any, Result]
