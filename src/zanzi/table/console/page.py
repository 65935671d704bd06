"""A page is a list of items: the knob moves along it, and the button runs one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

from zanzi.dice import Kind
from zanzi.text import Text

Place = Literal["list", "die", "row", "face", "corner"]
Scene = Literal["home", "games", "setup", "roll", "match", "menu", "coach", "calibrate", "teach"]

BACK = Text("Back", "Retour")

Each = TypeVar("Each")


def after(current: Each, offers: Sequence[Each]) -> Each:
    """The next in a ring of values."""
    return offers[(offers.index(current) + 1) % len(offers)] if current in offers else offers[0]


@dataclass(frozen=True)
class Item:
    id: str
    label: Text
    run: Callable[[], object]  # returns the next Page, a throw's Future, or anything else to stay
    detail: Text | None = None
    place: Place = "list"
    row: str | None = None  # of the sheet
    preview: object = None  # for that row; a die's or a key's face
    marked: bool = False
    after_touch: str | None = None  # the item to highlight then; the knob stays where it is


class Layout(NamedTuple):
    title: Text
    items: Sequence[Item]
    prompt: Text | None = None
    prose: Sequence[Text] = ()
    names: Sequence[str] = ()  # of players, for a keyboard to edit
    typed: Sequence[int] | None = None  # faces entered so far
    kind: Kind | None = None  # of the dice drawn, outside a match


class Page:
    scene: Scene
    highlighted: str | None = None  # an item's id; by default the first
    _back: "Page | None" = None

    def layout(self) -> Layout:
        raise NotImplementedError

    def pushed(self) -> "Page":
        """Where a push of the knob leads."""
        return self._back or self
