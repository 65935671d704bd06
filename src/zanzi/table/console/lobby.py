"""Before a match: choosing a game, setting it up, or just throwing."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from zanzi.dice import Keeping
from zanzi.games import GAMES
from zanzi.games.game import Card
from zanzi.games.options import Options, Setting, Value, resolve
from zanzi.table.console.page import BACK, Item, Layout, Page
from zanzi.table.console.upkeep import UPKEEP, Upkeep
from zanzi.table.documents import DiceSource, Match
from zanzi.table.log import Deed
from zanzi.table.players import check_names
from zanzi.table.refusals import Invalid
from zanzi.table.table import Table
from zanzi.text import Language, Text, plain

MOST_SEATS = 8  # that the screen offers
MOST_PAUSED = 5

CHOOSE = Text("Choose a game", "Choisissez un jeu")
RESUME = Text("Resume {}", "Reprendre {}")
JUST_THROW = Text("Just throw", "Simple lancer")
NO_GAME = Text("The dice, with no game.", "Les dés, sans jeu.")
THROW = Text("Throw", "Lancer")
START = Text("Start", "Commencer")
PLAYERS = Text("Players", "Joueurs")
PLAYER = Text("Player {}", "Joueur {}")
FIRST = Text("Who starts", "Qui commence")
DRAW = Text("draw", "tirage")
YES, NO = Text("yes", "oui"), Text("no", "non")
DICE = Text("Dice", "Dés")
WAYS: dict[tuple[DiceSource, Keeping], Text] = {
    ("tower", "sealed"): Text("tower, kept on screen", "tour, gardés à l'écran"),
    ("tower", "hand"): Text("tower, kept by hand", "tour, gardés à la main"),
    ("typed", "sealed"): Text("own dice, typed in", "vos dés, à saisir"),
}

Each = TypeVar("Each")


def _after(current: Each, offers: Sequence[Each]) -> Each:
    return offers[(offers.index(current) + 1) % len(offers)] if current in offers else offers[0]


class Home(Page):
    scene = "home"

    def __init__(self, table: Table, names: Sequence[str] = ()) -> None:
        self._table, self._names = table, names

    def layout(self) -> Layout:
        table = self._table
        games = [
            Item(
                f"game:{name}",
                plain(game.card.name),
                partial(SetUp, table, game.card, self._names),
                game.card.summary,
            )
            for name, game in GAMES.items()
        ]
        paused = table.records.matches.page("en", MOST_PAUSED, status="playing", paused=True)
        roll = Item("roll", JUST_THROW, partial(Roll, table), NO_GAME)
        resumable = [self._resume(match) for match in paused if match.game in GAMES]
        upkeep = Item("upkeep", UPKEEP, partial(Upkeep, table, self))
        return Layout(plain("Zanzi"), [*games, roll, *resumable, upkeep], CHOOSE)

    def _resume(self, match: Match) -> Item:
        resume = partial(self._table.step, match.id, Deed(type="resume"))
        players = plain(", ".join(player.name for player in match.players))
        return Item(f"resume:{match.id}", RESUME.of(GAMES[match.game].card.name), resume, players)


class Roll(Page):
    scene = "roll"

    def __init__(self, table: Table) -> None:
        self._table = table

    def layout(self) -> Layout:
        return Layout(
            JUST_THROW, [Item("throw", THROW, self._table.roll), Item("back", BACK, self.pushed)]
        )

    def pushed(self) -> Page:
        return Home(self._table)


class SetUp(Page):
    scene = "setup"

    def __init__(self, table: Table, card: Card, names: Sequence[str]) -> None:
        self._table, self._card = table, card
        self.language: Language = "en"  # of the names that nobody typed
        self._seats = range(card.players[0], min(card.players[1] or MOST_SEATS, MOST_SEATS) + 1)
        self._count = min(max(len(names) or 2, self._seats[0]), self._seats[-1])
        self._given = dict(enumerate(names))
        self._first: int | None = None
        self._asked: Options = {}
        thrower = table.thrower
        self._way: tuple[DiceSource, Keeping] = (
            ("tower", thrower.rig.settings.dice.keeping) if thrower.rig else ("typed", "sealed")
        )

    @property
    def _names(self) -> list[str]:
        return [
            self._given.get(n) or PLAYER.of(n + 1).said(self.language) for n in range(self._count)
        ]

    def rename(self, seat: int, name: str) -> None:
        """A blank name brings back the default."""
        if seat not in range(self._count):
            raise Invalid(f"There is no player {seat}: seats count from 0.")
        check_names([name] if name.strip() else [])
        self._given[seat] = name.strip()

    def layout(self) -> Layout:
        names = self._names
        options = resolve(self._card.settings, names, self._asked)
        first = DRAW if self._first is None else plain(names[self._first])
        items = [
            Item("start", START, self._start),
            Item("players", PLAYERS, self._next_count, plain(self._count)),
            Item("first", FIRST, self._next_first, first),
            Item("dice", DICE, self._next_way, WAYS[self._way]),
            *(self._setting(setting, options[setting.name]) for setting in self._card.settings),
            Item("back", BACK, self.pushed),
        ]
        return Layout(plain(self._card.name), items, prose=self._card.rules, names=names)

    def _setting(self, setting: Setting, value: Value) -> Item:
        shown = (
            (YES if value else NO)
            if isinstance(value, bool)
            else setting.names.get(value, plain(value))
        )
        change = partial(self._asked.__setitem__, setting.name, _after(value, setting.offers))
        return Item(f"option:{setting.name}", setting.label, change, shown)

    def _next_count(self) -> None:
        self._count, self._first = _after(self._count, self._seats), None

    def _next_first(self) -> None:
        self._first = _after(self._first, [None, *range(self._count)])

    def _next_way(self) -> None:
        self._way = _after(self._way, list(WAYS))

    def _start(self) -> None:
        first = {} if self._first is None else {"first_player": self._names[self._first]}
        self._table.start(self._card.id, self._names, self._asked | first, *self._way)

    def pushed(self) -> Page:
        return Home(self._table, [self._given.get(n, "") for n in range(self._count)])
