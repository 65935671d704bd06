"""Before a match: choosing a game, or just throwing."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from zanzi.games.card import Card
from zanzi.games.listing import FLAGSHIPS
from zanzi.table import catalogue
from zanzi.table.console.page import BACK, Item, Layout, Page, after
from zanzi.table.console.set_up import DICE, MOST_SEATS, PLAYERS, SetUp
from zanzi.table.console.upkeep import UPKEEP, Upkeep
from zanzi.table.documents import Match
from zanzi.table.log import Deed
from zanzi.table.table import Table
from zanzi.text import Text, plain

MOST_PAUSED = 50
SHORT_TARGET = 2000

CHOOSE = Text("Choose a game", "Choisissez un jeu")
RESUME = Text("Resume {}", "Reprendre {}")
JUST_THROW = Text("Just throw", "Simple lancer")
NO_GAME = Text("The dice, with no game.", "Les dés, sans jeu.")
THROW = Text("Throw", "Lancer")
SHORT_YAMASK = Text("Short Yamask", "Yamask court")
TO_TARGET = Text("To {} points instead of 10000.", "En {} points au lieu de 10000.")
ALL_GAMES, SO_MANY = Text("All the games", "Tous les jeux"), Text("{} games", "{} jeux")
ANY = Text("any", "peu importe")
FILTERS: dict[str, tuple[Text, dict[Any, Text]]] = {
    "dice": (DICE, {n: plain(n) for n in range(1, 7)}),
    "players": (PLAYERS, {n: plain(n) for n in range(1, MOST_SEATS + 1)}),
    "length": (
        Text("Length", "Durée"),
        {
            "short": Text("short", "courte"),
            "medium": Text("medium", "moyenne"),
            "long": Text("long", "longue"),
        },
    ),
    "style": (
        Text("Luck or skill", "Hasard ou adresse"),
        {"luck": Text("luck", "hasard"), "skill": Text("skill", "adresse")},
    ),
}


class _Offering(Page):
    def __init__(self, table: Table, names: list[str]) -> None:
        self._table, self._names = table, names

    def _game(self, card: Card) -> Item:
        set_up = partial(SetUp, self._table, card, self._names, self)
        return Item(f"game:{card.id}", plain(card.name), set_up, card.summary)


class Home(_Offering):
    scene = "home"

    def __init__(self, table: Table, names: Sequence[str] = ()) -> None:
        super().__init__(table, list(names))

    def layout(self) -> Layout:
        table, games = self._table, catalogue.games()
        short = partial(
            SetUp, table, games["yamask"].card, self._names, self, {"target": SHORT_TARGET}
        )
        paused = table.records.matches.page("en", MOST_PAUSED, status="playing", paused=True)
        items = [
            *(self._game(game.card) for game in FLAGSHIPS),
            Item("short-yamask", SHORT_YAMASK, short, TO_TARGET.of(SHORT_TARGET)),
            Item(
                "games",
                ALL_GAMES,
                partial(AllGames, table, self._names, self),
                SO_MANY.of(len(games)),
            ),
            Item("roll", JUST_THROW, partial(Roll, table, self), NO_GAME),
            *(
                self._resume(match, games[match.game].card)
                for match in paused
                if match.game in games
            ),
            Item("upkeep", UPKEEP, partial(Upkeep, table, self)),
        ]
        return Layout(plain("Zanzi"), items, CHOOSE)

    def _resume(self, match: Match, card: Card) -> Item:
        resume = partial(self._table.step, match.id, Deed(type="resume"))
        players = plain(", ".join(player.name for player in match.players))
        return Item(f"resume:{match.id}", RESUME.of(card.name), resume, players)


class AllGames(_Offering):
    scene = "games"

    def __init__(self, table: Table, names: list[str], back: Page) -> None:
        super().__init__(table, names)
        self._back, self._filter = back, catalogue.Filter()

    def layout(self) -> Layout:
        filters = [
            Item(
                f"filter:{name}",
                label,
                partial(self._next, name),
                values.get(getattr(self._filter, name), ANY),
            )
            for name, (label, values) in FILTERS.items()
        ]
        cards = self._filter.cards()
        pointed = next((card for card in cards if self.highlighted == f"game:{card.id}"), None)
        items = [Item("back", BACK, self.pushed), *filters, *map(self._game, cards)]
        if pointed:
            return Layout(ALL_GAMES, items, plain(pointed.name), pointed.rules)
        return Layout(ALL_GAMES, items, SO_MANY.of(len(cards)))

    def _next(self, name: str) -> None:
        value = after(getattr(self._filter, name), [None, *FILTERS[name][1]])
        self._filter = replace(self._filter, **{name: value})


class Roll(Page):
    scene = "roll"

    def __init__(self, table: Table, back: Page) -> None:
        self._table, self._back = table, back

    def layout(self) -> Layout:
        return Layout(
            JUST_THROW, [Item("throw", THROW, self._table.roll), Item("back", BACK, self.pushed)]
        )
