"""Runs the networks that see one die at a time. A view is what one of them makes of one crop."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from zanzi.dice import Kind
from zanzi.vision import crops
from zanzi.vision.classify import pips
from zanzi.vision.crops import POSE_UNIT, Floats, Picture, Pyramid
from zanzi.vision.runtime import SHIPPED, Network, sigmoid
from zanzi.vision.spot import Spot


class Aim(NamedTuple):
    """Where to cut a crop."""

    spot: Spot
    heading: float = 0.0  # of the crop's top, in radians clockwise from the picture's
    zoom: float = 1.0

    def vector(self, right: float, down: float) -> Floats:
        """From a network's outputs, in the crop's axes, to the picture's."""
        cos, sin = math.cos(self.heading) * POSE_UNIT, math.sin(self.heading) * POSE_UNIT
        return np.array([cos * right - sin * down, sin * right + cos * down])

    def moved(self, right: float, down: float, growth: float) -> Spot:
        spot, span = self.spot, self.spot.span / self.zoom
        x, y = (self.vector(right, down) * span).tolist()
        span *= math.exp(min(max(growth * POSE_UNIT, -0.5), 0.5))
        return Spot(spot.x + x, spot.y + y, span, spot.score)


@dataclass(frozen=True)
class View:
    probabilities: Floats  # of each of crops.CLASSES, then of any other classes that it has
    features: NDArray[np.float32]  # what they are computed from


@dataclass(frozen=True)
class PoseView(View):
    normal: Floats  # of the top face: (right, down) across the line of sight
    error: float  # the network's own estimate, in radians


@dataclass(frozen=True)
class PlaceView(PoseView):
    spot: Spot  # where the die really is


@dataclass(frozen=True)
class FaceView(PlaceView):
    blurred: float
    pip_map: NDArray[np.float32]

    @cached_property
    def counted(self) -> int | None:
        """The face that the pips on the map form, if any."""
        return pips.count(pips.peaks(self.pip_map))


@dataclass(frozen=True)
class TiltView(PlaceView):
    piled: float  # the probability that it lies on or under another
    marks: dict[Kind, Aim]  # at the top face's pips or numeral, upright, on each kind of die


def crop_for(network: str, picture: Pyramid, aim: Aim) -> Picture:
    zoom = aim.zoom * {"upright": crops.UPRIGHT_ZOOM, "close": crops.CLOSE_ZOOM}.get(network, 1)
    crop = picture.cut(aim.spot.x, aim.spot.y, aim.spot.span / zoom, aim.heading)
    return crop if network == "face" else crops.lift_shadows(crop)


class DieNetworks:
    """One method for each network. Each is loaded at its first use: training has only some."""

    def __init__(self, models: Traversable = SHIPPED) -> None:
        self._network = cache(partial(Network, models))
        self.taught: Mapping[str, Floats] = {}  # by network, from features to a change in logits

    def _run(self, name: str, picture: Pyramid, aims: Sequence[Aim]) -> list[Any]:
        """For each aim: the aim, the probabilities, the features, and the other outputs."""
        if not aims:
            return []
        batch = np.array([crop_for(name, picture, aim) for aim in aims])
        logits, *others, features = self._network(name).run(batch)
        if name in self.taught:
            logits = logits + features @ self.taught[name][:-1] + self.taught[name][-1]
        return list(zip(aims, softmax(logits), features, *others, strict=True))

    def face(self, picture: Pyramid, aims: Sequence[Aim]) -> list[FaceView]:
        """The first opinion on any spot. Its last classes are another kind of die, and no die."""
        views = []
        for aim, classes, features, pose, pip_map in self._run("face", picture, aims):
            normal, error = aim.vector(*pose[:2]), math.exp(pose[7]) * POSE_UNIT
            spot, blurred = aim.moved(*pose[2:5]), float(sigmoid(pose[6]))
            views.append(FaceView(classes, features, normal, error, spot, blurred, pip_map))
        return views

    def tilt(self, picture: Pyramid, aims: Sequence[Aim]) -> list[TiltView]:
        """A finer place and pose, for a die seen from above."""
        views = []
        for aim, classes, features, pose in self._run("tilt", picture, aims):
            normal, error = aim.vector(*pose[:2]), math.exp(pose[3]) * POSE_UNIT
            spot, mark = aim.moved(*pose[10:]), aim.moved(*pose[[4, 5, 12]])
            marks: dict[Kind, Aim] = {
                "d10": Aim(mark, aim.heading + math.atan2(pose[7], pose[6])),
                "d6": Aim(mark, aim.heading + math.atan2(pose[9], pose[8]) / 4),
            }
            piled = float(sigmoid(pose[2]))
            views.append(TiltView(classes, features, normal, error, spot, piled, marks))
        return views

    def upright(self, picture: Pyramid, marks: Sequence[Aim]) -> list[PoseView]:
        outputs = self._run("upright", picture, marks)
        return [
            PoseView(classes, features, aim.vector(*pose[:2]), math.exp(pose[2]) * POSE_UNIT)
            for aim, classes, features, pose in outputs
        ]

    def close(self, picture: Pyramid, marks: Sequence[Aim]) -> list[View]:
        return [View(*each[1:]) for each in self._run("close", picture, marks)]


def softmax(logits: NDArray[Any]) -> Floats:
    weights = np.exp(logits - logits.max(-1, keepdims=True), dtype=np.float64)
    return np.asarray(weights / weights.sum(-1, keepdims=True))
