"""Runs the finder network on a picture, or on an enlarged part of it."""

from importlib.resources.abc import Traversable
from typing import NamedTuple

import cv2
import numpy as np

from zanzi.vision import crops, thresholds
from zanzi.vision.crops import Picture, Pyramid
from zanzi.vision.runtime import SHIPPED, Network, sigmoid
from zanzi.vision.spot import Spot

MOST_SPOTS = 40


class Found(NamedTuple):
    spots: list[Spot]
    is_plain: bool  # it shows dice that are large enough, and no hint of anything else
    least_span: float  # of the spots that are plainly dice, in pixels searched


class Finder:
    def __init__(self, models: Traversable = SHIPPED) -> None:
        self._network = Network(models, "finder")

    def search(self, picture: Pyramid, side: int) -> Found:
        """The whole picture, scaled to that long side."""
        zoom = min(side / max(picture.width, picture.height), 2)
        return self._run(picture.scaled(zoom), zoom, 0, 0)

    def search_within(self, picture: Pyramid, outer: Spot, side: int) -> list[Spot]:
        """The square round a spot, scaled to that side."""
        zoom = side / outer.span
        window = picture.cut(outer.x, outer.y, crops.CROP_SPAN / zoom, side=side)
        left, top = (at + 0.5 - outer.span / 2 for at in (outer.x, outer.y))
        return self._run(window, zoom, left, top).spots

    def _run(self, small: Picture, zoom: float, left: float, top: float) -> Found:
        height, width = small.shape[:2]
        padded = cv2.copyMakeBorder(small, 0, -height % 32, 0, -width % 32, cv2.BORDER_REPLICATE)
        heat, right, down, log_span = self._network.run(np.asarray(padded, np.uint8)[None])[0][0]
        scores = sigmoid(heat)
        likely = scores > thresholds.POSSIBLE
        is_peak = (scores >= cv2.dilate(scores, np.ones((3, 3), np.uint8)))[likely]
        y, x = (np.argwhere(likely).T + 0.5) * crops.FINDER_STRIDE
        spans, scores = crops.FINDER_UNIT_SPAN * np.exp(log_span[likely]), scores[likely]
        centres = np.column_stack([x + right[likely] * spans / 4, y + down[likely] * spans / 4])
        places = np.column_stack([centres / zoom + (left - 0.5, top - 0.5), spans / zoom, scores])
        gaps = np.hypot(x[:, None] - centres[is_peak, 0], y[:, None] - centres[is_peak, 1])
        is_strong = scores[is_peak] > thresholds.LIKELY
        least_span = min(spans[is_peak][is_strong].tolist(), default=0)
        is_plain = (gaps < spans[is_peak] / 2).any(1).all() and is_strong.all()
        spots = without_repeats([Spot(*place) for place in places[is_peak].tolist()])
        is_plain = bool(spots and is_plain and least_span > thresholds.LEAST_SPAN)
        return Found(spots, is_plain, least_span)


def without_repeats(spots: list[Spot]) -> list[Spot]:
    """The best spots, leaving out any that repeats a better one of about its size."""
    kept: list[Spot] = []
    for spot in sorted(spots, key=lambda spot: -spot.score):
        if len(kept) < MOST_SPOTS and not any(spot.repeats(better) for better in kept):
            kept.append(spot)
    return kept
