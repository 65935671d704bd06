"""The coach's two pages."""

from fractions import Fraction
from functools import partial

from zanzi.games import coach
from zanzi.games.game import Unit
from zanzi.table import coaching
from zanzi.table.console.page import BACK, Item, Layout, Page
from zanzi.table.log import Deed
from zanzi.table.match import Match
from zanzi.table.table import Table
from zanzi.text import Text

COACH, REVIEW = Text("Coach", "Conseiller"), Text("Luck and skill", "Chance et talent")
BEST = Text("Best: {}", "Le mieux : {}")
COSTS = Text("{} costs {}", "{} coûte {}")
ANY = Text("All the options are worth the same.", "Tous les choix se valent.")
ODDS = Text("{}: {}% ({})", "{} : {} % ({})")
VERDICT = Text(
    "{}: luck brought {}; choices cost {}.", "{} : la chance apporte {} ; ses choix coûtent {}."
)
WORST = Text("Dearest: “{}” for “{}”.", "Le plus cher : « {} » au lieu de « {} ».")
ESTIMATED = Text(
    "Luck is measured against simulated games.", "La chance se mesure à des parties simulées."
)
UNITS = {"points": Text("{} points", "{} points"), "tokens": Text("{} tokens", "{} jetons")}
PERCENT = Text("{}% of a win", "{} % d'une victoire")


def _amount(value: float, unit: Unit) -> Text:
    if unit in UNITS:
        return UNITS[unit].of(round(Fraction(value), 1))
    return PERCENT.of(round(value * 100))


class Advising(Page):
    scene = "coach"

    def __init__(self, table: Table, match: Match, back: Page) -> None:
        self._back, self._step = back, partial(table.step, match.setup.id)
        self._unit = match.referee.game.unit
        self._rated, self._odds = coach.advise(coaching.copy_to_advise(match))

    def layout(self) -> Layout:
        items, prose = [Item("back", BACK, self.pushed)], []
        if self._rated:
            (best, most), *others = self._rated
            items.append(
                Item("follow", best.label, partial(self._step, Deed(type="choice", choice=best.id)))
            )
            prose = [BEST.of(best.label) if most - others[-1][1] > coach.NOTICEABLE else ANY]
            if prose != [ANY] and self._unit != "rank":
                prose += [
                    COSTS.of(o.label, _amount(most - value, self._unit)) for o, value in others[:2]
                ]
        prose += [ODDS.of(name, round(p * 100, 1), str(p)) for name, p in self._odds.items()]
        return Layout(COACH, items, prose=prose)

    def pushed(self) -> Page:
        return self._back


class Reviewing(Page):
    scene = "coach"

    def __init__(self, match: Match, back: Page) -> None:
        verdicts, exact = coach.review(coaching.copy_to_review(match), match.moves)
        self._back, self._prose, unit = back, [], match.referee.game.unit
        for name, verdict in zip(match.setup.players, verdicts, strict=True):
            self._prose.append(
                VERDICT.of(name, _amount(verdict.luck, unit), _amount(verdict.cost, unit))
            )
            if verdict.worst:
                self._prose.append(WORST.of(verdict.worst[0].label, verdict.worst[1].label))
        self._prose += [ESTIMATED] * (not exact)

    def layout(self) -> Layout:
        return Layout(REVIEW, [Item("back", BACK, self.pushed)], prose=self._prose)

    def pushed(self) -> Page:
        return self._back
