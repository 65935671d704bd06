"""Which dice are called cocked, on rendered frames."""

import cv2
import numpy as np
import pytest

from tests.support.scenes import die
from zanzi.sim import chamber
from zanzi.sim.render import Lighting, draw_dice
from zanzi.vision.calibration.profile import AS_DESIGNED
from zanzi.vision.reader import Reader

READER = Reader(AS_DESIGNED)


def with_one_tipped(kind, tilt, rng):
    """The tipped die is the last from the left."""
    spin, lean = rng.uniform(0, 360, 2)
    tipped = die(5, *rng.uniform((15, -30), (45, 30)), kind, spin=spin, tilt=tilt, lean=lean)
    return chamber.photograph([die(3, -45, 0, kind), die(2, -20, 30, kind, spin=20), tipped])


def flats(frame):
    return [each.flat for each in READER.read(frame, count=3).dice]


def poorly(frame, rng):
    """Dim, soft and noisy."""
    soft = cv2.GaussianBlur(frame, (0, 0), 3) * 0.35
    return np.clip(soft + rng.normal(0, 6, frame.shape[:2])[..., None], 0, 255).astype(np.uint8)


@pytest.mark.parametrize("kind", ["d6", "d10"])
@pytest.mark.parametrize(("tilt", "is_flat"), [(0, True), (3, True), (12, False), (20, False)])
def test_in_a_clean_picture_a_die_on_a_bump_is_cocked(kind, tilt, is_flat):
    rng = np.random.default_rng(tilt)
    for _ in range(8):
        assert flats(with_one_tipped(kind, tilt, rng)) == [True, True, is_flat]


@pytest.mark.parametrize("kind", ["d6", "d10"])
@pytest.mark.parametrize(("tilt", "is_flat"), [(0, True), (20, False)])
def test_a_poor_picture_condemns_no_flat_die_and_excuses_no_steep_one(kind, tilt, is_flat):
    rng = np.random.default_rng(tilt)
    for _ in range(6):
        assert flats(poorly(with_one_tipped(kind, tilt, rng), rng)) == [True, True, is_flat]


def test_two_dice_that_lean_do_not_excuse_each_other():
    dice = [die(3, -20, tilt=13, lean=0), die(5, 20, tilt=13, lean=180)]
    assert flats(chamber.photograph(dice)) == [False, False]


@pytest.mark.parametrize("tilt", [23, 26])
def test_a_d10_that_shows_two_faces_alike_is_never_scored(tilt):
    rng = np.random.default_rng(tilt)
    for _ in range(30):
        assert READER.read(with_one_tipped("d10", tilt, rng), "d10", 3).status != "ok"


@pytest.mark.parametrize(("x", "spin", "tilt", "lean"), [(25, 0, 25, 300), (55, 90, 26, 120)])
def test_nor_is_a_lone_one_whose_first_view_seems_nearly_flat(x, spin, tilt, lean):
    frame = chamber.photograph([die(5, x, 0, "d10", spin=spin, tilt=tilt, lean=lean)])
    assert READER.read(frame, "d10", 1).status == "cocked"


@pytest.mark.parametrize("count", [3, None])
@pytest.mark.parametrize("offset", [5, 8, 11])
def test_a_die_on_another_is_refused(count, offset):
    dice = [die(3, -30), die(5, 20), die(2, 20 + offset, spin=30, lift=16)]
    assert READER.read(chamber.photograph(dice), count=count).status != "ok"


@pytest.mark.parametrize("side", [20, 45, 90, 140])
def test_dice_on_a_chequered_floor_do_not_lie_on_its_squares(side):
    rows, columns = np.indices(chamber.FRAME[:2]) // side
    floor = np.repeat(np.uint8(60 + 110 * ((rows + columns) % 2))[..., None], 3, axis=2)
    dice = [die(3, -45, 0, spin=30), die(2, -10, 30, spin=20), die(5, 30, -10, spin=65)]
    draw_dice(floor, dice, chamber.OVERHEAD, Lighting())
    reading = READER.read(floor, "d6", 3)
    assert (reading.status, reading.values) == ("ok", (2, 3, 5))
