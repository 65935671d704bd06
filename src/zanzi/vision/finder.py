"""Searches a whole picture for dice and hands, at as few sizes as will do."""

import math
from dataclasses import dataclass
from functools import cache
from importlib.resources.abc import Traversable

import cv2
import numpy as np

from zanzi.vision import crops
from zanzi.vision.crops import Pyramid
from zanzi.vision.networks import SHIPPED, Spot, load, sigmoid

# Long sides at which a picture is searched: for dice that fill it, for large ones on a bare floor,
# for most, and for small ones.
COARSE, QUICK, USUAL, FINE = 128, 256, 384, 640
# To search one spot again: the span that it is enlarged to, and the side of the view.
CLUMP, TRAY, NEIGHBOURS = (80, 160), (288, 288), (80, 288)
SMALL_SPAN, SMALL_CLUMP, LEAST_QUICK_SPAN, BEST_SPAN = 26, 42, 22, 60  # at the size searched
LEAST_SCORE, INNER_SCORE, PLAIN_SCORE = 0.25, 0.4, 0.6
STRAY_SCORE = 0.2  # away from every spot: two dice that touch may have made one peak
SAME_DIE = 0.3  # in spans
CLUMPED = 1.3  # the span of a clump, over that of one die
MOST_SPOTS = 40


@dataclass(frozen=True)
class Survey:
    spots: list[Spot]
    hand: float  # the share of the picture that looks like one
    glimpses: list[Spot]  # from the quick search, even if a closer one replaced it


@dataclass(frozen=True)
class _Search:
    spots: list[Spot]
    hand: float
    is_plain: bool  # a quick one, with dice of a good size and no hint of anything else


def apart(spots: list[Spot], share: float) -> list[int]:
    """Indexes of the best spots, leaving out any that repeats a better one of about its size."""
    kept: list[int] = []
    for n in sorted(range(len(spots)), key=lambda n: -spots[n].score):
        if not any(spots[n].repeats(spots[k], share) for k in kept):
            kept.append(n)
            if len(kept) == MOST_SPOTS:
                break
    return kept


def _is_whole(spots: list[Spot], count: int | None, any_size: bool) -> bool:
    """With no count, only its size gives away a clump of small dice that was taken for one."""
    spans = [spots[n].span for n in apart(spots, SAME_DIE)]
    if count is not None:
        return count == len(spans)
    return not any_size or (len(spans) > 2 and max(spans) < CLUMPED * min(spans))


class Finder:
    def __init__(self, models: Traversable = SHIPPED) -> None:
        # One for each size, as it is needed: reshaping a network is slow.
        self._network_for = cache(lambda side: load(models, "finder"))

    def survey(self, picture: Pyramid, close_up: bool = True, count: int | None = None) -> Survey:
        """Unless it may be a `close_up`, no die is a third as wide as the picture."""
        longest = max(picture.width, picture.height)
        found = quick = self._search(picture, QUICK)
        if not found.is_plain or not _is_whole(found.spots, count, close_up):
            found = self._search(picture, USUAL)
        coarse = self._search(picture, COARSE).spots if close_up else []
        spots = found.spots + [k for k in coarse if 0.3 < k.span / longest < 1.6]
        plain = [k.span * USUAL / longest for k in found.spots if k.score > PLAIN_SCORE]
        if longest > USUAL / 2 and min(plain, default=0) < SMALL_SPAN:
            spots += self._search(picture, FINE).spots
        elif close_up and not _is_whole(found.spots, count, close_up):
            for spot in found.spots:
                if spot.score > PLAIN_SCORE and spot.span * USUAL / longest < SMALL_CLUMP:
                    spots += self.within(picture, spot, CLUMP)
        return Survey([spots[n] for n in apart(spots, SAME_DIE)], found.hand, quick.spots)

    def within(self, picture: Pyramid, outer: Spot, view: tuple[int, int]) -> list[Spot]:
        """The things in and around a spot. `view` is `CLUMP`, `TRAY` or `NEIGHBOURS`."""
        span, side = view
        shrink, middle = outer.span / span, (side - 1) / 2
        enlarged = picture.cut(outer.x, outer.y, crops.CROP_SPAN * shrink, side=side)
        return [
            Spot(
                outer.x + (spot.x - middle) * shrink,
                outer.y + (spot.y - middle) * shrink,
                spot.span * shrink,
                spot.score,
            )
            for spot in self._search(Pyramid(enlarged), side).spots
            if spot.span < side / 2 and spot.score > INNER_SCORE
        ]

    def in_grey(self, picture: Pyramid, span: float) -> list[Spot]:
        """A second opinion, at the size that suits dice of this span: vivid colours mislead."""
        suited = BEST_SPAN * max(picture.width, picture.height) / span
        side = min((QUICK, USUAL, FINE), key=lambda side: abs(math.log(side / suited)))
        return self._search(picture, side, grey=True).spots

    def _search(self, picture: Pyramid, side: int, grey: bool = False) -> _Search:
        zoom, network = min(side / max(picture.width, picture.height), 2), self._network_for(side)
        width, height = (max(1, round(n * zoom)) for n in (picture.width, picture.height))
        small = picture.resized(width, height)
        if grey:
            small = crops.greyed(small)
        padded = cv2.copyMakeBorder(small, 0, -height % 32, 0, -width % 32, cv2.BORDER_REPLICATE)
        network.setInput(crops.as_input(np.asarray(padded, np.uint8)[None]))
        heat, right, down, log_span, hand = np.asarray(network.forward(), np.float32)[0]
        scores = sigmoid(heat)
        peaks = (scores > LEAST_SCORE) & (scores >= cv2.dilate(scores, np.ones((3, 3), np.uint8)))
        below, across = (np.indices(scores.shape) + 0.5) * crops.FINDER_STRIDE
        spots, strays, is_plain = [], scores.copy(), side == QUICK and bool(peaks.any())
        for row, column in np.argwhere(peaks):
            span = crops.FINDER_UNIT_SPAN * np.exp(log_span[row, column])
            x = (column + 0.5) * crops.FINDER_STRIDE + right[row, column] * span / 4
            y = (row + 0.5) * crops.FINDER_STRIDE + down[row, column] * span / 4
            place = (x / zoom - 0.5, y / zoom - 0.5, span / zoom, scores[row, column])
            spots.append(Spot(*map(float, place)))
            is_plain &= bool(span >= LEAST_QUICK_SPAN and scores[row, column] > PLAIN_SCORE)
            if is_plain:
                strays[np.hypot(across - x, below - y) < span / 2] = 0
        hands = sigmoid(hand)
        is_plain &= bool(strays.max() < STRAY_SCORE and hands.max() < 0.5)
        return _Search(spots, float((hands > 0.9).mean()), is_plain)
