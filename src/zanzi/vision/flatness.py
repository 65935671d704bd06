"""Decides which dice do not lie flat on the floor, because they lean or lie on one another."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from zanzi.dice import Kind
from zanzi.vision import thresholds
from zanzi.vision.classify.die import Candidate, Viewer
from zanzi.vision.crops import Floats
from zanzi.vision.networks import PoseView
from zanzi.vision.spot import Spot


@dataclass(frozen=True)
class Pose:
    """How one die lies, by the mean of its views."""

    spot: Spot
    kind: Kind
    normal: Floats  # of the top face: (right, down) across the line of sight
    error: float  # the networks' own estimate, in radians
    spread: float  # of the views' normals, in radians
    piled: float  # the probability that it lies on or under another
    is_rough: bool  # only the face network measured it, and that one underestimates tilt


# From a throw's poses and the picture's width and height: the degrees by which each die leans
# more than a flat one may seem to. It is negative for a flat one.
LevelRule = Callable[[Sequence[Pose], int, int], list[float]]


def pose_of(die: Candidate) -> Pose:
    is_rough = die.slant >= thresholds.STEEPEST_SLANT
    views: Sequence[PoseView] = die.face if is_rough else [*die.tilt, *die.upright]
    weights = [view.error**-2 for view in views]
    normal = np.dot(weights, [view.normal for view in views]) / sum(weights)
    spread = fmean(math.dist(view.normal, normal) ** 2 for view in views) ** 0.5
    piled = fmean(view.piled for view in die.tilt)
    return Pose(die.spot, die.kind, normal, fmean(weights) ** -0.5, spread, piled, is_rough)


def find_cocked(
    viewer: Viewer, dice: Sequence[Candidate], level_rule: LevelRule, all_seen: bool
) -> set[int]:
    """The indexes of the dice that are cocked. Doubtful ones get more views first."""
    size, poses = (viewer.picture.width, viewer.picture.height), [pose_of(die) for die in dice]
    leans = level_rule(poses, *size)
    if doubtful := [die for n, die in enumerate(dice) if _is_in_doubt(poses[n], leans[n])]:
        viewer.add_views(doubtful)
        poses = [pose_of(die) for die in dice]
        leans = level_rule(poses, *size)
    return {
        n
        for n, (die, pose, lean) in enumerate(zip(dice, poses, leans, strict=True))
        if lean > 0 or _is_on_an_edge(die, pose, len(dice) > 2) or _is_piled(pose, poses, all_seen)
    }


def _is_in_doubt(die: Pose, lean: float) -> bool:
    """It seems cocked, or is within its error of that. A rough error is too large to go by."""
    margin = 0 if die.is_rough else math.degrees(die.error)
    return lean > -margin or die.piled > thresholds.POSSIBLE


def _is_on_an_edge(die: Candidate, pose: Pose, others_show_level: bool) -> bool:
    """It shows two faces, whose mean direction can be that of a flat die. Its views then disagree.

    On a cube, the face network may also say that it cannot tell, or find the pips of both faces.
    """
    error = fmean(view.error for view in die.face) if die.kind == "d6" else 0
    is_oblique = die.slant > thresholds.OBLIQUE_SLANT and not others_show_level
    has_no_direction = math.degrees(max(pose.spread, error)) > thresholds.NO_TOP_FACE
    return has_no_direction or (is_oblique and die.is_uncounted)


def _is_piled(die: Pose, dice: Sequence[Pose], all_seen: bool) -> bool:
    """With `all_seen`, no die is hidden, so one that touches no other lies on none."""
    others = [other for other in dice if other is not die]
    if all_seen and all(die.spot.spans_from(other.spot) > 1 for other in others):
        return False
    # A patterned floor makes every die look a little as if it lay on another.
    usual = fmean(other.piled for other in others) if len(others) > 1 else 0
    return die.piled - usual > (thresholds.PILED if all_seen else thresholds.LIKELY)
