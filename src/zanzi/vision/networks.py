"""The three networks that ship in the package, run by cv2.dnn."""

import math
from dataclasses import dataclass
from importlib import resources
from importlib.resources.abc import Traversable

import cv2
import numpy as np
from numpy.typing import NDArray

from zanzi.vision import crops
from zanzi.vision.crops import Picture

Floats = NDArray[np.float64]

# Long sides at which a picture is searched: for dice that fill it, for most, and for small ones.
COARSE, USUAL, FINE = 128, 384, 640
SMALL_SPAN = 26  # at the usual size
LEAST_SCORE = 0.25
MOST_SPOTS = 40
LIFTED_SHADOWS = (np.linspace(0, 1, 256) ** 0.65 * 255).astype(np.uint8)  # tilt shows on dark sides
SHIPPED = resources.files("zanzi.vision") / "models"


@dataclass(frozen=True)
class Spot:
    """Where a die may be, in the picture's pixels."""

    x: float
    y: float
    span: float
    score: float

    def distance(self, other: "Spot") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)

    def repeats(self, other: "Spot", share: float) -> bool:
        small, large = sorted((self.span, other.span))
        return self.distance(other) <= share * large and large < 2 * small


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
class Stance:
    """What the tilt network made of one crop: the same as in a `Look`, but finer."""

    normal: Floats
    error: float
    piled: float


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
        # One for each size: reshaping a network is slow.
        self._networks = {side: _load(models, "finder") for side in (COARSE, USUAL, FINE)}

    def survey(self, picture: Picture) -> Survey:
        longest = max(picture.shape)
        usual, small = self._search(picture, picture, USUAL)
        coarse, _ = self._search(picture, small, COARSE)
        spots = usual.spots + [k for k in coarse.spots if 0.3 < k.span / longest < 1.6]
        plain = [k.span * USUAL / longest for k in usual.spots if k.score > 0.6]
        if longest > USUAL / 2 and min(plain, default=0) < SMALL_SPAN:
            spots += self._search(picture, picture, FINE)[0].spots
        return Survey([spots[n] for n in apart(spots, 0.3)], usual.hand)

    def _search(self, picture: Picture, source: Picture, side: int) -> tuple[Survey, Picture]:
        """`source` is `picture` at any size. Also returns it at the size searched."""
        zoom, network = min(side / max(picture.shape), 2), self._networks[side]
        width, height = (max(1, round(n * zoom)) for n in picture.shape[1::-1])
        small = crops.resized(source, width, height)
        padded = cv2.copyMakeBorder(small, 0, -height % 32, 0, -width % 32, cv2.BORDER_REPLICATE)
        network.setInput(np.ascontiguousarray(crops.as_input(np.asarray(padded, np.uint8)[None])))
        heat, right, down, log_span, hand = np.asarray(network.forward(), np.float32)[0]
        scores = _sigmoid(heat)
        peaks = (scores > LEAST_SCORE) & (scores >= cv2.dilate(scores, np.ones((3, 3), np.uint8)))
        spots = []
        for row, column in np.argwhere(peaks):
            span = crops.FINDER_UNIT_SPAN * np.exp(log_span[row, column])
            x = (column + 0.5) * crops.FINDER_STRIDE + right[row, column] * span / 4
            y = (row + 0.5) * crops.FINDER_STRIDE + down[row, column] * span / 4
            place = (x / zoom - 0.5, y / zoom - 0.5, span / zoom, scores[row, column])
            spots.append(Spot(*map(float, place)))
        return Survey(spots, float((_sigmoid(hand) > 0.9).mean())), small


def _show(network: cv2.dnn.Net, crop: Picture, turns: int) -> Floats:
    """Sets the input. Returns what takes a vector from the turned crop back to the picture."""
    network.setInput(np.ascontiguousarray(crops.as_input(np.rot90(crop, turns)[None])))
    return np.asarray(np.linalg.matrix_power(np.array([[0.0, -1], [1, 0]]), turns % 4))


class TiltNetwork:
    def __init__(self, models: Traversable = SHIPPED) -> None:
        self._network = _load(models, "tilt")

    def look(self, picture: Picture, spot: Spot, quarter_turns: int = 0) -> Stance:
        crop = LIFTED_SHADOWS.take(crops.cut(picture, spot.x, spot.y, spot.span))
        back = _show(self._network, crop, quarter_turns)
        answer = np.asarray(self._network.forward(), np.float32)[0]
        error = float(np.exp(answer[3])) * crops.POSE_UNIT
        return Stance(back @ answer[:2] * crops.POSE_UNIT, error, float(_sigmoid(answer)[2]))


class FaceNetwork:
    def __init__(self, models: Traversable = SHIPPED) -> None:
        self._network = _load(models, "face")

    def look(self, picture: Picture, spot: Spot, quarter_turns: int = 0, zoom: float = 1.0) -> Look:
        """The answer is in the picture's own axes, however the crop was turned."""
        span = spot.span / zoom
        back = _show(self._network, crops.cut(picture, spot.x, spot.y, span), quarter_turns)
        outputs = self._network.forward(["classes", "pose", "pips", "summary"])
        classes, pose, pips, summary = (np.array(output, np.float32)[0] for output in outputs)
        piled, blurred = _sigmoid(pose[5:7]).tolist()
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
