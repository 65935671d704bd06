"""On rendered frames. `benchmarks/reader.py` measures real photographs."""

from dataclasses import replace
from itertools import combinations_with_replacement

import cv2
import numpy as np
import pytest
from PIL import Image

from tests.support.scenes import die, row
from training import hands, optics
from zanzi.sim import chamber, marks
from zanzi.sim.render import Lighting, draw_dice
from zanzi.vision import files
from zanzi.vision.calibration.profile import AS_DESIGNED
from zanzi.vision.reader import Reader


@pytest.fixture(scope="module")
def reader():
    return Reader(AS_DESIGNED)


def said(reading):
    return reading.values if reading.status == "ok" else reading.status


@pytest.mark.parametrize("profile", [AS_DESIGNED, None], ids=["calibrated", "uncalibrated"])
@pytest.mark.parametrize(
    ("kind", "values"),
    [("d6", (6, 1, 5, 2, 4, 3)), ("d10", (10, 9, 6, 1, 7)), ("d10", (2, 3, 8, 4, 5))],
)
def test_every_face_with_its_place(profile, kind, values):
    dice = row(values, kind)
    reading = Reader(profile).read(chamber.photograph(dice))
    assert reading.status == "ok"
    assert [(each.value, each.kind) for each in reading.dice] == [(v, kind) for v in values]
    for seen, placed in zip(reading.dice, dice, strict=True):
        assert np.hypot(*(chamber.OVERHEAD.project(placed.position) - (seen.x, seen.y))) < 10


@pytest.mark.parametrize(("a", "b"), list(combinations_with_replacement(range(1, 7), 2)))
def test_two_dice_edge_to_edge(reader, a, b):
    frame = chamber.photograph([die(a, 10, 20), die(b, 26.1, 20)])
    assert said(reader.read(frame)) == (a, b)
    assert said(reader.read(frame, "d6", 1)) == "wrong_count"


def test_five_dice_in_a_clump(reader):
    places = {2: (0, 0), 3: (16.1, 0), 6: (-16.1, 0), 1: (4, 16.1), 4: (20.1, 16.1)}
    frame = chamber.photograph([die(value, *place) for value, place in places.items()])
    assert said(reader.read(frame)) == (1, 2, 3, 4, 6)


@pytest.mark.parametrize("value", [1, 7, 3, 8, 6, 9])
def test_numerals_that_look_alike_at_every_turn(reader, value):
    places = [(0, 0), (38, 38), (-38, 38), (38, -38), (-38, -38), (55, 0)]
    answers = []
    for start in range(0, 60, 10):
        dice = [die(value, *at, "d10", spin=start + 60 * n) for n, at in enumerate(places)]
        answers.append(said(reader.read(chamber.photograph(dice))))
    assert answers == [(value,) * 6] * 6


def test_a_six_that_blurs_is_a_six_or_a_doubt(reader):
    frame = chamber.photograph([die(6, 20, 10, spin=15)])
    answers = [said(reader.read(cv2.GaussianBlur(frame, (0, 0), s))) for s in range(1, 30)]
    assert {answer for answer in answers if isinstance(answer, tuple)} == {(6,)}


@pytest.mark.parametrize("value", range(1, 7))
def test_a_highlight_on_any_pip_changes_no_number(reader, value):
    frame = chamber.photograph([die(value)])
    for x, y in marks.pip_layout(value) * 0.008:
        centre = chamber.OVERHEAD.project(np.array([x, y, 0.016])).round().astype(int)
        shining = cv2.circle(frame.copy(), centre + 2, 4, (255, 255, 255), -1, cv2.LINE_AA)
        assert said(reader.read(shining)) in ((value,), "unsure")


@pytest.mark.parametrize("kind", ["d6", "d10"])
@pytest.mark.parametrize("lean", range(0, 360, 45))
def test_a_leaning_die_is_named(reader, kind, lean):
    dice = [die(3, -30, 0, kind), die(5, 45, 10, kind, spin=lean * 2.3, tilt=14, lean=lean)]
    reading = reader.read(chamber.photograph(dice))
    assert (reading.status, [each.flat for each in reading.dice]) == ("cocked", [True, False])


@pytest.mark.parametrize("body", [(0.6, 0.4, 0.3), (0.55, 0.75, 0.35), (0.2, 0.2, 0.2)])
def test_a_cube_by_the_wall_with_its_sides_in_shadow_is_flat(reader, body):
    ink = (0.05,) * 3 if max(body) > 0.5 else (0.95,) * 3
    hard = Lighting((0.35, 0.1, 0.93), ambient=0.2, direct=0.88, shadow=0.6)
    for start in range(0, 60, 15):
        turns = np.radians(start + np.arange(6) * 60)
        dice = [
            die(n + 1, 58 * np.cos(turn), 58 * np.sin(turn), spin=start + 25 * n)
            for n, turn in enumerate(turns)
        ]
        dice = [replace(k, finish=replace(k.finish, body=body, ink_colour=ink)) for k in dice]
        frame = chamber.photograph([])
        draw_dice(frame, dice, chamber.OVERHEAD, hard)
        assert said(reader.read(cv2.GaussianBlur(frame, (0, 0), 1), "d6", 6)) == (1, 2, 3, 4, 5, 6)


@pytest.mark.parametrize("offset", [0, 3, 6, 8])
def test_a_stack_is_refused(reader, offset):
    dice = [die(3, -30), die(5, 20), die(2, 20 + offset, spin=20, lift=16)]
    assert reader.read(chamber.photograph(dice), "d6", 3).status != "ok"


@pytest.mark.parametrize(("kind", "count"), [("d6", 2), ("d6", 4), ("d10", 3)])
def test_other_dice_than_those_expected(reader, kind, count):
    reading = reader.read(chamber.photograph(row([4, 2, 1])), kind, count)
    assert (reading.status, reading.values) == ("wrong_count", (1, 2, 4))
    assert reading.reason


@pytest.mark.parametrize("offset", [6, 9])
def test_a_stack_is_refused_even_with_no_count_and_no_profile(offset):
    dice = [die(3, -30), die(5, 20), die(2, 20, offset, spin=35, lift=16)]
    assert Reader().read(chamber.photograph(dice)).status in ("cocked", "unsure")


def test_dice_in_motion_are_refused(reader):
    empty, frame = chamber.photograph([]), chamber.photograph(row([4, 2, 1]))
    moving = optics.streaked(np.random.default_rng(1), empty, frame, 25)
    assert reader.read(moving).reason == "A die is blurred."


def test_a_hand_is_named(reader):
    statuses = []
    for seed in range(8):
        frame = chamber.photograph(row([4, 2, 1]))
        square = frame[:, 160:-160].copy()
        hands.reach_in(np.random.default_rng(seed), square, 90)
        frame[:, 160:-160] = square
        statuses.append(reader.read(frame).status)
    assert statuses == ["obstructed"] * 8


def test_dice_and_a_table_of_the_colour_of_skin_are_no_hand():
    frame = np.full(chamber.FRAME, (110, 140, 190), np.uint8)
    dice = [die(value, 17 * n - 30, 4 * n) for n, value in enumerate((1, 2, 4, 6))]
    wooden = [replace(k, finish=replace(k.finish, body=(0.6, 0.7, 0.9))) for k in dice]
    draw_dice(frame, wooden, chamber.OVERHEAD, Lighting())
    assert said(Reader().read(frame)) == (1, 2, 4, 6)


def test_a_lone_die_on_its_edge_is_mostly_refused_even_with_no_profile():
    readings = [Reader().read(chamber.photograph([die(n + 1, tilt=45)])) for n in range(6)]
    assert [reading.status for reading in readings].count("ok") <= 2


def test_a_coin_with_a_numeral_is_not_a_die(reader):
    frame = chamber.photograph(row([4, 2, 1], "d10"))
    cv2.circle(frame, (900, 480), 60, (90, 170, 200), -1, cv2.LINE_AA)
    cv2.circle(frame, (900, 480), 52, (60, 120, 150), 2, cv2.LINE_AA)
    cv2.putText(frame, "5", (878, 502), cv2.FONT_HERSHEY_SIMPLEX, 2, (50, 100, 130), 4)
    assert said(reader.read(frame)) == (1, 2, 4)


@pytest.mark.parametrize(
    ("mode", "size", "name"),
    [("L", (1280, 960), "a.png"), ("CMYK", (640, 480), "a.jpg"), ("RGB", (4000, 3000), "dés.jpg")],
)
def test_a_photograph_as_people_have_it_reads_like_the_plain_one(
    reader, tmp_path, mode, size, name
):
    plain = Image.fromarray(chamber.photograph(row([6, 2, 5]))[..., ::-1])
    plain.resize(size).convert(mode).save(tmp_path / name)
    assert said(reader.read(files.load(tmp_path / name))) == (2, 5, 6)


def test_an_empty_chamber(reader):
    assert reader.read(chamber.photograph([])).status == "empty"


def test_a_profile_for_another_camera_is_an_error(reader):
    assert reader.read(np.zeros((720, 1280, 3), np.uint8)).status == "error"


@pytest.mark.parametrize("shape", [(1, 1), (3, 2000), (2000, 3), (300, 300)])
def test_noise_of_any_shape_is_not_a_throw(shape):
    noise = np.random.default_rng(0).integers(0, 255, (*shape, 3), np.uint8)
    assert Reader().read(noise).status != "ok"


@pytest.mark.parametrize("kind", ["d6", "d10"])
def test_a_quick_second_check_notices_a_changed_face_or_a_missing_die(reader, kind):
    dice = reader.read(frame := chamber.photograph(row([4, 2, 1], kind))).dice
    assert len(dice) == 3 and reader.sees_again(frame, dice)
    assert not reader.sees_again(chamber.photograph(row([4, 2, 3], kind)), dice)
    assert not reader.sees_again(chamber.photograph([]), dice)
