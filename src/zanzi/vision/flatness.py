"""Which dice do not lie flat on the floor."""

import math
from collections.abc import Sequence
from itertools import combinations, compress
from statistics import fmean, median

import numpy as np

from zanzi.vision import crops
from zanzi.vision.candidates import Candidate
from zanzi.vision.networks import Floats, Spot, Stance, UprightLook
from zanzi.vision.profile import Profile

MOST_TILT = np.radians(7)
MOST_DISAGREEMENT = np.radians(5)  # between dice, when the camera is unknown
MOST_ERROR = np.radians(4)  # that excuses more of it: a die in a hand is hard to measure too
NEAR_THE_LIMIT = np.radians(3)
PILED = 0.5
# A die on another is nearer the lens. The more its size suggests that, the less else it takes.
PILED_BY_SIZE = ((0.85, 0.95, 1.05, 1.1, 1.2, 1.25), (0.9, PILED, PILED, 0.1, 0.1, PILED))
PILE_REACH = 0.8  # in spans: the farthest that a die is seen from one that it lies on
LENSES = (0.6, 0.8, 1.0, 1.2, 1.5, 2.0, 4.0)  # focal lengths to try, in picture widths


class Lie:
    """How one die lies, by the mean of the looks taken."""

    def __init__(self, die: Candidate) -> None:
        self._die, self.spot = die, die.spot
        self.normal: Floats = die.normal
        self.error: float = die.normal_error
        self.piled: float = die.piled
        self._take()

    def look_harder(self) -> None:
        if self._die.overhead:
            self._die.overhead.look_harder(self._die.kind)
            self._take()

    def _take(self) -> None:
        if overhead := self._die.overhead:
            looks: list[Stance | UprightLook] = [*overhead.stances]
            looks += overhead.upright(self._die.kind)
            weights = np.array([look.error for look in looks]) ** -2
            self.normal = weights @ np.array([look.normal for look in looks]) / weights.sum()
            self.error = float(weights.mean() ** -0.5)
            self.piled = fmean(look.piled for look in overhead.stances)

    def top(self, ray: Floats) -> Floats:
        """The top face's normal, in the camera's axes."""
        right, down = self.normal.tolist()
        ahead = -math.sqrt(max(0.05, 1 - right**2 - down**2))
        normal = np.array([right, down, ahead]) / math.hypot(right, down, ahead)
        return np.asarray(normal @ crops.sight_axes(ray))


def _angles(normals: Floats, up: Floats) -> Floats:
    return np.asarray(np.arccos(np.clip(normals @ up, -1, 1)))


def tilts(dice: Sequence[Lie], width: int, profile: Profile) -> Floats:
    normals = [die.top(profile.ray(die.spot.x, die.spot.y, width)) for die in dice]
    return _angles(np.array(normals), profile.up)


def disagreements(dice: Sequence[Lie], width: int, height: int) -> Floats:
    """With no profile, level is whatever most dice agree on, through the lens that fits best."""
    fits = []
    for lens in LENSES:
        focal = lens * max(width, height)
        rays = [np.array([k.spot.x - width / 2, k.spot.y - height / 2, focal]) for k in dice]
        normals = np.array([die.top(ray) for die, ray in zip(dice, rays, strict=True)])
        up = np.array([median(axis) for axis in normals.T.tolist()])
        fits.append(_angles(normals, up / np.linalg.norm(up)))
    return min(fits, key=lambda angles: float(angles.sum()))


def _excess(dice: Sequence[Lie], width: int, height: int, profile: Profile | None) -> Floats:
    if profile:
        return np.asarray(tilts(dice, width, profile) - MOST_TILT)
    errors = np.minimum([die.error for die in dice], MOST_ERROR)
    return np.asarray(disagreements(dice, width, height) - MOST_DISAGREEMENT - 2 * errors)


def _gap(one: Spot, other: Spot) -> float:
    return one.distance(other) / ((one.span + other.span) / 2)


def _is_piled(die: Lie, dice: Sequence[Lie], all_seen: bool) -> bool:
    others = [other.spot for other in dice if other is not die]
    if die.piled > PILED and any(_gap(die.spot, other) < PILE_REACH for other in others):
        return True
    if all_seen:
        return False
    if len(others) < 2:
        return die.piled > PILED
    size = die.spot.span / median(other.span for other in others)
    return bool(die.piled > np.interp(size, *PILED_BY_SIZE))


def not_flat(
    dice: Sequence[Lie], width: int, height: int, profile: Profile | None, all_seen: bool
) -> set[int]:
    """Indexes of the dice that lean or are piled. With `all_seen`, none can be hiding another."""
    excesses = _excess(dice, width, height, profile)
    doubtful = [e > -NEAR_THE_LIMIT or k.piled > 0.1 for k, e in zip(dice, excesses, strict=True)]
    if any(doubtful):
        for die in compress(dice, doubtful):
            die.look_harder()
        excesses = _excess(dice, width, height, profile)
    found = {n for n, die in enumerate(dice) if excesses[n] > 0 or _is_piled(die, dice, all_seen)}
    for (a, one), (b, other) in combinations(enumerate(dice), 2):
        # Seen at a slant, flat dice hide part of each other too.
        slant = max(math.hypot(*die.normal) for die in (one, other))
        if _gap(one.spot, other.spot) < 0.5 * (1 - slant**2):
            found |= {a, b}
    return found
