"""Tells the dice from everything else that the finder pointed at."""

from collections.abc import Callable, Iterable, Sequence

from zanzi.vision.candidates import Candidate
from zanzi.vision.finder import CLUMPED, INNER_SCORE, PLAIN_SCORE, SAME_DIE, apart
from zanzi.vision.networks import Spot

A_DIE = 0.3  # likeness
PERHAPS = 0.2
SIZE_RANGE = 2.0  # between the dice of one throw
LEAST_TRAY = 100  # pixels
CROWD = 8  # look-alikes, such as a keyboard's keys, among which the finder can miss a die


def _is_part_of(candidate: Candidate, die: Candidate) -> bool:
    """A second sighting, or one that is off centre; a die beneath shows as `piled`."""
    gap = candidate.spot.distance(die.spot) / die.spot.span
    if candidate.likeness > 0.5:
        return gap < 0.25
    return gap < (0.4 if candidate.likeness >= A_DIE and candidate.is_sure else 0.55)


def _encloses(outer: Spot, die: Candidate) -> bool:
    """A tray with dice in it looks much like one large die."""
    within = die.spot.span * SIZE_RANGE < outer.span and die.spot.distance(outer) < outer.span / 2
    return within and die.likeness > 0.55 and die.is_sure


def _fits_in_size(candidate: Candidate, die: Candidate) -> bool:
    return 1 / SIZE_RANGE < candidate.spot.span / die.spot.span < SIZE_RANGE


def examined(spots: Iterable[Spot], examine: Callable[[Spot], Candidate]) -> list[Candidate]:
    candidates: list[Candidate] = []
    for spot in sorted(spots, key=lambda spot: spot.span):
        if not any(_encloses(spot, smaller) for smaller in candidates):
            candidates.append(examine(spot))
    return candidates


def trays(candidates: Sequence[Candidate]) -> list[Spot]:
    """What the finder took for a die, but is none, and is large enough to hold several."""
    spans = [each.spot.span for each in candidates if each.likeness >= A_DIE]
    least = max(LEAST_TRAY, SIZE_RANGE * min(spans, default=0))
    return [
        each.spot
        for each in candidates
        if each.likeness < A_DIE and each.spot.score > PLAIN_SCORE and each.spot.span > least
    ]


def clumps(candidates: Sequence[Candidate]) -> list[Spot]:
    """Small dice that touch are found as one larger thing: one of them, or none, is then read."""
    spans = [each.spot.span for each in candidates if each.likeness >= A_DIE]
    least = min(spans, default=0)
    return [
        each.found_at
        for each in candidates
        if each.found_at.span > CLUMPED * (each.spot.span if each.likeness >= A_DIE else least)
        and each.found_at.score > INNER_SCORE
    ]


def unseen(spots: list[Spot], candidates: Sequence[Candidate]) -> list[Spot]:
    """Those that repeat neither each other nor a die that is known."""
    known = [each.spot for each in candidates if each.likeness >= A_DIE]
    different = (spots[n] for n in apart(spots, SAME_DIE))
    return [spot for spot in different if not any(spot.repeats(die, SAME_DIE) for die in known)]


def sifted(candidates: Sequence[Candidate]) -> tuple[list[Candidate], bool]:
    """The dice from left to right, and whether anything else might be one."""
    dice: list[Candidate] = []
    doubted, lookalikes = False, 0
    for candidate in sorted(candidates, key=lambda each: -each.likeness):
        if any(_is_part_of(candidate, die) for die in dice):
            continue
        if dice and not _fits_in_size(candidate, dice[0]) and candidate.likeness < 0.6:
            continue
        if candidate.likeness >= A_DIE:
            dice.append(candidate)
        else:
            doubted |= candidate.likeness >= PERHAPS
            lookalikes += bool(dice)
    return sorted(dice, key=lambda die: (die.spot.x, die.spot.y)), doubted or lookalikes >= CROWD
