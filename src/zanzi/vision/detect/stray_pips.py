"""Looks for pips that belong to no die found. It uses no network, so it errs in other ways."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from zanzi.dice import SIDES
from zanzi.vision import thresholds
from zanzi.vision.crops import Picture, Pyramid
from zanzi.vision.spot import Spot

SPAN = 36  # of a die, in the picture that is searched; a pip is then about 5 pixels wide
RADII = (4, 6)  # of a ring that passes between a pip and the next, and of one round a large ace
TOP_FACE = 0.38  # spans from a die's centre: past its own pips, and short of a neighbour's
MOST_PIPS, MOST_SPOTS = 60, 4  # so that a speckled table takes no longer than another


class Strays(NamedTuple):
    spots: list[Spot]  # one for each group of dots, the plainest first
    are_plain: bool  # some lie together, as dark as the dice's own, on a floor that has no others


def _ring(radius: int) -> Picture:
    ring, turns = np.zeros((2 * radius + 1,) * 2, np.uint8), np.arange(8) * np.pi / 4
    ring[tuple(np.rint(radius * (1 + wave(turns))).astype(int) for wave in (np.sin, np.cos))] = 1
    return ring


RINGS = [_ring(radius) for radius in RADII]


def _contrast(grey: cv2.typing.MatLike, ring: Picture) -> Picture:
    """How much darker each point is than all of a ring round it, or how much lighter."""
    darker = cv2.subtract(cv2.erode(grey, ring), grey)
    return np.asarray(cv2.max(darker, cv2.subtract(grey, cv2.dilate(grey, ring))), np.uint8)


def find(picture: Pyramid, dice: Sequence[Spot]) -> Strays:
    span = median(die.span for die in dice)
    zoom = min(SPAN / span, 1.5)
    grey = cv2.blur(cv2.cvtColor(picture.scaled(zoom), cv2.COLOR_BGR2GRAY), (2, 2))
    contrast = np.maximum(*(_contrast(grey, ring) for ring in RINGS))
    places = [[round(k * zoom) for k in (die.x, die.y, die.span / 4)] for die in dice]
    own = median(
        int(contrast[max(y - r, 0) : y + r, max(x - r, 0) : x + r].max(initial=1))
        for x, y, r in places
    )
    for (x, y, _), die in zip(places, dice, strict=True):
        cv2.circle(contrast, (x, y), round(die.span * zoom * TOP_FACE), (0,), -1)
    dots = (contrast > own * thresholds.STRAY_PIP).astype(np.uint8)
    _, labels, _, centres = cv2.connectedComponentsWithStats(dots)
    contrasts, inside = np.zeros(len(centres)), dots > 0
    np.maximum.at(contrasts, labels[inside].astype(int), contrast[inside] / own)
    plainest = 1 + np.argsort(-contrasts[1:], kind="stable")[:MOST_PIPS]
    pips, is_plain = centres[plainest] / zoom, contrasts[plainest] > thresholds.PLAIN_PIP
    for die in dice:  # its sides have pips too
        is_plain &= np.hypot(*(pips - (die.x, die.y)).T) > die.span / 2

    spots: list[Spot] = []
    are_plain, is_bare = False, len(pips) <= SIDES["d6"]
    while len(pips) and len(spots) < MOST_SPOTS:
        # A face is symmetrical, so the middle of its pips is its own.
        near = np.hypot(*(pips - pips[0]).T) < span * 0.55
        x, y = pips[near].mean(0).tolist()
        spots.append(Spot(x, y, span, thresholds.LIKELY))
        are_plain |= bool(is_bare and is_plain[near].sum() > 1)
        pips, is_plain = pips[~near], is_plain[~near]
    return Strays(spots, are_plain)
