"""The two networks that ship in the package, run by cv2.dnn."""

from dataclasses import dataclass
from importlib import resources
from importlib.resources.abc import Traversable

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
SHIPPED = resources.files("zanzi.vision") / "models"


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
    logits: Floats  # for each of crops.CLASSES, then for another kind of die and for none
    normal: Floats  # of the top face: (right, down) across the line of sight
    normal_error: float  # its own estimate, in radians
    piled: float  # the odds that it lies on or under another
    blurred: float
    pip_map: NDArray[np.float32]
    summary: NDArray[np.float32]  # the features that the logits come from

    @property
    def odds(self) -> Floats:
        odds = np.exp(self.logits - self.logits.max())
        return np.asarray(odds / odds.sum())


@dataclass(frozen=True)
class Survey:
    spots: list[Spot]
    hand: float  # the share of the picture that looks like one


def _load(models: Traversable, name: str) -> cv2.dnn.Net:
    # From memory: OpenCV cannot open every path that Python can.
    model = (models / f"{name}.onnx").read_bytes()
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
    def __init__(self, models: Traversable = SHIPPED) -> None:
        self._networks = [_load(models, "finder") for _ in SEARCH_SIDES]  # reshaping one is slow

    def survey(self, picture: Picture) -> Survey:
        small, surveys = picture, []
        for network, side in zip(self._networks, SEARCH_SIDES, strict=True):
            zoom = min(side / max(picture.shape), 2)
            small = crops.resized(small, *(max(1, round(n * zoom)) for n in picture.shape[1::-1]))
            surveys.append(self._search(network, small, zoom))
        fine, coarse = surveys
        spots = fine.spots + [k for k in coarse.spots if k.span > max(picture.shape) * 0.3]
        return Survey([spots[n] for n in apart(spots, 0.3)], fine.hand)

    @staticmethod
    def _search(network: cv2.dnn.Net, small: Picture, zoom: float) -> Survey:
        height, width = small.shape[:2]
        padded = cv2.copyMakeBorder(small, 0, -height % 32, 0, -width % 32, cv2.BORDER_REPLICATE)
        network.setInput(np.ascontiguousarray(crops.as_input(np.asarray(padded, np.uint8)[None])))
        heat, right, down, log_span, hand = np.asarray(network.forward(), np.float32)[0]
        scores = _sigmoid(heat)
        spots = []
        for row, column in np.argwhere(scores > LEAST_SCORE):
            span = crops.FINDER_UNIT_SPAN * np.exp(log_span[row, column])
            x = (column + 0.5) * crops.FINDER_STRIDE + right[row, column] * span / 4
            y = (row + 0.5) * crops.FINDER_STRIDE + down[row, column] * span / 4
            place = (x / zoom - 0.5, y / zoom - 0.5, span / zoom, scores[row, column])
            spots.append(Spot(*map(float, place)))
        return Survey(spots, float((_sigmoid(hand) > 0.9).mean()))


class FaceNetwork:
    def __init__(self, models: Traversable = SHIPPED) -> None:
        self._network = _load(models, "face")

    def look(self, picture: Picture, spot: Spot, quarter_turns: int = 0, zoom: float = 1.0) -> Look:
        """The answer is in the picture's own axes, however the crop was turned."""
        span = spot.span / zoom
        crop = np.rot90(crops.cut(picture, spot.x, spot.y, span), quarter_turns)
        self._network.setInput(np.ascontiguousarray(crops.as_input(crop[None])))
        outputs = self._network.forward(["classes", "pose", "pips", "summary"])
        classes, pose, pips, summary = (np.array(output, np.float32)[0] for output in outputs)
        piled, blurred = _sigmoid(pose[5:7]).tolist()
        back = np.linalg.matrix_power(np.array([[0, -1], [1, 0]]), quarter_turns % 4)
        normal, shift = pose[:4].reshape(2, 2) @ back.T * crops.POSE_UNIT
        x, y = (spot.x, spot.y) + shift * span
        span *= float(np.exp(np.clip(pose[4] * crops.POSE_UNIT, -0.5, 0.5)))
        half = crops.PIP_MAP // 2
        pip_map = pips.reshape(2, 2, half, half).transpose(2, 0, 3, 1).reshape(2 * half, -1)
        return Look(
            Spot(float(x), float(y), span, spot.score),
            classes.astype(np.float64),
            normal,
            float(np.exp(pose[7])) * crops.POSE_UNIT,
            piled,
            blurred,
            _sigmoid(pip_map),
            summary,
        )
