"""The level rule for a picture with no profile: level is whatever the dice agree on."""

import math
from collections.abc import Sequence

import numpy as np

from zanzi.vision import crops, thresholds
from zanzi.vision.crops import Floats
from zanzi.vision.flatness import Pose
from zanzi.vision.thresholds import ODD

LENSES = (0.6, 0.8, 1.0, 1.2, 1.5, 2.0, 4.0)  # focal lengths to try, in picture widths


def judge_leans(dice: Sequence[Pose], width: int, height: int) -> list[float]:
    errors = np.minimum([die.error for die in dice], math.radians(thresholds.MOST_ERROR))
    focals = np.multiply(LENSES, max(width, height))
    normals = [[top_normal(die, width, height, focal) for die in dice] for focal in focals]
    odd = oddness(np.array(normals), errors)
    excess = np.degrees((odd - ODD) * errors)
    if len(dice) > 1:
        cubes = [die.kind == "d6" for die in dice]
        leans = np.degrees(odd * standard_errors(errors))
        excess[cubes] = np.minimum(excess, leans - thresholds.LEAST_LEAN)[cubes]
    return list(excess)


def top_normal(die: Pose, width: int, height: int, focal: float) -> Floats:
    """The top face's normal, in the axes of a camera with that focal length."""
    right, down = die.normal.tolist()
    ahead = -math.sqrt(max(0.05, 1 - right**2 - down**2))
    normal = np.array([right, down, ahead]) / math.hypot(right, down, ahead)
    ray = np.array([die.spot.x - width / 2, die.spot.y - height / 2, focal])
    return np.asarray(normal @ crops.sight_axes(ray))


def oddness(normals: Floats, errors: Floats) -> Floats:
    """How far each die is from the others' level, in standard errors, through the best lens.

    `normals` is (lens, die, axis). Of two dice that disagree, both are odd.
    """
    weights, result = errors**-2, np.zeros(len(errors))
    level = np.arange(len(errors))
    while len(level) > 1:
        result[level] = _gains(normals[:, level], weights[level])
        if len(level) == 2 or result[level].max() <= ODD:
            break
        level = np.delete(level, result[level].argmax())  # it made the others look odd too
    return result


def standard_errors(errors: Floats) -> Floats:
    """The standard error of the angle between each of several dice and the others' level."""
    weights = errors**-2
    return np.asarray(np.sqrt(errors**2 + 1 / (weights.sum() - weights)))


def _gains(normals: Floats, weights: Floats) -> Floats:
    """The root of what leaving out each die takes off the weighted sum of squared angles."""
    pulls = normals * weights[:, None]
    together = pulls.sum(1, keepdims=True)
    with_it = np.linalg.norm(together, axis=2).max()
    without = np.linalg.norm(together - pulls, axis=2).max(0)
    return np.asarray(np.sqrt(2 * np.maximum(weights + without - with_it, 0)))
