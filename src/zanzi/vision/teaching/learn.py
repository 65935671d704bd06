"""Learns one set of dice from a few confirmed faces, with numpy alone.

The pictures are stored rather than what was learnt from them, so they outlive the models.
"""

from collections import Counter, defaultdict
from pathlib import Path
from typing import Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, model_validator

from zanzi import json_files
from zanzi.dice import SIDES, Kind
from zanzi.vision import crops, files, thresholds
from zanzi.vision.classify.die import NETWORKS, Candidate, Viewer
from zanzi.vision.classify.verdict import Emblems
from zanzi.vision.crops import Floats, Picture, Pyramid
from zanzi.vision.networks import Aim, DieNetworks, View, softmax
from zanzi.vision.spot import Spot

SIDE = 96  # of a lesson's picture
MOST_LESSONS = 600
FACE_VIEWS = 8  # of each lesson
STEPS = 300
RESTRAINT = 0.001  # how strongly the untaught network is trusted


class Lesson(BaseModel):
    """A picture of one die, and the face that it shows."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    kind: Kind
    value: int = Field(ge=1)
    picture: files.Packed  # centred on the die, which spans crops.CROP_SPAN pixels

    @model_validator(mode="after")
    def _is_a_face(self) -> Self:
        if self.value > SIDES[self.kind]:
            raise ValueError(f"a {self.kind} has no face {self.value}")
        return self

    @classmethod
    def of(cls, picture: Picture, spot: Spot, kind: Kind, value: int) -> Self:
        crop = crops.cut(picture, spot.x, spot.y, spot.span, SIDE)
        return cls(kind=kind, value=value, picture=files.pack(crop))


class Taught(BaseModel):
    """All the lessons that a tower has had, as stored in dice.json."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    version: Literal[1]
    lessons: list[Lesson]

    def replacing(self, lessons: list[Lesson]) -> "Taught":
        """With these lessons in place of any of their kinds: a tower has one set of each."""
        kinds = {lesson.kind for lesson in lessons}
        kept = [lesson for lesson in self.lessons if lesson.kind not in kinds]
        return Taught(version=1, lessons=kept + lessons[:MOST_LESSONS])


NOTHING = Taught(version=1, lessons=[])


def load(file: Path) -> Taught:
    return json_files.load(file, Taught, "a file of taught dice")


def missing_faces(lessons: list[Lesson], kind: Kind) -> list[int]:
    seen = {lesson.value for lesson in lessons if lesson.kind == kind}
    return [face for face in range(1, SIDES[kind] + 1) if face not in seen]


def _take_views(networks: DieNetworks, lesson: Lesson, rng: np.random.Generator) -> Candidate:
    picture = Pyramid(files.unpack(lesson.picture))
    middle, viewer = (picture.width - 1) / 2, Viewer(picture, networks)
    spot = Spot(middle, middle, crops.CROP_SPAN, 1)
    die = Candidate(spot, networks.face(picture, [Aim(spot)]))
    widest = np.pi if np.linalg.norm(die.face[0].normal) < thresholds.STEEPEST_SLANT else np.pi / 12
    for _ in range(FACE_VIEWS - 1):
        nudged = Spot(rng.normal(middle, 0.5), rng.normal(middle, 0.5), crops.CROP_SPAN, 1)
        aim = Aim(nudged, rng.uniform(-widest, widest), rng.normal(1, 0.03))
        die.face += networks.face(picture, [aim])
    # The lesson knows the place and the kind, which the untaught face network may not.
    die.spot, die.kind = spot, lesson.kind
    die.tilt = viewer.centred(networks.tilt, [spot])
    viewer.add_mark_views(die)
    return die


def _fit_weights(seen: list[tuple[View, int]]) -> Floats:
    """A ridge-penalised softmax regression on top of the network's own logits."""
    views, classes = [view for view, _ in seen], [n for _, n in seen]
    features = np.array([np.append(view.features, 1) for view in views])
    logits = np.log([view.probabilities for view in views])
    wanted = np.eye(logits.shape[1])[classes]
    # A bound on the curvature, so that each step is safe with no tuning.
    inverse = np.linalg.inv(
        features.T @ features / (2 * len(views)) + RESTRAINT * np.eye(features.shape[1])
    )
    weights = np.zeros((features.shape[1], logits.shape[1]))
    for _ in range(STEPS):
        miss = softmax(logits + features @ weights) - wanted
        weights -= inverse @ (features.T @ miss / len(views) + RESTRAINT * weights)
    return weights


def fit(networks: DieNetworks, taught: Taught) -> tuple[dict[str, Floats], Emblems]:
    """For each network, the weights that correct it; and the faces that have no pips."""
    rng = np.random.default_rng(0)
    seen: dict[str, list[tuple[View, int]]] = defaultdict(list)
    counted: dict[int, Counter[int | None]] = defaultdict(Counter)
    # With a face left out, the appearance of the dice would be learnt in place of their marks.
    whole = {kind for kind in SIDES if not missing_faces(taught.lessons, kind)}
    for lesson in (each for each in taught.lessons if each.kind in whole):
        face = crops.CLASSES.index((lesson.kind, lesson.value))
        die = _take_views(networks, lesson, rng)
        for name in NETWORKS:
            seen[name] += [(view, face) for view in getattr(die, name)]
        if lesson.kind == "d6":
            counted[lesson.value].update(view.counted for view in die.face)
    # A face with an emblem in place of its pips is known by what is usually counted on it.
    emblems = {
        face: frozenset(counts)
        for face, counts in counted.items()
        if counts[face] < 0.7 * counts.total()
    }
    return {name: _fit_weights(views) for name, views in seen.items()}, emblems
