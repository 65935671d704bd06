"""Which dice do not lie flat on the floor."""

from collections.abc import Sequence
from itertools import combinations, compress
from statistics import median

import numpy as np

from zanzi.vision import crops
from zanzi.vision.candidates import Candidate
from zanzi.vision.crops import Picture
from zanzi.vision.networks import Floats, Stance, TiltNetwork
from zanzi.vision.profile import Profile

MOST_TILT = np.radians(7)
MOST_DISAGREEMENT = np.radians(5)  # between dice, when the camera is unknown
NEAR_THE_LIMIT = np.radians(3)
STEEPEST_VIEW = 0.45  # sine of the slant up to which the tilt network has been trained
PILED = 0.5
# A die on another is nearer the lens. The more its size suggests that, the less else it takes.
PILED_BY_SIZE = ((1.03, 1.1, 1.2, 1.25), (PILED, 0.1, 0.1, PILED))
LENSES = (0.6, 0.8, 1.0, 1.2, 1.5, 2.0, 4.0)  # focal lengths to try, in picture widths


class Lie:
    """How one die lies, by the mean of the looks taken."""

    def __init__(self, network: TiltNetwork, picture: Picture, die: Candidate) -> None:
        self._network, self._picture, self.spot = network, picture, die.spot
        self._from_above = bool(np.linalg.norm(die.normal) < STEEPEST_VIEW)
        rough = Stance(die.normal, die.normal_error, die.piled)
        self._take([network.look(picture, die.spot) if self._from_above else rough])

    def look_harder(self) -> None:
        if self._from_above and len(self._looks) == 1:
            more = [self._network.look(self._picture, self.spot, turns) for turns in (1, 2, 3)]
            self._take(self._looks + more)

    def _take(self, looks: list[Stance]) -> None:
        self._looks = looks
        self.normal: Floats = np.mean([look.normal for look in looks], axis=0)
        self.error = sum(look.error for look in looks) / len(looks)
        self.piled = sum(look.piled for look in looks) / len(looks)

    def top(self, ray: Floats) -> Floats:
        """The top face's normal, in the camera's axes."""
        towards_lens = np.sqrt(max(0.05, 1 - float(self.normal @ self.normal)))
        normal = np.append(self.normal, -towards_lens) @ crops.sight_axes(ray)
        return normal / float(np.linalg.norm(normal))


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
        up = np.median(normals, axis=0)
        fits.append(_angles(normals, up / np.linalg.norm(up)))
    return min(fits, key=lambda angles: float(angles.sum()))


def _excess(dice: Sequence[Lie], width: int, height: int, profile: Profile | None) -> Floats:
    if profile:
        return np.asarray(tilts(dice, width, profile) - MOST_TILT)
    errors = np.array([die.error for die in dice])
    return np.asarray(disagreements(dice, width, height) - MOST_DISAGREEMENT - 2 * errors)


def _is_piled(die: Lie, dice: Sequence[Lie], all_seen: bool) -> bool:
    others = [other.spot.span for other in dice if other is not die]
    if all_seen or len(others) < 2:
        return die.piled > PILED
    return bool(die.piled > np.interp(die.spot.span / median(others), *PILED_BY_SIZE))


def not_flat(
    dice: Sequence[Lie], width: int, height: int, profile: Profile | None, all_seen: bool
) -> set[int]:
    """Indexes of the dice that lean or are piled. With `all_seen`, none can be hiding another."""
    excesses = _excess(dice, width, height, profile)
    doubtful = [
        abs(e) < NEAR_THE_LIMIT or 0.1 < k.piled < 0.9 for k, e in zip(dice, excesses, strict=True)
    ]
    if any(doubtful):
        for die in compress(dice, doubtful):
            die.look_harder()
        excesses = _excess(dice, width, height, profile)
    found = {n for n, die in enumerate(dice) if excesses[n] > 0 or _is_piled(die, dice, all_seen)}
    for (a, one), (b, other) in combinations(enumerate(dice), 2):
        gap = one.spot.distance(other.spot) / ((one.spot.span + other.spot.span) / 2)
        # Seen at a slant, flat dice hide part of each other too.
        slant = max(float(np.linalg.norm(die.normal)) for die in (one, other))
        if gap < 0.5 * (1 - slant**2):
            found |= {a, b}
    return found
