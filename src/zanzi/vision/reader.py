"""Finds the dice in a picture, and says whether anything speaks against scoring them."""

import math
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from importlib.resources.abc import Traversable

from zanzi.dice import Die, Kind, Reading, Status
from zanzi.vision import files, flatness, thresholds, tilt_limit
from zanzi.vision.calibration.empty_chamber import EmptyChamber
from zanzi.vision.calibration.profile import Profile
from zanzi.vision.classify.die import Viewer
from zanzi.vision.crops import CLASSES, OTHER_DIE, SPAN_PER_WIDTH, Picture, Pyramid
from zanzi.vision.detect.finder import Finder
from zanzi.vision.detect.hand import HandFinder
from zanzi.vision.detect.search import Search
from zanzi.vision.networks import Aim, DieNetworks, FaceView
from zanzi.vision.runtime import SHIPPED
from zanzi.vision.spot import Spot
from zanzi.vision.teaching import learn
from zanzi.vision.uncalibrated import level


class Reader:
    """Reads throws. A profile tells it where the floor is and what is level; it can do without."""

    def __init__(
        self,
        profile: Profile | None = None,
        taught: learn.Taught | None = None,
        models: Traversable = SHIPPED,
    ) -> None:
        self._profile, self._networks = profile, DieNetworks(models)
        self._finder, self._hands = Finder(models), HandFinder(models)
        self._networks.taught, self._emblems = learn.fit(self._networks, taught or learn.NOTHING)
        empty = profile and profile.empty
        self._chamber = EmptyChamber(files.unpack(empty)) if empty else None
        self._level_rule: flatness.LevelRule = (
            partial(tilt_limit.judge_leans, profile) if profile else level.judge_leans
        )

    def read(self, picture: Picture, kind: Kind | None = None, count: int | None = None) -> Reading:
        """`picture` is blue, green, red. `kind` and `count` are what should be there."""
        started = time.perf_counter()
        reading = self._read(picture, kind, count)
        return replace(reading, ms=round((time.perf_counter() - started) * 1000, 1))

    def sees_again(self, picture: Picture, dice: Sequence[Die]) -> bool:
        """Quickly checks for the same faces in the same places. False calls for a full reading."""
        return all(
            view.probabilities[CLASSES.index((die.kind, die.value))] >= thresholds.SURE
            for die, view in zip(dice, self._views(picture, dice), strict=True)
        )

    def slants(self, picture: Picture, dice: Sequence[Die]) -> list[float]:
        """For each die, the sine of the angle at which the camera sees its top face."""
        return [math.hypot(*view.normal) for view in self._views(picture, dice)]

    def _views(self, picture: Picture, dice: Sequence[Die]) -> list[FaceView]:
        aims = [Aim(Spot(die.x, die.y, die.size * SPAN_PER_WIDTH[die.kind], 1)) for die in dice]
        return self._networks.face(Pyramid(picture), aims)

    def _is_on_the_floor(self, width: int, spot: Spot) -> bool:
        """A die that leans on the wall is seen a little beyond the floor's outline."""
        return (
            not self._profile or self._profile.beyond_floor(spot.x, spot.y, width) < spot.span / 3
        )

    def _read(self, picture: Picture, kind: Kind | None, count: int | None) -> Reading:
        height, width = picture.shape[:2]
        if self._profile and not self._profile.fits(width, height):
            expected = f"{self._profile.width}×{self._profile.height}"
            return Reading(
                "error", reason=f"The picture is {width}×{height}; the profile is for {expected}."
            )
        viewer = Viewer(Pyramid(picture), self._networks, self._emblems)
        search = Search(self._finder, viewer, count, partial(self._is_on_the_floor, width))
        found, perhaps_more = search.dice, search.perhaps_more
        cocked = flatness.find_cocked(viewer, found, self._level_rule, count == len(found))
        dice = tuple(die.as_die(flat=n not in cocked) for n, die in enumerate(found))

        spots = [die.spot for die in found]
        change = self._chamber.change(picture, spots) if self._chamber else None
        # The empty chamber is the surer check: it cannot take a wall for an arm in every throw.
        has_a_hand = not self._chamber and self._hands.sees_one(viewer.picture, spots)
        blurred = any(die.blurred > thresholds.POSSIBLE for die in found)
        miscounted = count not in (None, len(dice))
        # Dice that are all a little hard to read are how a wrong face gets through.
        sure = math.prod(die.confidence for die in found) >= thresholds.SURE
        foreign = any(die.probabilities[OTHER_DIE] > thresholds.LIKELY for die in found)
        wrong_kind = any(kind not in (None, die.kind) for die in dice)
        objections: list[tuple[bool, Status, str]] = [
            (change == "moved", "error", "The camera has moved since it was calibrated."),
            (change == "covered" or has_a_hand, "obstructed", "Something is in the way."),
            (not found, "unsure" if perhaps_more else "empty", "No die can be made out."),
            (blurred, "unsure", "A die is blurred."),
            (bool(cocked), "cocked", "A die is not lying flat."),
            (miscounted, "wrong_count", f"Expected {count} dice, found {len(dice)}."),
            (foreign, "unsure", "A die is of an unknown kind."),
            (not sure, "unsure", "A face cannot be read for sure."),
            (wrong_kind, "wrong_count", f"A die is no {kind}."),
            (any(_is_cut(spot, width, height) for spot in spots), "unsure", "A die is cut off."),
            (perhaps_more and count is None, "unsure", "Something may or may not be a die."),
        ]
        for holds, status, reason in objections:
            if holds:
                return Reading(status, dice, reason)
        return Reading("ok", dice)


def _is_cut(spot: Spot, width: int, height: int) -> bool:
    """Whether it is so near the edge that a pip may be out of view, and change the face."""
    return min(spot.x, spot.y, width - spot.x, height - spot.y) < thresholds.SAME_DIE * spot.span
