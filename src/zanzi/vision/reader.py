"""Finds the dice in a picture, reads each one several ways, and says whether all agree."""

import threading
import time
from dataclasses import dataclass, replace

import numpy as np

from zanzi.dice import Die, Kind, Reading, Status
from zanzi.vision import crops, flatness, pips
from zanzi.vision.crops import Picture
from zanzi.vision.networks import FaceNetwork, Finder, Look, Spot, apart
from zanzi.vision.profile import Profile

SURE = 0.9
PLAINLY_FOUND = 0.55  # the finder's score from which it takes more than one voice to dismiss a spot
OVERHEAD = 0.36  # sine of the slant up to which a crop has no up, and may be turned


@dataclass(frozen=True)
class _Candidate:
    look: Look  # the mean of the looks taken
    kind: Kind
    value: int
    agreed: bool

    @property
    def confidence(self) -> float:
        return float(self.look.odds[crops.CLASSES.index((self.kind, self.value))])

    @property
    def is_die(self) -> bool:
        return bool(self.look.odds[crops.NOT_A_DIE] < 0.5)


class Reader:
    def __init__(self, profile: Profile | None = None) -> None:
        self._profile = profile
        self._finder = Finder()
        self._faces = FaceNetwork()
        self._lock = threading.Lock()  # a cv2.dnn network serves one caller at a time

    def read(self, picture: Picture, kind: Kind | None = None, count: int | None = None) -> Reading:
        """`picture` is blue, green, red. `kind` and `count` are what should be there."""
        started = time.perf_counter()
        with self._lock:
            reading = self._read(picture, kind, count)
        return replace(reading, ms=round((time.perf_counter() - started) * 1000, 1))

    def _read(self, picture: Picture, kind: Kind | None, count: int | None) -> Reading:
        height, width = picture.shape[:2]
        if self._profile and not self._profile.fits(width, height):
            expected = f"{self._profile.width}×{self._profile.height}"
            return Reading(
                "error", reason=f"The picture is {width}×{height}; the profile is for {expected}."
            )
        candidates = [self._examine(picture, spot) for spot in self._finder.find(picture)]
        found = [each for each in candidates if each.is_die]
        found = [found[n] for n in apart([each.look.spot for each in found], 0.25)]
        found.sort(key=lambda each: (each.look.spot.x, each.look.spot.y))
        doubted = any(_may_be_missed_die(each, found) for each in candidates if not each.is_die)
        if not found:
            return Reading("unsure" if doubted else "empty", reason="No die can be made out.")
        cocked = flatness.not_flat([each.look for each in found], width, height, self._profile)
        dice = tuple(_die(each, flat=n not in cocked) for n, each in enumerate(found))
        miscounted = count not in (None, len(dice))
        stranger = any(kind not in (None, die.kind) for die in dice)
        cut = any(_is_cut(each.look.spot, width, height) for each in found)
        objections: list[tuple[bool, Status, str]] = [
            (bool(cocked), "cocked", "A die is not lying flat."),
            (miscounted, "wrong_count", f"Expected {count} dice, found {len(dice)}."),
            (not all(map(_is_sure, found)), "unsure", "A face cannot be read for sure."),
            (stranger, "wrong_count", f"A die is not a {kind}."),
            (cut, "unsure", "A die is partly out of the picture."),
            (doubted and count is None, "unsure", "Something may or may not be a die."),
        ]
        for holds, status, reason in objections:
            if holds:
                return Reading(status, dice, reason)
        return Reading("ok", dice)

    def _examine(self, picture: Picture, spot: Spot) -> _Candidate:
        """A first look centres the die; two more, cut differently, must agree."""
        first = self._faces.look(picture, spot)
        looks = [first]
        if first.odds[crops.NOT_A_DIE] < 0.99:
            turns = 2 if np.linalg.norm(first.normal) < OVERHEAD else 0
            looks = [
                self._faces.look(picture, first.spot),
                self._faces.look(picture, first.spot, turns, zoom=1.04),
            ]
        x, y, span = np.mean([(k.spot.x, k.spot.y, k.spot.span) for k in looks], axis=0).tolist()
        mean = replace(
            looks[0],
            spot=Spot(x, y, span, spot.score),
            odds=np.mean([look.odds for look in looks], axis=0),
            normal=np.mean([look.normal for look in looks], axis=0),
        )
        best = int(mean.odds[: crops.NOT_A_DIE].argmax())
        kind, value = crops.CLASSES[best]
        agreed = all(look.odds.argmax() == best for look in looks)
        if kind == "d6":
            counts = {pips.count(look.pip_map) for look in looks}
            agreed = agreed and counts - {None} == {value}
        return _Candidate(mean, kind, value, agreed)


def _is_sure(candidate: _Candidate) -> bool:
    return candidate.agreed and candidate.confidence >= SURE


def _is_cut(spot: Spot, width: int, height: int) -> bool:
    """A pip beyond the edge would turn one face into another."""
    return min(spot.x, spot.y, width - spot.x, height - spot.y) < 0.25 * spot.span


def _may_be_missed_die(dismissed: _Candidate, found: list[_Candidate]) -> bool:
    spot = dismissed.look.spot
    if any(spot.distance(each.look.spot) < 0.4 * each.look.spot.span for each in found):
        return False
    return spot.score > PLAINLY_FOUND or bool(dismissed.look.odds[crops.NOT_A_DIE] < 0.8)


def _die(candidate: _Candidate, flat: bool) -> Die:
    spot = candidate.look.spot
    confidence = candidate.confidence if candidate.agreed else min(candidate.confidence, 0.5)
    size = round(spot.span / crops.SPAN_PER_WIDTH[candidate.kind])
    return Die(
        candidate.value,
        candidate.kind,
        round(spot.x),
        round(spot.y),
        size,
        round(confidence, 3),
        flat,
    )
