"""Quizzes on hidden dice, with the referee as the accomplice who does the sums."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from zanzi.games.asks import Choose, Option, Play, Throw
from zanzi.games.game import ROUND, Card, Game
from zanzi.games.options import rounds, ties
from zanzi.games.views import Fact, Part, Sheet
from zanzi.text import Text, plain

LOOK_AWAY = Text("Hidden die {}: look away", "Dé caché {} : ne regardez pas")
WHICH = Text("The number is {}. What was die {}?", "Le nombre est {}. Que valait le dé {} ?")
RIGHT = Text("{} is right: 1 point", "{} a trouvé : 1 point")
WRONG = Text("{} said {} then {}: no point", "{} a dit {} puis {} : pas de point")
METHOD = Text("{} − 25 = {}: the dice were {} then {}", "{} − 25 = {} : c'était {} puis {}")
PICKS = [Option(f"pick:{face}", plain(face), face) for face in range(1, 7)]


@dataclass
class Divertissement(Game):
    card = Card(
        "divertissement",
        "Divertissement",
        dice=2,
        players=(1, None),
        summary=Text(
            "Work out two hidden dice from one number.",
            "Retrouvez deux dés cachés à partir d'un nombre.",
        ),
        rules=[
            Text(
                "Look away while two dice are thrown, one after the other. The referee doubles "
                "the first, adds 5, multiplies by 5, adds the second and shows the result. Name "
                "both dice, in order, to score 1. The highest total wins; 0 never does.",
                "Détournez les yeux pendant que deux dés sont lancés l'un après l'autre. "
                "L'arbitre double le premier, ajoute 5, multiplie par 5, ajoute le second et "
                "affiche le résultat. Nommez les deux dés, dans l'ordre, pour marquer 1. Le plus "
                "gros total gagne, sauf s'il est nul.",
            ),
            Text(
                "Our ruling: this is a parlour trick, which we play as a quiz.",
                "Notre arbitrage : c'est un tour de salon, dont nous faisons une devinette.",
            ),
        ],
        settings=[rounds(1), ties("shared")],
    )

    points: list[int] = field(init=False)
    shown: int | None = field(init=False, default=None)

    def set_up(self) -> None:
        self.points = [0 for _ in self.seats]

    def turn(self) -> Play[None]:
        player, name = self.player, self.names[self.player]
        (a,) = yield Throw(player, 1, hidden=True, prompt=LOOK_AWAY.of(1))
        (b,) = yield Throw(player, 1, hidden=True, prompt=LOOK_AWAY.of(2))
        self.shown = (2 * a + 5) * 5 + b
        first = (yield Choose(player, PICKS, WHICH.of(self.shown, 1))).value
        second = (yield Choose(player, PICKS, WHICH.of(self.shown, 2))).value
        self.revealed = True
        self.note(METHOD, self.shown, self.shown - 25, a, b)
        if (first, second) == (a, b):
            self.points[player] += 1
            self.note(RIGHT, name)
        else:
            self.note(WRONG, name, first, second)
        self.shown = None
        if self.ends_round(self.options["rounds"]):
            if any(self.points):
                yield from self.highest_wins()
            else:
                self.winners = []

    def scores(self) -> list[int]:
        return self.points

    def view(self) -> Sequence[Part]:
        shown = [Fact(Text("Number", "Nombre"), self.shown)] if self.shown else []
        return [Fact(ROUND, f"{self.round + 1}/{self.options['rounds']}"), *shown, Sheet([])]
