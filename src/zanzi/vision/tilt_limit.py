"""The level rule for a picture with a profile: how far from level a die may seem to lie.

The limit lies between two bounds, set by what can hold a die up. A bump tilts a cube by 7° under
its edge and by 14° under its middle, and the wall or another die holds it at a steeper angle.
Between the two, the limit is in proportion to the error of the measurement, which is larger for
real dice and lenses than for rendered ones.
"""

import math
from collections.abc import Sequence
from statistics import median

from zanzi.vision import crops
from zanzi.vision.calibration.profile import Profile
from zanzi.vision.crops import Floats
from zanzi.vision.flatness import Pose
from zanzi.vision.thresholds import CLEAN_ERROR, HIGHEST_LIMIT, HIGHEST_ROUGH_LIMIT, LOWEST_LIMIT


def judge_leans(profile: Profile, dice: Sequence[Pose], width: int, height: int) -> list[float]:
    return [math.hypot(*tilt_of(die, profile, width)) - limit_of(die, dice) for die in dice]


def tilt_of(die: Pose, profile: Profile, width: int) -> Floats:
    """How its top face is turned from level, in degrees (right, down)."""
    axes = crops.sight_axes(profile.ray(die.spot.x, die.spot.y, width))
    return _as_degrees(die.normal) - _as_degrees((axes @ profile.up)[:2])


def limit_of(die: Pose, throw: Sequence[Pose]) -> float:
    """The median keeps a cocked die, which is itself hard to measure, from raising its limit."""
    error = math.degrees(median(each.error for each in throw))
    highest = HIGHEST_ROUGH_LIMIT if die.is_rough else HIGHEST_LIMIT
    return min(LOWEST_LIMIT * max(error / CLEAN_ERROR[die.kind], 1), highest)


def _as_degrees(normal: Floats) -> Floats:
    """From a normal's (right, down) across the line of sight to its angle in that direction."""
    sine = math.hypot(*normal)
    return normal * (math.degrees(math.asin(min(sine, 1))) / sine) if sine else normal
