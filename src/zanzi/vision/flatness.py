"""Which dice do not lie flat on the floor."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from zanzi.vision import crops
from zanzi.vision.networks import Floats, Look
from zanzi.vision.profile import Profile

MOST_TILT = np.radians(7)
MOST_DISAGREEMENT = np.radians(13)  # between dice, when the camera is unknown
RAISED = 1.055  # a die on another is some 8% nearer the lens
LENSES = (0.6, 0.8, 1.0, 1.4, 2.0, 4.0)  # focal lengths to try, in picture widths


def _top_normal(look: Look, ray: Floats) -> Floats:
    """In the camera's axes."""
    towards_lens = np.sqrt(max(0.05, 1 - float(look.normal @ look.normal)))
    normal = np.append(look.normal, -towards_lens) @ crops.sight_axes(ray)
    return normal / float(np.linalg.norm(normal))


def _angles(normals: Floats, up: Floats) -> Floats:
    return np.asarray(np.arccos(np.clip(normals @ up, -1, 1)))


def tilts(looks: Sequence[Look], width: int, profile: Profile) -> Floats:
    normals = [_top_normal(look, profile.ray(look.spot.x, look.spot.y, width)) for look in looks]
    return _angles(np.array(normals), profile.up)


def disagreements(looks: Sequence[Look], width: int, height: int) -> Floats:
    """With no profile, level is whatever most dice agree on, through the lens that fits best."""
    fits = []
    for lens in LENSES:
        focal = lens * max(width, height)
        rays = [np.array([k.spot.x - width / 2, k.spot.y - height / 2, focal]) for k in looks]
        normals = np.array([_top_normal(k, ray) for k, ray in zip(looks, rays, strict=True)])
        up = np.median(normals, axis=0)
        fits.append(_angles(normals, up / np.linalg.norm(up)))
    return min(fits, key=lambda angles: float(angles.sum()))


def not_flat(looks: Sequence[Look], width: int, height: int, profile: Profile | None) -> set[int]:
    """Indexes of the dice that lean, or that lie on or under another."""
    if profile:
        leaning = tilts(looks, width, profile) > MOST_TILT
    else:
        errors = np.array([look.normal_error for look in looks])
        leaning = disagreements(looks, width, height) > MOST_DISAGREEMENT + 2 * errors
    found = set(np.flatnonzero(leaning).tolist())
    spans = [look.spot.span for look in looks]
    for a, b in combinations(range(len(looks)), 2):
        gap = looks[a].spot.distance(looks[b].spot) / ((spans[a] + spans[b]) / 2)
        # Seen at a slant, flat dice hide part of each other too.
        slant = max(float(np.linalg.norm(looks[n].normal)) for n in (a, b))
        if gap < 0.54 * (1 - slant**2):
            found |= {a, b}
        larger, smaller = (a, b) if spans[a] > spans[b] else (b, a)
        # A tower's dice are a matching set, so there size means height.
        usual = np.median(spans[:larger] + spans[larger + 1 :])
        if profile and gap < 0.9 and spans[larger] > RAISED * max(usual, spans[smaller]):
            found.add(larger)
    return found
