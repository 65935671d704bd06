"""With no profile, where else to search for dice, given what the first search found."""

from collections.abc import Sequence

from zanzi.vision import sifting
from zanzi.vision.candidates import Candidate
from zanzi.vision.crops import Pyramid
from zanzi.vision.finder import (
    CLUMP,
    CLUMPED,
    INNER_SCORE,
    NEIGHBOURS,
    SAME_DIE,
    TRAY,
    Finder,
    Survey,
    apart,
)
from zanzi.vision.heatmap import PLAIN_SCORE
from zanzi.vision.networks import Spot
from zanzi.vision.sifting import A_DIE, SIZE_RANGE, Examine

LEAST_TRAY = 100  # pixels
LARGEST_CLUMP = 6  # in spans of one of its dice
LIKELY = 0.5  # a score or a likeness


def gathered(finder: Finder, picture: Pyramid, survey: Survey, examine: Examine) -> list[Candidate]:
    candidates = sifting.examined(survey.spots, examine)
    inner = [
        spot
        for outers, view in ((_clumps(candidates), CLUMP), (_trays(candidates), TRAY))
        for outer in outers
        for spot in finder.within(picture, outer, view)
    ]
    candidates += sifting.examined(_unseen(inner, candidates), examine)
    missed = sifting.examined(
        _unseen(_again(finder, picture, survey, candidates), candidates), examine
    )
    # Searching again points at more look-alikes too, so a mere doubt does not count.
    return candidates + [each for each in missed if each.is_sure or each.likeness > LIKELY]


def _again(
    finder: Finder, picture: Pyramid, survey: Survey, candidates: Sequence[Candidate]
) -> list[Spot]:
    """For more dice like those found, now that their size is known."""
    dice, _ = sifting.sifted(candidates)
    shoulders = [spot for search in survey.searches for spot in search.shoulders]
    more = survey.searches[0].spots + [  # a closer search can miss what the quick one saw
        spot
        for die in dice
        if _was_clumped(die, survey.spots) or _has_a_shoulder(die, shoulders)
        for spot in finder.within(picture, die.spot, NEIGHBOURS)
    ]
    if _may_hide_one(candidates, dice):
        more += finder.in_grey(picture, min(die.spot.span for die in dice))
    return [spot for spot in more if any(sifting.fits_in_size(spot, die) for die in dice)]


def _was_clumped(die: Candidate, spots: list[Spot]) -> bool:
    largest = LARGEST_CLUMP * die.spot.span
    return die.found_at.span > CLUMPED * die.spot.span or any(
        sifting.encloses(spot, die) and spot.score > LIKELY and spot.span < largest
        for spot in spots
    )


def _has_a_shoulder(die: Candidate, shoulders: list[Spot]) -> bool:
    """Two dice that touch can make one peak, which then spreads towards the second."""
    return any(
        sifting.fits_in_size(spot, die) and spot.distance(die.spot) < die.spot.span
        for spot in shoulders
    )


def _may_hide_one(candidates: Sequence[Candidate], dice: Sequence[Candidate]) -> bool:
    """The finder was unsure of a die, or pointed at something else of a die's size."""
    others = (k for k in candidates if not any(sifting.is_part_of(k, die) for die in dice))
    return any(die.spot.score < PLAIN_SCORE for die in dice) or any(
        sifting.fits_in_size(other.spot, die) for other in others for die in dice
    )


def _trays(candidates: Sequence[Candidate]) -> list[Spot]:
    """What the finder took for a die, but is none, and is large enough to hold several."""
    spans = [each.spot.span for each in candidates if each.likeness >= A_DIE]
    least = max(LEAST_TRAY, SIZE_RANGE * min(spans, default=0))
    return [
        each.spot
        for each in candidates
        if each.likeness < A_DIE and each.spot.score > PLAIN_SCORE and each.spot.span > least
    ]


def _clumps(candidates: Sequence[Candidate]) -> list[Spot]:
    """Small dice that touch are found as one larger thing: one of them, or none, is then read."""
    spans = [each.spot.span for each in candidates if each.likeness >= A_DIE]
    least = min(spans, default=0)
    return [
        each.found_at
        for each in candidates
        if each.found_at.span > CLUMPED * (each.spot.span if each.likeness >= A_DIE else least)
        and each.found_at.score > INNER_SCORE
    ]


def _unseen(spots: list[Spot], candidates: Sequence[Candidate]) -> list[Spot]:
    """Those that repeat neither each other nor a die that is known."""
    known = [each.spot for each in candidates if each.likeness >= A_DIE]
    different = (spots[n] for n in apart(spots, SAME_DIE))
    return [spot for spot in different if not any(spot.repeats(die, SAME_DIE) for die in known)]
