"""Keeping some dice and throwing the rest."""

from functools import cache
from itertools import combinations

from zanzi.dice import Faces
from zanzi.games.asks import Option, Play, Throw
from zanzi.text import Text, dashed

KEEP = Text("Keep {} and throw", "Garder {} et relancer")
KEEP_NONE = Text("Throw all again", "Tout relancer")


def groups(dice: Faces) -> list[Faces]:
    """Every different group of these ascending dice, from none to all."""
    return list(dict.fromkeys(g for n in range(len(dice) + 1) for g in combinations(dice, n)))


def keep_id(kept: Faces) -> str:
    return "keep:" + ",".join(map(str, kept))


@cache
def keep_options(dice: Faces) -> tuple[Option, ...]:
    """At least one die is thrown again."""
    return tuple(
        Option(keep_id(g), KEEP.of(dashed(g)) if g else KEEP_NONE, keeps=g, then_throw=True)
        for g in groups(dice)[:-1]
    )


def throw_rest(player: int, total: int, kept: Faces, prompt: Text) -> Play[Faces]:
    thrown = yield Throw(player, total - len(kept), kept, prompt=prompt)
    return tuple(sorted(kept + thrown))
