"""The two networks that ship in the package, run by cv2.dnn."""

from dataclasses import dataclass
from importlib import resources

import cv2
import numpy as np
from numpy.typing import NDArray

from zanzi.vision import crops
from zanzi.vision.crops import Picture

Floats = NDArray[np.float64]

# Long sides at which a picture is searched: the second finds dice that fill the frame.
SEARCH_SIDES = (448, 128)
LEAST_SCORE = 0.2
MOST_SPOTS = 40


@dataclass(frozen=True)
class Spot:
    """Where a die may be, in the picture's pixels."""

    x: float
    y: float
    span: float
    score: float

    def distance(self, other: "Spot") -> float:
        return float(np.hypot(self.x - other.x, self.y - other.y))


@dataclass(frozen=True)
class Look:
    """What the face network made of one crop."""

    spot: Spot  # corrected
    odds: Floats  # for each of crops.CLASSES, then for no die
    normal: Floats  # of the top face: (right, down) across the line of sight
    normal_error: float  # its own estimate, in radians
    pip_map: NDArray[np.float32]


def _load(name: str) -> cv2.dnn.Net:
    # From memory: OpenCV cannot open every path that Python can.
    model = resources.files("zanzi.vision").joinpath("models", f"{name}.onnx").read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))


def _sigmoid(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), np.float32)


def apart(spots: list[Spot], share: float) -> list[int]:
    """Indexes of the best spots that lie further than `share` of a span from any better one."""
    kept: list[int] = []
    for n in sorted(range(len(spots)), key=lambda n: -spots[n].score):
        spot = spots[n]
        if all(spot.distance(spots[k]) > share * max(spot.span, spots[k].span) for k in kept):
            kept.append(n)
            if len(kept) == MOST_SPOTS:
                break
    return kept


class Finder:
    def __init__(self) -> None:
        self._networks = [_load("finder") for _ in SEARCH_SIDES]  # reshaping one is slow

    def find(self, picture: Picture) -> list[Spot]:
        fine, coarse = (
            self._search(network, picture, side)
            for network, side in zip(self._networks, SEARCH_SIDES, strict=True)
        )
        spots = fine + [spot for spot in coarse if spot.span > max(picture.shape) * 0.3]
        return [spots[n] for n in apart(spots, 0.3)]

    @staticmethod
    def _search(network: cv2.dnn.Net, picture: Picture, side: int) -> list[Spot]:
        zoom = min(side / max(picture.shape), 2)
        height, width = (max(1, round(length * zoom)) for length in picture.shape[:2])
        small = cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)
        small = cv2.copyMakeBorder(small, 0, -height % 32, 0, -width % 32, cv2.BORDER_REPLICATE)
        network.setInput(np.ascontiguousarray(crops.as_input(np.asarray(small, np.uint8)[None])))
        heat, right, down, log_span = np.asarray(network.forward(), np.float32)[0]
        scores = _sigmoid(heat)
        spots = []
        for row, column in np.argwhere(scores > LEAST_SCORE):
            span = crops.FINDER_UNIT_SPAN * np.exp(log_span[row, column])
            x = (column + 0.5) * crops.FINDER_STRIDE + right[row, column] * span / 4
            y = (row + 0.5) * crops.FINDER_STRIDE + down[row, column] * span / 4
            place = (x / zoom - 0.5, y / zoom - 0.5, span / zoom, scores[row, column])
            spots.append(Spot(*map(float, place)))
        return spots


class FaceNetwork:
    def __init__(self) -> None:
        self._network = _load("face")

    def look(self, picture: Picture, spot: Spot, quarter_turns: int = 0, zoom: float = 1.0) -> Look:
        """The answer is in the picture's own axes, however the crop was turned."""
        span = spot.span / zoom
        crop = np.rot90(crops.cut(picture, spot.x, spot.y, span), quarter_turns)
        self._network.setInput(np.ascontiguousarray(crops.as_input(crop[None])))
        outputs = self._network.forward(["classes", "pose", "pips"])
        classes, pose, pips = (np.asarray(output, np.float32)[0] for output in outputs)
        odds = np.exp(classes.astype(np.float64) - classes.max())
        back = np.linalg.matrix_power(np.array([[0, -1], [1, 0]]), quarter_turns % 4)
        normal, shift = pose[:4].reshape(2, 2) @ back.T * crops.POSE_UNIT
        x, y = (spot.x, spot.y) + shift * span
        span *= float(np.exp(np.clip(pose[4] * crops.POSE_UNIT, -0.5, 0.5)))
        half = crops.PIP_MAP // 2
        pip_map = pips.reshape(2, 2, half, half).transpose(2, 0, 3, 1).reshape(2 * half, -1)
        return Look(
            Spot(float(x), float(y), span, spot.score),
            odds / odds.sum(),
            normal,
            float(np.exp(pose[5])) * crops.POSE_UNIT,
            _sigmoid(pip_map),
        )
