"""Searches a whole picture for dice and hands, at as few sizes as will do."""

from dataclasses import dataclass
from functools import cache
from importlib.resources.abc import Traversable

import cv2
import numpy as np

from zanzi.vision import crops
from zanzi.vision.crops import Pyramid
from zanzi.vision.networks import SHIPPED, Spot, load, sigmoid

# Long sides at which a picture is searched: for dice that fill it, for most, and for small ones.
# A usual size of 256 is quicker, but takes two dice that touch for one.
COARSE, USUAL, FINE = 128, 384, 640
SMALL_SPAN = 26  # at the size searched
LEAST_SCORE, PLAIN_SCORE = 0.25, 0.6
MOST_SPOTS = 40


@dataclass(frozen=True)
class Survey:
    spots: list[Spot]
    hand: float  # the share of the picture that looks like one


def apart(spots: list[Spot], share: float) -> list[int]:
    """Indexes of the best spots, leaving out any that repeats a better one of about its size."""
    kept: list[int] = []
    for n in sorted(range(len(spots)), key=lambda n: -spots[n].score):
        if not any(spots[n].repeats(spots[k], share) for k in kept):
            kept.append(n)
            if len(kept) == MOST_SPOTS:
                break
    return kept


class Finder:
    def __init__(self, models: Traversable = SHIPPED) -> None:
        # One for each size, as it is needed: reshaping a network is slow.
        self._network_for = cache(lambda side: load(models, "finder"))

    def survey(self, picture: Pyramid, close_up: bool = True) -> Survey:
        """Unless it may be a `close_up`, no die is a third as wide as the picture."""
        longest, found = max(picture.width, picture.height), self._search(picture, USUAL)
        coarse = self._search(picture, COARSE).spots if close_up else []
        spots = found.spots + [k for k in coarse if 0.3 < k.span / longest < 1.6]
        plain = [k.span * USUAL / longest for k in found.spots if k.score > PLAIN_SCORE]
        if longest > USUAL / 2 and min(plain, default=0) < SMALL_SPAN:
            spots += self._search(picture, FINE).spots
        return Survey([spots[n] for n in apart(spots, 0.3)], found.hand)

    def _search(self, picture: Pyramid, side: int) -> Survey:
        zoom, network = min(side / max(picture.width, picture.height), 2), self._network_for(side)
        width, height = (max(1, round(n * zoom)) for n in (picture.width, picture.height))
        small = picture.resized(width, height)
        padded = cv2.copyMakeBorder(small, 0, -height % 32, 0, -width % 32, cv2.BORDER_REPLICATE)
        network.setInput(crops.as_input(np.asarray(padded, np.uint8)[None]))
        heat, right, down, log_span, hand = np.asarray(network.forward(), np.float32)[0]
        scores = sigmoid(heat)
        peaks = (scores > LEAST_SCORE) & (scores >= cv2.dilate(scores, np.ones((3, 3), np.uint8)))
        spots = []
        for row, column in np.argwhere(peaks):
            span = crops.FINDER_UNIT_SPAN * np.exp(log_span[row, column])
            x = (column + 0.5) * crops.FINDER_STRIDE + right[row, column] * span / 4
            y = (row + 0.5) * crops.FINDER_STRIDE + down[row, column] * span / 4
            place = (x / zoom - 0.5, y / zoom - 0.5, span / zoom, scores[row, column])
            spots.append(Spot(*map(float, place)))
        return Survey(spots, float((sigmoid(hand) > 0.9).mean()))
