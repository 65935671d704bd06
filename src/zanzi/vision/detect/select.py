"""Tells the dice from everything else that was examined."""

from collections.abc import Sequence

from zanzi.vision.classify.die import Candidate
from zanzi.vision.thresholds import A_DIE, LIKELY, OVERLAP, POSSIBLE, SIZE_RANGE


def select_dice(candidates: Sequence[Candidate]) -> tuple[list[Candidate], bool]:
    """The dice from left to right, and whether anything else might be one."""
    kept: list[Candidate] = []
    for each in sorted(candidates, key=lambda each: -each.likeness):
        is_a_part = any(each.spot.distance(die.spot) < OVERLAP * die.spot.span for die in kept)
        is_usual_size = not kept or 1 / SIZE_RANGE < each.spot.span / kept[0].spot.span < SIZE_RANGE
        if not is_a_part and each.likeness >= (POSSIBLE if is_usual_size else LIKELY):
            kept.append(each)
    dice = [each for each in kept if each.likeness >= A_DIE]
    return sorted(dice, key=lambda die: (die.spot.x, die.spot.y)), len(dice) < len(kept)
