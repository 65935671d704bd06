"""Bots, on dice from a generator that the caller seeds."""

from random import Random

from zanzi.dice import SIDES
from zanzi.games.asks import Throw
from zanzi.games.referee import Move, Referee


def random_move(referee: Referee, rng: Random) -> Move:
    waiting = referee.waiting
    assert waiting is not None
    if isinstance(waiting, Throw):
        faces = range(1, SIDES[referee.game.card.kind] + 1)
        return Move(faces=tuple(rng.choices(faces, k=waiting.count)))
    return Move(choice=rng.choice(waiting.options).id)


def play_out(referee: Referee, rng: Random, most_moves: int = 1_000_000) -> bool:
    """Did the game end?"""
    for _ in range(most_moves):
        if referee.waiting is None:
            break
        referee.apply(random_move(referee, rng))
    return referee.waiting is None
