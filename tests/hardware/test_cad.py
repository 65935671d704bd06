# ruff: noqa: E402
import math
from itertools import combinations

import numpy as np
import pytest

from tests.hardware.needs import need

need("build123d")

import export
import optics
import sizing
from build123d import Pos, Rectangle, Vertex, import_step, loft
from cad import chamber, drive, mast, mesh, sizes, tower
from cad.sizes import MM
from cad.solids import about, box, prism, rod
from scipy import ndimage

from zanzi import dimensions
from zanzi.sim import shapes

PLA = 1240  # kilograms to the cubic metre
TOUCHING = 0.01  # cubic millimetres
FINGER = 5  # millimetres: thinner than a small child's, and than any die


def overlap(a, b):
    one, other = (solid.bounding_box(optimal=False) for solid in (a, b))
    spans = zip(one.min, one.max, other.min, other.max, strict=True)
    if any(min(high, top) - max(low, foot) < 1e-3 for low, high, foot, top in spans):
        return 0
    common = a & b
    return common.volume if common else 0


def struck_by(solid, parts):
    return [part.name for part in parts if overlap(solid, part.solid) > TOUCHING]


def moving(*motions):
    return [part for part in tower.parts() if part.moves_with in motions]


@pytest.fixture(scope="module")
def printed():
    return tower.to_print()


def test_each_printed_part_is_one_valid_solid_that_fits_the_bed(printed):
    assert {"tub", "floor", "wall", "door", "lantern", "panel"} <= set(printed)
    for name, solid in printed.items():
        assert solid.is_valid and len(solid.solids()) == 1, name
        assert max(solid.bounding_box().size) <= 220 - 10, name  # with a brim


def test_each_part_stands_on_the_bed_with_little_overhang(printed):
    for name, solid in printed.items():
        triangles = mesh.triangles(solid)
        areas = mesh.areas(triangles)
        size = np.linalg.norm(areas, axis=1)
        facing_down, on_bed = areas[:, 2] < -0.72 * size, triangles[:, :, 2].max(axis=1) < 0.01
        assert size[on_bed].sum() > 50, name
        # What is left is bridges: lintels, the tops of holes, and the roof's groove.
        assert size[facing_down & ~on_bed].sum() < 0.02 * size.sum(), name


def test_no_two_parts_overlap():
    assert struck_by(rod(1, (-60, -50)), tower.parts()) == ["motor"]  # even one inside another
    pairs = combinations(tower.parts(), 2)
    assert [(a.name, b.name) for a, b in pairs if overlap(a.solid, b.solid) > TOUCHING] == []


def test_all_that_the_floor_sweeps_is_clear():
    margin, well = 0.8, sizes.DECK_TOP + 1.4
    rim = rod(2 * (sizes.FLOOR_RADIUS + margin), (-sizes.FLOOR_THICKNESS - margin, margin))
    under = rod(2 * sizes.FLOOR_RADIUS, (well, 0))
    reach = max(math.hypot(*at) for at in drive.BUMPS) + drive.BUMP_DIAMETER / 2
    bumps = rod(2 * (reach + margin), (0, drive.RISE + margin))
    shaft = [
        rod(drive.INNER_RING, (sizes.DECK_BOTTOM, 0)),
        rod(drive.BEARING_BORE + sizes.HUB_FIT, drive.BEARINGS),
        rod(drive.HEX + 8, (drive.COUPLER[0], drive.BEARINGS[0])),  # with its grub screws
    ]
    swept = rim + under + bumps + shaft
    for part in moving("floor"):
        assert overlap(part.solid, swept) == pytest.approx(part.solid.volume), part.name
    assert struck_by(swept, moving("fixed", "door")) == ["motor"]  # its shaft, in the coupler


def test_the_floor_reaches_under_the_wall_and_no_die_can_follow():
    corner = dimensions.WALL_ACROSS_FLATS / 2 / math.cos(math.pi / dimensions.WALL_SIDES) * MM
    floor = tower.named("floor").solid.bounding_box()
    assert corner + 1 < floor.max.X
    for name in ("wall", "door"):
        assert 0.8 <= tower.named(name).solid.bounding_box().min.Z - floor.max.Z <= 1.6


@pytest.mark.parametrize("degrees", [2, 20, 100])
def test_the_door_swings_clear(degrees):
    for part in moving("door"):
        assert struck_by(part.moved(door=degrees), moving("fixed", "floor")) == [], part.name


def test_the_open_door_lets_in_a_hand_and_the_calibration_card():
    hand = box(about(0, 110), (-200, 0), (5, 100))
    assert all(overlap(hand, part.moved(door=100)) < TOUCHING for part in tower.parts())
    assert overlap(hand, tower.named("door").solid) > 1000


def escapes(parts):
    """Whether a ball as thick as a finger can leave the chamber, by a grid of one millimetre."""
    low, shape = np.array([-110, -110, -14]), (220, 220, 260)
    filled, rng = np.zeros(shape, bool), np.random.default_rng(0)
    for part in parts:
        triangles = mesh.triangles(part.solid)
        dots = np.ceil(2 * np.linalg.norm(mesh.areas(triangles), axis=1)).astype(int)
        weights = rng.dirichlet((1, 1, 1), dots.sum())
        points = np.einsum("nc,ncx->nx", weights, np.repeat(triangles, dots, axis=0))
        cells = np.rint(points - low).astype(int)
        filled[tuple(cells[((cells >= 0) & (cells < shape)).all(axis=1)].T)] = True
    offsets = np.indices((FINGER,) * 3).reshape(3, -1).T - FINGER // 2
    blocked = np.zeros(shape, bool)
    for offset in offsets[np.linalg.norm(offsets, axis=1) < FINGER / 2]:
        blocked |= np.roll(filled, offset, (0, 1, 2))
    spaces, _ = ndimage.label(~blocked)
    inside = spaces[tuple(np.array([0, 0, 50]) - low)]
    assert inside
    x, y, z = np.transpose(np.argwhere(spaces == inside) + low)
    return bool(np.hypot(x, y).max() > sizes.FLOOR_RADIUS or z.min() < 0 or z.max() > sizes.PUPIL)


def test_no_finger_or_die_can_pass_the_shut_chamber():
    around = [part for part in tower.parts() if part.solid.bounding_box().max.Z > -5]
    assert not escapes(around)
    assert escapes([part for part in around if part.name != "camera"])


def test_the_twin_and_the_cad_have_the_same_chamber():
    apothem, ceiling = dimensions.WALL_ACROSS_FLATS / 2 * MM, dimensions.CEILING_HEIGHT * MM
    assert struck_by(prism(apothem, (0, ceiling)), tower.parts()) == ["bump", "bump"]
    larger = prism(apothem + 0.1, (5, ceiling + 0.1))
    assert struck_by(larger, tower.parts()) == ["wall", "door", "lantern", "roof"]
    bumps = [part.solid.bounding_box() for part in tower.parts() if part.name == "bump"]
    tops = [(bump.center().X, bump.center().Y, bump.max.Z) for bump in bumps]
    as_simulated = [(x, y, dimensions.BUMP_HEIGHT) for x, y in dimensions.BUMPS]
    assert np.allclose(tops, np.multiply(as_simulated, MM), atol=0.01)


def test_the_motor_is_sized_for_this_floor():
    floor = tower.named("floor").solid
    inertia = floor.matrix_of_inertia[2][2] * PLA / MM**5
    assert inertia == pytest.approx(sizing.FLOOR_INERTIA, rel=0.03)


def test_no_die_can_rest_on_a_sill():
    assert shapes.trapezohedron().inradius * MM > 1.5 * (sizes.WALL + 0.3)


def test_nothing_stands_between_the_camera_and_the_dice():
    top = prism(sizes.APOTHEM, (0, 2 * dimensions.D6_EDGE * MM)).faces().sort_by()[-1]
    sight = loft([top, Vertex(0, 0, sizes.PUPIL)])
    assert struck_by(sight, tower.parts()) == []


def test_the_camera_sees_no_pane_no_light_and_no_room():
    scale = sizes.PUPIL / optics.FOCAL_PIXELS
    frame = Rectangle(dimensions.FRAME_WIDTH * scale, dimensions.FRAME_HEIGHT * scale)
    view = loft([frame.face(), Vertex(0, 0, sizes.PUPIL)])
    height = (chamber.DOOR_HEIGHT[0], sizes.CEILING)
    seen = view & (prism(sizes.APOTHEM + 0.5, height) - prism(sizes.APOTHEM, height))
    not_wall = seen - [tower.named("wall").solid, tower.named("door").solid]
    assert seen.volume > 10_000
    assert all(sliver.bounding_box().size.Y < 1.5 for sliver in not_wall.solids())  # the seams
    assert overlap(view, tower.named("roof").solid) == 0


def test_the_screws_in_the_door_press_the_levers_and_leave_them_before_a_finger_fits():
    operates_at, releases_at = 8.8, 11  # from the holes of a 20 mm hinge-lever switch

    def reach(degrees):
        return chamber.SWITCH_Y - tower.named("plungers").moved(door=degrees).bounding_box().max.Y

    assert reach(0) < operates_at - 0.5
    lever = chamber.PLUNGER_X - sizes.HINGE[0]
    assert reach(math.degrees(FINGER / lever)) > releases_at


def test_the_leds_stand_far_enough_from_the_diffuser_to_blend():
    assert tower.named("LED strip").solid.distance_to(tower.named("lantern").solid) > 1000 / 120


def test_the_cables_have_a_way_from_the_tub_to_the_cap():
    x, y = (sum(span) / 2 for span in (sizes.CABLEWAY_X, sizes.CABLEWAY_Y))
    cables = Pos(x, y) * box(about(0, 5), about(0, 18), (sizes.DECK_BOTTOM - 20, mast.ROOF[1] + 5))
    assert struck_by(cables, tower.parts()) == []


def test_one_command_writes_every_part(printed, tmp_path):
    export.export(tmp_path)
    expected = {f"{name}.{ending}" for name in printed for ending in ("stl", "step")}
    assert {file.name for file in tmp_path.iterdir()} == {*expected, "tower.step"}
    assert import_step(tmp_path / "door.step").volume == pytest.approx(printed["door"].volume)
    for name in printed:
        record = np.dtype([("normal", "3f4"), ("corners", "(3,3)f4"), ("spare", "u2")])
        corners = np.fromfile(tmp_path / f"{name}.stl", record, offset=84)["corners"].astype(float)
        assert np.linalg.det(corners).sum() / 6 == pytest.approx(printed[name].volume, rel=0.01)
