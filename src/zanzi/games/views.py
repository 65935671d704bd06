"""The few parts from which every game builds its board."""

from collections.abc import Sequence
from dataclasses import dataclass

from zanzi.text import Text


@dataclass(frozen=True)
class Row:
    id: str
    label: Text
    cells: Sequence[object]  # one for each player; None is blank
    total: bool = False


@dataclass(frozen=True)
class Sheet:
    rows: Sequence[Row]


@dataclass(frozen=True)
class Track:
    steps: Sequence[object]
    done: Sequence[int]  # how many steps each player has completed


@dataclass(frozen=True)
class Tokens:
    """A pile that belongs to no player."""

    label: Text
    count: int


@dataclass(frozen=True)
class Fact:
    label: Text
    value: object


Part = Sheet | Track | Tokens | Fact
