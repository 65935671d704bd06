"""Races along a fixed track."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from zanzi.games.asks import Action, Play, Throw
from zanzi.games.game import BALANCE, Card, Game
from zanzi.games.options import ties
from zanzi.games.views import Part, Row, Sheet, Track
from zanzi.text import Text

STEPS = (1, 2, 3, 4, 5, 6, 6, 5, 4, 3, 2, 1)

HIT = Text("{} makes the {}: step {} of 12", "{} fait le {} : étape {} sur 12")
MISS = Text("{} misses the {}", "{} manque le {}")
SPOKE = Text("{} spoke", "{} a parlé")
STARTS_OVER = Text("{} spoke, and starts over", "{} a parlé, et recommence")


@dataclass
class Progression(Game):
    card = Card(
        "progression",
        "Progression",
        dice=1,
        summary=Text("Climb from 1 to 6 and back.", "Montez de 1 à 6, puis redescendez."),
        rules=[
            Text(
                "One throw a turn. Make 1, 2, 3, 4, 5, 6, then 6, 5, 4, 3, 2, 1, in that order. "
                "The first to finish wins, and each loser pays a token for every step left.",
                "Un lancer par tour. Faites 1, 2, 3, 4, 5, 6, puis 6, 5, 4, 3, 2, 1, dans l'ordre. "
                "Le premier arrivé gagne, et chaque perdant lui paie un jeton par étape restante.",
            ),
            Text(
                "Our rulings: the 6 is needed twice, and a hit earns no extra throw.",
                "Nos arbitrages : il faut deux fois le 6, et réussir ne fait pas rejouer.",
            ),
        ],
        settings=[ties()],
    )

    done: list[int] = field(init=False)
    balances: list[int] = field(init=False)

    def set_up(self) -> None:
        self.done = [0 for _ in self.seats]
        self.balances = [0 for _ in self.seats]

    def turn(self) -> Play[None]:
        player = self.player
        (face,) = yield Throw(player, 1)
        needed = STEPS[self.done[player]]  # only now: the player may have been sent back
        if face != needed:
            self.note(MISS, self.names[player], needed)
            return
        self.done[player] += 1
        self.note(HIT, self.names[player], face, self.done[player])
        if self.done[player] == len(STEPS):
            self.balances = [done - len(STEPS) for done in self.done]
            self.balances[player] = -sum(self.balances)
            self.winners = [player]

    def scores(self) -> list[int]:
        return self.done

    def view(self) -> Sequence[Part]:
        settlement = [Sheet([Row("balance", BALANCE, self.balances)])] if self.winners else []
        return [Track(STEPS, self.done), *settlement]


@dataclass
class SilentProgression(Progression):
    card = replace(
        Progression.card,
        id="progression-muette",
        name="Progression muette",
        summary=Text("Progression, without a word.", "La progression, sans un mot."),
        rules=[
            *Progression.card.rules,
            Text(
                "Anyone reported for speaking starts over. Our ruling: nobody else does.",
                "Qui est pris à parler repart de zéro. Notre arbitrage : les autres continuent.",
            ),
        ],
    )

    def actions(self) -> Sequence[Action]:
        return [Action(f"report:{seat}", SPOKE.of(self.names[seat]), seat) for seat in self.seats]

    def act(self, action: Action, player: int | None, amount: int | None) -> None:
        self.done[action.value] = 0
        self.note(STARTS_OVER, self.names[action.value])
