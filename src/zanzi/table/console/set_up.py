"""Setting a game up: players, dice and options."""

from functools import partial
from typing import Any

from zanzi.dice import Keeping
from zanzi.games.bots import Bot
from zanzi.games.card import Card
from zanzi.games.options import Options, Setting, resolve
from zanzi.table.console.coach import COACH
from zanzi.table.console.page import BACK, Item, Layout, Page, after
from zanzi.table.documents import DiceSource
from zanzi.table.players import check_names
from zanzi.table.refusals import Invalid
from zanzi.table.table import Table
from zanzi.text import Language, Text, dashed, plain

MOST_SEATS = 10  # that the screen offers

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
BOTS = Text("Of whom robots", "Dont robots")
LEVEL = Text("Robots play", "Les robots jouent")
LEVELS: dict[Bot, Text] = {
    "best": Text("their best", "au mieux"),
    "random": Text("at random", "au hasard"),
}


class SetUp(Page):
    scene = "setup"

    def __init__(
        self, table: Table, card: Card, names: list[str], back: Page, asked: Options | None = None
    ) -> None:
        self._table, self._card, self._back = table, card, back
        self.language: Language = "en"  # of the names that nobody typed
        self._seats = range(card.players[0], min(card.players[1] or MOST_SEATS, MOST_SEATS) + 1)
        self._count = min(max(len(names), 2, self._seats[0]), self._seats[-1])
        self._given = names  # shared with the pages before, so that names outlast a change of game
        self._first: int | None = None
        self._asked = dict(asked or {})
        self._bots, self._coach = 0, False  # bots take the last seats
        self._level: Bot = "best"
        thrower = table.thrower
        self._way: tuple[DiceSource, Keeping] = (
            ("tower", thrower.rig.settings.dice.keeping) if thrower.rig else ("typed", "sealed")
        )

    @property
    def _names(self) -> list[str]:
        people, given = range(self._count - self._bots), dict(enumerate(self._given))
        named = [given.get(n) or PLAYER.of(n + 1).said(self.language) for n in people]
        return named + [f"Robot {n + 1}" for n in range(self._bots)]

    def rename(self, seat: int, name: str) -> None:
        """A blank name brings back the default."""
        if seat not in range(self._count):
            raise Invalid(f"There is no player {seat}: seats count from 0.")
        check_names([name] if name.strip() else [])
        self._given.extend([""] * (seat + 1 - len(self._given)))
        self._given[seat] = name.strip()

    def layout(self) -> Layout:
        names = self._names
        options = resolve(self._card.all_settings, names, self._asked)
        first = DRAW if self._first is None else plain(names[self._first])
        items = [
            Item("start", START, self._start),
            Item("players", PLAYERS, self._next_count, plain(self._count)),
            Item("first", FIRST, self._next_first, first),
            Item("dice", DICE, self._next_way, WAYS[self._way]),
            Item("bots", BOTS, self._next_bots, plain(self._bots)),
            *[Item("level", LEVEL, self._next_level, LEVELS[self._level])] * bool(self._bots),
            Item("coach", COACH, self._switch_coach, YES if self._coach else NO),
            *(self._setting(setting, options) for setting in self._card.all_settings),
            Item("back", BACK, self.pushed),
        ]
        return Layout(
            plain(self._card.name),
            items,
            prose=self._card.rules,
            names=names[: self._count - self._bots],
        )

    def _setting(self, setting: Setting, options: Options) -> Item:
        value, usual = options[setting.name], setting.default_for(self._count, options)
        offers: list[Any] = list(setting.offers)
        offers = offers if usual in offers else sorted([*offers, usual])
        if isinstance(value, bool):
            shown = YES if value else NO
        else:
            shown = setting.names.get(
                str(value), plain(dashed(value) if isinstance(value, list) else value)
            )
        change = partial(self._asked.__setitem__, setting.name, after(value, offers))
        return Item(f"option:{setting.name}", setting.label, change, shown)

    def _next_count(self) -> None:
        self._count, self._first = after(self._count, self._seats), None
        self._bots = min(self._bots, self._count)

    def _next_bots(self) -> None:
        self._bots = after(self._bots, range(self._count + 1))

    def _next_level(self) -> None:
        self._level = after(self._level, list(LEVELS))

    def _switch_coach(self) -> None:
        self._coach = not self._coach

    def _next_first(self) -> None:
        self._first = after(self._first, [None, *range(self._count)])

    def _next_way(self) -> None:
        self._way = after(self._way, list(WAYS))

    def _start(self) -> None:
        first = {} if self._first is None else {"first_player": self._names[self._first]}
        bots = dict.fromkeys(self._names[self._count - self._bots :], self._level)
        self._table.start(
            self._card.id,
            self._names,
            self._asked | first,
            *self._way,
            bots=bots,
            coach=self._coach,
        )
