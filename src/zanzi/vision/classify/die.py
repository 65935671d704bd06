"""Reads the dice at some spots: takes as many views as each one's doubts call for."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import TypeVar

from zanzi.dice import Die
from zanzi.vision import crops, thresholds
from zanzi.vision.classify import verdict
from zanzi.vision.crops import CLASSES, NOT_A_DIE, OTHER_DIE, Floats, Pyramid
from zanzi.vision.networks import Aim, DieNetworks, FaceView, PlaceView, PoseView, TiltView, View
from zanzi.vision.spot import Spot

# For each view by one network: its quarter turns, and its zoom if it is the face network's.
VIEWS = ((0, 1.0), (2, 1.04), (1, 0.96), (3, 1.08))
ROUNDS = (1, 2, len(VIEWS))  # views by each network, after each round of doubt
NETWORKS = ("face", "tilt", "upright", "close")

Placed = TypeVar("Placed", bound=PlaceView)


@dataclass(eq=False)
class Candidate:
    """Something that may be a die, with each network's views of it."""

    found_at: Spot
    face: list[FaceView]
    tilt: list[TiltView] = field(default_factory=list)
    upright: list[PoseView] = field(default_factory=list)
    close: list[View] = field(default_factory=list)

    def weigh(self, emblems: verdict.Emblems) -> None:
        """Sums up the views taken so far."""
        places = [(view.spot.x, view.spot.y, view.spot.span) for view in self.face]
        x, y, span = map(fmean, zip(*places, strict=True))
        self.spot = Spot(x, y, span, self.found_at.score)
        self.slant = math.hypot(*_mean([view.normal for view in self.face]))
        self.blurred = fmean(view.blurred for view in self.face)
        self.witnesses = {
            name: _mean([view.probabilities for view in views])
            for name in NETWORKS
            if (views := getattr(self, name))
        }
        if CLASSES[self.witnesses["face"][:OTHER_DIE].argmax()][0] == "d6":
            self.witnesses["pips"] = verdict.by_pips([view.counted for view in self.face], emblems)
        self.probabilities = verdict.pool(self.witnesses)
        best = self.probabilities[:OTHER_DIE].argmax()
        (self.kind, self.value), self.confidence = CLASSES[best], float(self.probabilities[best])

    @property
    def is_sure(self) -> bool:
        return self.confidence >= thresholds.SURE

    @property
    def is_uncounted(self) -> bool:
        """Whether it is a d6 whose pips, in most views, do not show its face."""
        counted = self.witnesses.get("pips")
        return counted is not None and bool(counted[self.value - 1] < thresholds.LIKELY)

    @property
    def promise(self) -> float:
        """The probability that it is a die, by the finder and the face network."""
        return float(self.spot.score * (1 - self.probabilities[NOT_A_DIE]))

    @property
    def likeness(self) -> float:
        """Its promise, or as little as half of that if it cannot be read."""
        return self.promise * (1 + max(self.confidence, float(self.probabilities[OTHER_DIE]))) / 2

    def as_die(self, flat: bool) -> Die:
        size = self.spot.span / crops.SPAN_PER_WIDTH[self.kind]
        x, y = round(self.spot.x), round(self.spot.y)
        return Die(self.value, self.kind, x, y, round(size), round(self.confidence, 3), flat)


@dataclass(frozen=True)
class Viewer:
    """Takes views of one picture, in batches."""

    picture: Pyramid
    networks: DieNetworks
    emblems: verdict.Emblems = field(default_factory=dict)

    def glance(self, spots: Sequence[Spot]) -> list[Candidate]:
        """One view by the face network."""
        views = self.centred(self.networks.face, spots)
        found = [Candidate(spot, [view]) for spot, view in zip(spots, views, strict=True)]
        self._weigh(found)
        return found

    def read(self, dice: Sequence[Candidate]) -> None:
        """Adds a view by the tilt network, then more of each for as long as a face is in doubt."""
        views = self.centred(self.networks.tilt, [die.spot for die in dice])
        for die, view in zip(dice, views, strict=True):
            die.tilt = [view]
        self._weigh(dice)
        for count in ROUNDS:
            dice = [die for die in dice if die.confidence < thresholds.BEYOND_DOUBT[die.kind]]
            self.add_views(dice, count)

    def add_views(self, dice: Sequence[Candidate], count: int = len(VIEWS)) -> None:
        """Up to `count` by each network."""
        for die in dice:
            turn = math.pi / 2 * (die.slant < thresholds.STEEPEST_SLANT)  # or the crop has an up
            aims = [Aim(die.spot, n * turn, zoom) for n, zoom in VIEWS[len(die.face) : count]]
            die.face += self.networks.face(self.picture, aims)
            self.add_mark_views(die, count)
        self._weigh(dice)

    def add_mark_views(self, die: Candidate, count: int = len(VIEWS)) -> None:
        """Each tilt view aims one upright and one close view, so a bad aim spoils no other."""
        aims = [Aim(die.tilt[0].spot, n * math.pi / 2) for n, _ in VIEWS[len(die.tilt) : count]]
        die.tilt += self.networks.tilt(self.picture, aims)
        marks = [view.marks[die.kind] for view in die.tilt[len(die.close) :]]
        die.upright += self.networks.upright(self.picture, marks)
        die.close += self.networks.close(self.picture, marks)

    def centred(
        self, network: Callable[[Pyramid, list[Aim]], list[Placed]], spots: Sequence[Spot]
    ) -> list[Placed]:
        """One view of each. A crop that is off centre reads as tilt, so it is cut again."""
        views = network(self.picture, [Aim(spot) for spot in spots])
        for n, (spot, view) in enumerate(zip(spots, views, strict=True)):
            if view.spot.change_from(spot) >= thresholds.OFF_CENTRE:
                (views[n],) = network(self.picture, [Aim(view.spot)])
        return views

    def _weigh(self, dice: Sequence[Candidate]) -> None:
        for die in dice:
            die.weigh(self.emblems)


def _mean(vectors: list[Floats]) -> Floats:
    """Several times quicker than numpy's, for so few."""
    return sum(vectors[1:], vectors[0]) / len(vectors)
