"""Counts a d6's pips by their geometry, as a witness apart from the classifier."""

import cv2
import numpy as np
from numpy.typing import NDArray

from zanzi.vision.crops import PIP_MAP, Floats
from zanzi.vision.runtime import sigmoid
from zanzi.vision.thresholds import PIP

PIP_WIDTH = 3.2  # cells of the map; the pips of a two are about twelve apart


def peaks(quarters: NDArray[np.float32]) -> Floats:
    """Rows of (row, column), from the face network's four interleaved quarters of the map."""
    half = PIP_MAP // 2
    pip_map = sigmoid(quarters.reshape(2, 2, half, half).transpose(2, 0, 3, 1).reshape(PIP_MAP, -1))
    is_peak = (pip_map >= cv2.dilate(pip_map, np.ones((3, 3), np.uint8))) & (pip_map > PIP)
    return np.argwhere(is_peak).astype(np.float64)


def count(pips: Floats) -> int | None:
    """The face that they form, if any. From any angle, a face looks the same after half a turn."""
    if not 1 <= len(pips) <= 6:
        return None
    points = [complex(*pip) for pip in pips.tolist()]
    twice_centre = 2 * sum(points) / len(points)
    width = max(abs(a - b) for a in points for b in points)
    mismatch = max(min(abs(a + b - twice_centre) for b in points) for a in points)
    if width < PIP_WIDTH:
        return 1  # a large one can have two summits
    return len(pips) if mismatch <= max(1.5, 0.15 * width) else None
