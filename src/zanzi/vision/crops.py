"""How pictures are cut and scaled for the networks; training shares these conventions."""

import cv2
import numpy as np
from numpy.typing import NDArray

from zanzi.dice import SIDES, Kind

Picture = NDArray[np.uint8]

FINDER_STRIDE = 8
FINDER_UNIT_SPAN = 48.0  # the finder predicts log(span / this)

CROP = 64
CROP_SPAN = 56.0  # a die's span within a crop
PIP_MAP = 32
POSE_UNIT = 0.2  # of the face network's pose outputs

# A die's span is the circle that holds most of it, here as a multiple of the distance between
# its opposite faces.
SPAN_PER_WIDTH: dict[Kind, float] = {"d6": 1.6, "d10": 1.5}

# The face network's classes. Two more follow: a die of another kind, and no die.
CLASSES: list[tuple[Kind, int]] = [
    (kind, value) for kind, sides in SIDES.items() for value in range(1, sides + 1)
]
OTHER_DIE, NOT_A_DIE = len(CLASSES), len(CLASSES) + 1


def cut(picture: Picture, x: float, y: float, span: float, side: int = CROP) -> Picture:
    """A square about (x, y), scaled so that `span` pixels become CROP_SPAN."""
    zoom = CROP_SPAN / span
    fine = int(np.clip(round(1 / zoom), 1, 6))  # sample finely, then average: no aliasing
    zoom, middle = zoom * fine, (side * fine - 1) / 2
    placing = np.array([[zoom, 0, middle - zoom * x], [0, zoom, middle - zoom * y]])
    square = cv2.warpAffine(picture, placing, (side * fine,) * 2, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(cv2.resize(square, (side, side), interpolation=cv2.INTER_AREA), np.uint8)


def resized(picture: Picture, width: int, height: int) -> Picture:
    """By halves, then the rest: as smooth as INTER_AREA, and several times quicker."""
    small: cv2.typing.MatLike = picture
    while small.shape[1] >= 2 * width and small.shape[0] >= 2 * height:
        small = cv2.resize(small, (small.shape[1] // 2, small.shape[0] // 2))
    return np.asarray(cv2.resize(small, (width, height)), np.uint8)


def as_input(pictures: Picture) -> NDArray[np.float32]:
    """A batch (n, height, width, 3) as (n, 3, height, width), each picture standardised."""
    batch = pictures.astype(np.float32)
    for picture in batch:
        mean, deviation = cv2.meanStdDev(picture)
        picture -= mean.ravel().astype(np.float32)
        picture *= 1 / (float(deviation.mean()) + 6)
    return batch.transpose(0, 3, 1, 2)


def sight_axes(ray: NDArray[np.float64]) -> NDArray[np.float64]:
    """Rows: the right, down and ahead of a camera turned to look along `ray`."""
    ahead = ray / np.linalg.norm(ray)
    x, y, z = ahead
    bend = 1 / (1 + z)
    return np.array(
        [[1 - x * x * bend, -x * y * bend, -x], [-x * y * bend, 1 - y * y * bend, -y], ahead]
    )
