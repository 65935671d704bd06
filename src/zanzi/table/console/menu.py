"""A match's menu: what players may do at any time."""

from functools import partial

from zanzi.table.console.page import BACK, Item, Layout, Page
from zanzi.table.log import Deed
from zanzi.table.match import Match
from zanzi.table.table import Table
from zanzi.text import Text, plain

UNDO = Text("Undo", "Annuler")
PAUSE = Text("Pause", "Mettre en pause")
ABANDON = Text("Abandon", "Abandonner")
REALLY = Text("Yes, abandon this match", "Oui, abandonner la partie")


class Menu(Page):
    scene = "menu"

    def __init__(self, table: Table, match: Match, back: Page) -> None:
        self._match, self._back = match, back
        self._step = partial(table.step, match.setup.id)
        self._abandoning = False

    def layout(self) -> Layout:
        match = self._match
        items = [Item("back", BACK, self.pushed)]
        if match.may_undo:
            items.append(Item("undo", UNDO, partial(self._step, Deed(type="undo"))))
        for action in match.referee.actions():
            deed = Deed(type="choice", choice=action.id, player=action.player)
            items.append(Item(action.id, action.label, partial(self._step, deed)))
        if match.waiting:
            items.append(Item("pause", PAUSE, partial(self._step, Deed(type="pause"))))
            items.append(Item("abandon", ABANDON, self._ask))
        if self._abandoning:
            items[1:] = [Item("really", REALLY, partial(self._step, Deed(type="abandon")))]
        card = match.referee.game.card
        return Layout(plain(card.name), items, plain("Menu"), card.rules)

    def _ask(self) -> None:
        self._abandoning = True

    def pushed(self) -> Page:
        return self._back
