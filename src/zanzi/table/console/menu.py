"""A match's menu: what players may do at any time."""

from collections.abc import Callable
from functools import partial

from zanzi.games.asks import Action
from zanzi.table.console.coach import COACH, Advising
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
        self._table, self._match, self._back = table, match, back
        self._step = partial(table.step, match.setup.id)
        self._abandoning = False

    def layout(self) -> Layout:
        match = self._match
        items = [Item("back", BACK, self.pushed)]
        if match.may_undo:
            items.append(Item("undo", UNDO, partial(self._step, Deed(type="undo"))))
        if match.waiting and match.setup.coach:
            items.append(Item("coach", COACH, partial(Advising, self._table, match, self.pushed())))
        for action in match.referee.actions():
            deed = Deed(type="choice", choice=action.id, player=action.player)
            run = (
                partial(Amounts, self, action, self._step)
                if action.amounts
                else partial(self._step, deed)
            )
            items.append(Item(action.id, action.label, run))
        if match.waiting:
            items.append(Item("pause", PAUSE, partial(self._step, Deed(type="pause"))))
            items.append(Item("abandon", ABANDON, self._ask))
        if self._abandoning:
            items[1:] = [Item("really", REALLY, partial(self._step, Deed(type="abandon")))]
        card = match.referee.game.card
        return Layout(plain(card.name), items, plain("Menu"), card.rules)

    def _ask(self) -> None:
        self._abandoning = True


class Amounts(Page):
    scene = "menu"

    def __init__(self, back: Page, action: Action, step: Callable[[Deed], object]) -> None:
        self._back, self._action, self._step = back, action, step

    def layout(self) -> Layout:
        action, allowed = self._action, self._action.amounts or ()
        rounded = [digit * 10**zeros for zeros in range(4) for digit in (1, 2, 5)]
        deed = partial(Deed, type="choice", choice=action.id, player=action.player)
        items = [
            Item(f"amount:{amount}", plain(amount), partial(self._step, deed(amount=amount)))
            for amount in [n for n in rounded if n in allowed] or allowed[:1]
        ]
        return Layout(action.label, [Item("back", BACK, self.pushed), *items])
