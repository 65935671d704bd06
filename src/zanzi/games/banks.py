"""Bank games: punters stake against a banker, and the bank moves left."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from zanzi.games.asks import Choose, Option, Play, Throw
from zanzi.games.game import Card, Game
from zanzi.games.options import Setting, ties
from zanzi.games.views import Fact, Part, Row, Sheet
from zanzi.text import Text, plain

STAKE = Text("Stake {}", "Miser {}")
HOW_MUCH = Text("How much do you stake?", "Combien misez-vous ?")
FOR_POINT = Text("{} wins, 7 loses", "{} gagne, 7 perd")
POINT_SET = Text("The point is {}", "Le point est {}")
PAID = Text("{}: the bank pays {}", "{} : la banque paie {}")
LOST = Text("{}: the bank takes {}", "{} : la banque ramasse {}")


def bank_settings(circuits: int) -> list[Setting]:
    return [
        Setting("circuits", Text("Circuits", "Tours de table"), circuits, (1, 2, 3, 5), (1, 100)),
        Setting("max_stake", Text("Highest stake", "Mise maximale"), 10, (1, 5, 10, 20), (1, 100)),
        ties(),
    ]


@dataclass
class BankGame(Game):
    """Stakes stay in their owners' balances until the coup is settled."""

    balances: list[int] = field(init=False)
    banks_done: int = field(init=False, default=0)
    stakes: dict[int, int] = field(init=False, default_factory=dict)

    def set_up(self) -> None:
        self.balances = [0 for _ in self.seats]

    @property
    def banker(self) -> int:
        return self.order[self.banks_done % len(self.order)]

    @property
    def punters(self) -> list[int]:
        return self.seats_from(self.banker)[1:]

    def take_stakes(self) -> Play[None]:
        options = [
            Option(f"stake:{n}", STAKE.of(n), n) for n in range(1, self.options["max_stake"] + 1)
        ]
        for punter in self.punters:
            self.stakes[punter] = (yield Choose(punter, options, HOW_MUCH)).value

    def settle(self, punter: int, gain: int) -> None:
        """`gain` is the punter's net gain for each token staked; -1 loses the stake."""
        tokens = gain * self.stakes.pop(punter)
        self.balances[punter] += tokens
        self.balances[self.banker] -= tokens

    def pass_the_bank(self) -> Play[None]:
        if self.banks_done + 1 == self.options["circuits"] * len(self.order):
            yield from self.highest_wins()
        else:
            self.banks_done += 1

    def scores(self) -> list[int]:
        return self.balances

    def view(self) -> Sequence[Part]:
        stakes = Row("stake", Text("Stake", "Mise"), [self.stakes.get(seat) for seat in self.seats])
        return [Fact(Text("Bank", "Banque"), self.names[self.banker]), Sheet([stakes])]


@dataclass
class Craps(BankGame):
    card = Card(
        "le-craps",
        "Le craps",
        dice=2,
        summary=Text(
            "Bet on the shooter against the bank.", "Misez sur le lanceur contre la banque."
        ),
        rules=[
            Text(
                "One player banks, and all the others stake on the shooter. A first throw of 7 or "
                "11 wins even money; 2, 3 or 12 loses. Any other sum is the point: the shooter "
                "throws until it comes back, which wins, or until a 7, which loses.",
                "Un joueur tient la banque, les autres misent sur le lanceur. D'entrée, 7 ou 11 "
                "gagne une fois la mise ; 2, 3 ou 12 perd. Toute autre somme devient le point : on "
                "relance jusqu'à le refaire, ce qui gagne, ou jusqu'à un 7, qui perd.",
            ),
            Text(
                "Our rulings: a win keeps the dice and a loss passes them. The bank moves left "
                "once every punter has lost. When all have banked, the highest balance wins.",
                "Nos arbitrages : qui gagne garde les dés, qui perd les passe. La banque tourne "
                "quand chaque ponte a perdu. Quand tous l'ont tenue, le meilleur solde gagne.",
            ),
        ],
        settings=bank_settings(circuits=1),
    )

    shooters_out: int = field(init=False, default=0)
    point: int | None = field(init=False, default=None)

    def turn(self) -> Play[None]:
        shooter = self.punters[self.shooters_out]
        yield from self.take_stakes()
        total = sum((yield Throw(shooter, 2)))
        won = total in (7, 11)
        if total not in (2, 3, 7, 11, 12):
            self.point, total = total, 0
            self.note(POINT_SET, self.point)
            while total not in (self.point, 7):
                total = sum((yield Throw(shooter, 2, prompt=FOR_POINT.of(self.point))))
            won, self.point = total == self.point, None
        self.note(PAID if won else LOST, total, sum(self.stakes.values()))
        for punter in self.punters:
            self.settle(punter, 1 if won else -1)
        self.shooters_out += not won
        if self.shooters_out == len(self.punters):
            self.shooters_out = 0
            yield from self.pass_the_bank()

    def view(self) -> Sequence[Part]:
        shooter = Fact(Text("Shooter", "Lanceur"), self.names[self.punters[self.shooters_out]])
        return [*super().view(), shooter, Fact(plain("Point"), self.point or "–")]
