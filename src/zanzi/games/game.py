"""The base of every game: its state, and the rules that all games share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar

from zanzi.dice import Faces, Kind
from zanzi.games.asks import Action, Play, Throw
from zanzi.games.options import Options, Setting
from zanzi.games.views import Part
from zanzi.text import Text

DRAW = Text("Draw: who starts?", "Tirage : qui commence ?")
RAMPEAU = Text("Rampeau: one throw breaks the tie", "Rampeau : un lancer pour départager")
STARTS = Text("{} starts", "{} commence")
ROUND = Text("Round", "Manche")
BALANCE = Text("Balance", "Solde")


@dataclass(frozen=True)
class Card:
    """What is known of a game before it starts."""

    id: str
    name: str
    dice: int
    summary: Text
    rules: Sequence[Text]
    settings: Sequence[Setting]
    kind: Kind = "d6"
    players: tuple[int, int | None] = (2, None)


@dataclass
class Game(ABC):
    """A game's whole state. Seats are indexes into `names`."""

    card: ClassVar[Card]

    names: list[str]
    options: Options
    order: list[int] = field(init=False)  # the seats as they play, from the first player
    turns: int = field(init=False, default=0)  # finished so far
    winners: list[int] | None = field(init=False, default=None)  # a list once the game is over
    notes: list[Text] = field(init=False, default_factory=list)  # the referee collects them
    revealed: bool = field(init=False, default=False)  # set to show every hidden throw

    def __post_init__(self) -> None:
        self.order = list(self.seats)
        self.set_up()

    @abstractmethod
    def set_up(self) -> None: ...

    @abstractmethod
    def turn(self) -> Play[None]: ...

    @abstractmethod
    def scores(self) -> Sequence[int | Fraction]: ...

    @abstractmethod
    def view(self) -> Sequence[Part]: ...

    def actions(self) -> Sequence[Action]:
        return ()

    def act(self, action: Action, player: int | None, amount: int | None) -> None:
        """Carry out one of `actions()`, without disturbing what the turn waits for."""
        raise NotImplementedError

    def opening(self) -> Play[None]:
        """Everything before the first turn."""
        if self.options["first_player"] == "draw":
            first = yield from self.play_off(self.order, sum, dice=1, prompt=DRAW)
        else:
            first = self.names.index(self.options["first_player"])
        self.order = self.seats_from(first)
        self.note(STARTS, self.names[first])

    @property
    def seats(self) -> range:
        return range(len(self.names))

    @property
    def player(self) -> int:
        """Whose turn it is, when turns simply go round."""
        return self.order[self.turns % len(self.order)]

    @property
    def round(self) -> int:
        """From 0."""
        return self.turns // len(self.order)

    def ends_round(self, number: int) -> bool:
        """Is this the last turn of round `number`, counted from 1?"""
        return self.turns + 1 == number * len(self.order)

    def seats_from(self, seat: int) -> list[int]:
        """Everyone, going left from `seat`."""
        start = self.order.index(seat)
        return self.order[start:] + self.order[:start]

    def note(self, text: Text, *args: object) -> None:
        self.notes.append(text.of(*args))

    def play_off(
        self,
        tied: Sequence[int],
        worth: Callable[[Faces], int],
        dice: int | None = None,
        prompt: Text = RAMPEAU,
    ) -> Play[int]:
        """Each throws once; those tied for the greatest worth repeat. Returns who is left."""
        while len(tied) > 1:
            worths = {}
            for seat in tied:
                worths[seat] = worth((yield Throw(seat, dice or self.card.dice, prompt=prompt)))
            tied = [seat for seat in tied if worths[seat] == max(worths.values())]
        return tied[0]

    def highest_wins(self) -> Play[None]:
        scores = self.scores()
        best = [seat for seat in self.order if scores[seat] == max(scores)]
        if self.options["ties"] == "rampeau":
            best = [(yield from self.play_off(best, sum))]
        self.winners = sorted(best)
