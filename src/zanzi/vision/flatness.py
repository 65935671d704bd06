"""Which dice do not lie flat on the floor."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from zanzi.vision import crops
from zanzi.vision.candidates import Candidate
from zanzi.vision.networks import Floats
from zanzi.vision.profile import Profile

MOST_TILT = np.radians(6.5)
MOST_DISAGREEMENT = np.radians(6)  # between dice, when the camera is unknown
NEAR_THE_LIMIT = np.radians(3)
PILED = 0.6
LENSES = (0.6, 0.8, 1.0, 1.2, 1.5, 2.0, 4.0)  # focal lengths to try, in picture widths


def _top_normal(die: Candidate, ray: Floats) -> Floats:
    """In the camera's axes."""
    towards_lens = np.sqrt(max(0.05, 1 - float(die.normal @ die.normal)))
    normal = np.append(die.normal, -towards_lens) @ crops.sight_axes(ray)
    return normal / float(np.linalg.norm(normal))


def _angles(normals: Floats, up: Floats) -> Floats:
    return np.asarray(np.arccos(np.clip(normals @ up, -1, 1)))


def tilts(dice: Sequence[Candidate], width: int, profile: Profile) -> Floats:
    normals = [_top_normal(die, profile.ray(die.spot.x, die.spot.y, width)) for die in dice]
    return _angles(np.array(normals), profile.up)


def disagreements(dice: Sequence[Candidate], width: int, height: int) -> Floats:
    """With no profile, level is whatever most dice agree on, through the lens that fits best."""
    fits = []
    for lens in LENSES:
        focal = lens * max(width, height)
        rays = [np.array([k.spot.x - width / 2, k.spot.y - height / 2, focal]) for k in dice]
        normals = np.array([_top_normal(k, ray) for k, ray in zip(dice, rays, strict=True)])
        up = np.median(normals, axis=0)
        fits.append(_angles(normals, up / np.linalg.norm(up)))
    return min(fits, key=lambda angles: float(angles.sum()))


def _excess(dice: Sequence[Candidate], width: int, height: int, profile: Profile | None) -> Floats:
    if profile:
        return np.asarray(tilts(dice, width, profile) - MOST_TILT)
    errors = np.array([die.normal_error for die in dice])
    return np.asarray(disagreements(dice, width, height) - MOST_DISAGREEMENT - 2 * errors)


def not_flat(
    dice: Sequence[Candidate], width: int, height: int, profile: Profile | None
) -> set[int]:
    """Indexes of the dice that lean, or that lie on or under another."""
    for die, excess in zip(dice, _excess(dice, width, height, profile), strict=True):
        if abs(excess) < NEAR_THE_LIMIT or 0.1 < die.piled < 0.9:
            die.look_harder()
    leaning = _excess(dice, width, height, profile) > 0
    found = {n for n, die in enumerate(dice) if leaning[n] or die.piled > PILED}
    for (a, one), (b, other) in combinations(enumerate(dice), 2):
        gap = one.spot.distance(other.spot) / ((one.spot.span + other.spot.span) / 2)
        # Seen at a slant, flat dice hide part of each other too.
        slant = max(float(np.linalg.norm(die.normal)) for die in (one, other))
        if gap < 0.5 * (1 - slant**2):
            found |= {a, b}
    return found
