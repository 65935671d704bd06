"""Yamask: build a hand with six d10, and bank it before a throw scores nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from zanzi.dice import Faces
from zanzi.games.asks import Choose, Option, Play, Throw
from zanzi.games.game import STARTS, Card, Game
from zanzi.games.holds import groups, keep_id
from zanzi.games.options import Setting, SetupError, ties
from zanzi.games.views import Fact, Part, Row, Sheet
from zanzi.games.yamask_scoring import worth
from zanzi.text import Text, dashed

SEATING = Text("Draw for seats: lowest starts", "Tirage des places : le plus bas commence")
SCORES = Text("{}: {}", "{} : {}")
BUST = Text("Jeu vide: {} scores nothing", "Jeu vide : {} ne marque rien")
BANKS = Text("{} banks {}", "{} inscrit {}")
BANK = Text("Bank {}", "Inscrire {}")
CONTINUE = Text("Throw {} again", "En relancer {}")
SET_ASIDE = Text("Set aside {}: {}", "Garder {} : {}")
BANK_OR_THROW = Text("Bank, or risk the hand", "Inscrire, ou risquer la main")
WHICH = Text("Which scoring dice stay?", "Quels dés garder ?")
NEEDS_OPENING = Text("Opening takes {}: throw on", "Il faut {} pour ouvrir : relancer")
NEEDS_DIGIT = Text(
    "The hand must end in 0 or 5: throw on", "La main doit finir par 0 ou 5 : relancer"
)
TARGET, OPENING = Text("Target", "Objectif"), Text("Opening", "Ouverture")

CARD = Card(
    "yamask",
    "Yamask",
    dice=6,
    kind="d10",
    summary=Text(
        "Push your luck with six ten-sided dice.", "Tentez le diable avec six dés à dix faces."
    ),
    rules=[
        Text(
            "Within one throw: a 1 scores 1 and two score 10; a 10 scores 10 and two score 50; "
            "three alike 100, four 500, five 1000, six 5000; two triples 500; five in a row 1000, "
            "six 2000. A face marked 0 is 10.",
            "En un même lancer : un 1 vaut 1, deux 10 ; un 10 vaut 10, deux 50 ; trois dés égaux "
            "100, quatre 500, cinq 1000, six 5000 ; deux triades 500 ; cinq dés qui se suivent "
            "1000, six 2000. La face 0 compte 10.",
        ),
        Text(
            "Scoring dice go aside and add to your hand. Bank it, or throw the other dice (all "
            "six once all have scored). A throw worth nothing loses the hand.",
            "Les dés qui marquent sont écartés et grossissent la main. Inscrivez-la, ou relancez "
            "les autres (les six si tous ont marqué). Un lancer sans point fait perdre la main.",
        ),
        Text(
            "Your first bank needs 500; later ones need a hand ending in 0 or 5. The first to "
            "bank 10000 wins. That takes hours: 2000 makes a short game.",
            "La première inscription demande 500 ; les suivantes, une main finissant par 0 ou 5. "
            "Le premier à 10000 gagne. Il y faut des heures : 2000 fait une partie courte.",
        ),
        Text(
            "Our rulings: combinations add up; every scoring die goes aside; you may bank after "
            "any scoring throw; the opening may end in any digit; any number may play.",
            "Nos arbitrages : les combinaisons s'ajoutent ; tout dé qui marque est écarté ; on "
            "peut inscrire après tout lancer gagnant ; l'ouverture finit par n'importe quel "
            "chiffre ; on joue à autant qu'on veut.",
        ),
    ],
    settings=[
        Setting("target", TARGET, 10000, (100, 500, 2000, 5000, 10000), (1, 1_000_000)),
        Setting("opening", OPENING, 500, (0, 100, 500), (0, 100_000)),
        Setting("ending_digit", Text("Bank on 0 or 5 only", "Inscrire sur 0 ou 5"), True),
        Setting(
            "keep",
            Text("Scoring dice set aside", "Dés gagnants écartés"),
            "all",
            ("all", "choose"),
            names={"all": Text("all", "tous"), "choose": Text("chosen", "au choix")},
        ),
        Setting("even_players", Text("Even table only", "Table paire exigée"), False),
        ties(),
    ],
)


@dataclass
class Yamask(Game):
    card = CARD

    banked: list[int] = field(init=False)
    hand: int = field(init=False, default=0)

    def set_up(self) -> None:
        if self.options["even_players"] and len(self.names) % 2:
            raise SetupError("With even_players, Yamask needs an even number of players.")
        self.banked = [0 for _ in self.seats]

    def opening(self) -> Play[None]:
        if self.options["first_player"] != "draw":
            yield from super().opening()
            return
        self.order = yield from self._seated(self.order)
        self.note(STARTS, self.names[self.player])

    def _seated(self, seats: list[int]) -> Play[list[int]]:
        if len(seats) == 1:
            return seats
        by_face: dict[Faces, list[int]] = {}
        for seat in seats:
            by_face.setdefault((yield Throw(seat, 1, prompt=SEATING)), []).append(seat)
        order = []
        for face in sorted(by_face):
            order += yield from self._seated(by_face[face])
        return order

    def turn(self) -> Play[None]:
        player, name = self.player, self.names[self.player]
        aside: Faces = ()
        obstacle = None
        while True:
            dice = yield Throw(player, 6 - len(aside), aside, prompt=obstacle)
            if not worth(dice).points:
                self.note(BUST, name)
                break
            scored = worth((yield Choose(player, self._aside_options(dice), WHICH, dice)).keeps)
            self.hand += scored.points
            self.note(SCORES, scored.names, scored.points)
            aside = tuple(sorted(aside + scored.dice))
            aside = () if len(aside) == 6 else aside
            if obstacle := self._why_no_bank():
                continue
            bank = Option("bank", BANK.of(self.hand))
            go_on = Option("continue", CONTINUE.of(6 - len(aside)), then_throw=True)
            if (yield Choose(player, [bank, go_on], BANK_OR_THROW)) is bank:
                self.banked[player] += self.hand
                self.note(BANKS, name, self.hand)
                break
        self.hand = 0
        if self.banked[player] >= self.options["target"]:
            self.winners = [player]

    def _aside_options(self, dice: Faces) -> list[Option]:
        allowed = [worth(dice).dice]
        if self.options["keep"] == "choose":
            allowed = [group for group in groups(dice) if group and worth(group).dice == group]
        return [
            Option(keep_id(group), SET_ASIDE.of(dashed(group), worth(group).points), keeps=group)
            for group in sorted(allowed, key=lambda group: -worth(group).points)
        ]

    def _why_no_bank(self) -> Text | None:
        if not self.banked[self.player]:
            opening = self.options["opening"]
            return NEEDS_OPENING.of(opening) if self.hand < opening else None
        return NEEDS_DIGIT if self.options["ending_digit"] and self.hand % 5 else None

    def scores(self) -> list[int]:
        return self.banked

    def view(self) -> Sequence[Part]:
        hands = [self.hand if seat == self.player else None for seat in self.seats]
        opened = [Text("yes", "oui") if points else Text("no", "non") for points in self.banked]
        return [
            Fact(TARGET, self.options["target"]),
            Fact(OPENING, self.options["opening"]),
            Sheet(
                [
                    Row("hand", Text("Hand", "Main"), hands),
                    Row("opened", Text("Opened", "Ouvert"), opened),
                ]
            ),
        ]
