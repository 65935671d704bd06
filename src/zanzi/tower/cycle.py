"""One attempt at a throw: check, shake, wait for stillness, read."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from zanzi.dice import DiceSet, Die, Reading
from zanzi.text import Text
from zanzi.tower import stillness
from zanzi.tower.faults import DoorOpen, Jammed, NotReady, TowerFault
from zanzi.tower.rig import Arrangement, Rig
from zanzi.vision.crops import Picture
from zanzi.vision.profile import Locks, Profile
from zanzi.vision.reader import Reader
from zanzi.vision.teaching import Taught

ANNOUNCE_SECONDS = 1.0
WRONG_DICE = Text(
    "This throw needs {} in the tower; the camera sees {}.",
    "Ce lancer demande {} dans la tour ; la caméra voit {}.",
)


@dataclass(frozen=True)
class Need:
    """`dice` will count. The tower may hold more unless `exact`; `usual` is the game's own set."""

    dice: DiceSet
    usual: DiceSet | None = None
    exact: bool = False
    unchecked: bool = False

    def met_by(self, held: DiceSet) -> bool:
        if self.unchecked:
            return held.count > 0
        spare = held.count - self.dice.count
        return held.kind == self.dice.kind and (spare == 0 if self.exact else spare >= 0)


@dataclass(frozen=True)
class Sight:
    reading: Reading
    picture: Picture


def those_that_count(dice: tuple[Die, ...], count: int) -> list[int]:
    """Indexes of the leftmost dice in the picture: a rule that no face can sway."""
    return sorted(range(len(dice)), key=lambda n: (dice[n].x, dice[n].y))[:count]


def _as_set(reading: Reading, otherwise: DiceSet) -> DiceSet:
    kinds = [die.kind for die in reading.dice]
    return DiceSet(len(kinds), max(kinds, key=kinds.count) if kinds else otherwise.kind)


class Cycle:
    """For one thread at a time."""

    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        # Photographs come from unknown cameras, hold any dice, and may repeat.
        self._is_slide_show = rig.mode == "photos"
        self._calibrating = False
        self.know(None, None)
        dice = rig.settings.dice
        self.holds = DiceSet(0 if self._is_slide_show else dice.count, dice.kind)
        self.counted = False  # by the camera, since the door was last open
        self._door_was_opened = False

    def know(self, calibrated: Profile | None, taught: Taught | None) -> None:
        profile = calibrated or self.rig.settings.camera.profile
        self._reader, self._locks = (
            Reader(None if self._is_slide_show else profile, taught),
            profile.locks,
        )
        self.rig.camera.hold(self._locks)

    def settle_camera(self) -> Locks:
        self._arrange("flat")
        return self.rig.camera.settle()

    def posed(self, arrangement: Arrangement, still: bool = True) -> Picture:
        """A frame for calibration. The door may be open."""
        self._arrange(arrangement)
        frames = self.rig.camera.frames()
        return next(stillness.still_frames(frames, self.rig.clock) if still else frames)

    def sees_dice(self, frame: Picture) -> bool:
        return bool(Reader().read(frame).dice)  # not through a profile that is being replaced

    def _arrange(self, arrangement: Arrangement | None) -> None:
        self._calibrating, self.counted = arrangement is not None, False
        if self.rig.arrange:
            self.rig.arrange(arrangement)

    def begin(self) -> None:
        """From now on, any opening of the door is an interruption."""
        if self._calibrating:
            self._arrange(None)
            self.rig.camera.hold(self._locks)
        self._door_was_opened = False
        self._check_door()

    def door_opened(self) -> None:
        """From any thread."""
        self._door_was_opened, self.counted = True, False
        self.rig.shaker.stop(DoorOpen())

    def look(self) -> Reading:
        """What lies in the chamber now, with no shake."""
        self._check_door()
        self.counted = True
        try:
            frame = next(stillness.still_frames(self.rig.camera.frames(), self.rig.clock))
            reading = self._read(frame)
        except BaseException:
            self.counted = False
            raise
        self.holds = _as_set(reading, self.holds)
        return reading

    def prepare(self, need: Need) -> Picture:
        """Check the door and the dice. Returns a thumbnail of the chamber before the shake."""
        self._check_door()
        if not self._is_slide_show:
            wanted = need.dice if need.exact else need.usual or need.dice
            if (
                self.rig.load
                and self.holds != wanted
                and (need.usual or not need.met_by(self.holds))
            ):
                self.rig.load(wanted)
                self.holds, self.counted = wanted, True
            if not self.counted or not need.met_by(self.holds):
                self.look()
            if not need.met_by(self.holds):
                raise NotReady(WRONG_DICE.of(need.dice, self.holds))
        return stillness.thumbnail(next(self.rig.camera.frames()))

    def shake(self, when_tumbled: Callable[[], None]) -> None:
        self.rig.shaker.shake(when_tumbled)

    def read(self, need: Need, shaken: DiceSet, before: Picture) -> Sight:
        """Read the `shaken` dice once they lie still. Two frames must agree."""
        self._check_door()
        if self._is_slide_show:
            return self._read_slide(need)
        frames = stillness.still_frames(self.rig.camera.frames(), self.rig.clock)
        frame = next(frames)
        if stillness.changed_pixels(before, stillness.thumbnail(frame)) < stillness.THROWN_PIXELS:
            raise Jammed(
                "The dice did not move.",
                "Check that the floor turns, and the motor's wires and supply. Then press again.",
            )
        reading = self._read(frame, shaken)
        if reading.status == "ok":
            first, frame = reading, next(frames)
            reading = self._read(frame, shaken)
            if reading.status == "ok" and reading.values != first.values:
                reading = replace(reading, status="unsure", reason="Two frames disagree.")
        self._check_door()
        if reading.status == "empty":
            raise TowerFault(
                "The camera sees no dice after the shake.",
                "Check the light and the lens, then press to read again.",
            )
        self.holds = shaken
        return Sight(reading, frame)

    def _read_slide(self, need: Need) -> Sight:
        frame = next(self.rig.camera.frames())
        reading = self._reader.read(frame, need.dice.kind)
        self.holds = _as_set(reading, self.holds)
        if reading.status == "ok" and not need.met_by(self.holds):
            reason = f"The photograph shows {self.holds}; the throw needs {need.dice}."
            reading = replace(reading, status="wrong_count", reason=reason)
        return Sight(reading, frame)

    def _read(self, frame: Picture, expected: DiceSet | None = None) -> Reading:
        reading = (
            self._reader.read(frame, expected.kind, expected.count)
            if expected
            else self._reader.read(frame)
        )
        if reading.status == "error":
            raise TowerFault(
                reading.reason or "The picture cannot be read.",
                "Check the camera's mount and its settings, or calibrate it again.",
            )
        return reading

    def let_players_see(self) -> None:
        self.rig.clock.sleep(ANNOUNCE_SECONDS)

    def _check_door(self) -> None:
        if self._door_was_opened or not self.rig.controls.door.is_closed:
            raise DoorOpen
