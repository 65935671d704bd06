"""Examining one spot."""

from dataclasses import replace

import numpy as np
import pytest

from tests.support.scenes import die
from zanzi.sim import chamber
from zanzi.vision.classify.die import Viewer
from zanzi.vision.crops import NOT_A_DIE, Pyramid
from zanzi.vision.networks import DieNetworks
from zanzi.vision.spot import Spot

NETWORKS, MIDDLE = DieNetworks(), Spot(640, 480, 157, 1)


def examined(dice, spot):
    viewer = Viewer(Pyramid(chamber.photograph(dice)), NETWORKS)
    found = viewer.glance([spot])
    viewer.read(found)
    viewer.add_views(found)
    return found[0]


def test_a_spot_that_is_off_centre_is_moved_onto_its_die():
    found = examined([die(4)], replace(MIDDLE, x=670))
    assert (found.value, found.is_sure) == (4, True)
    assert found.spot.distance(MIDDLE) < 5


def test_bare_floor_is_no_die():
    assert examined([], MIDDLE).probabilities[NOT_A_DIE] > 0.5


@pytest.mark.parametrize("spin", [0, 20, 45])
def test_a_dark_cube_first_centred_on_its_top_face_is_measured_rightly(spin):
    cube = die(3, 58, 0, spin=spin)
    cube = replace(cube, finish=replace(cube.finish, body=(0.12,) * 3, ink_colour=(0.95,) * 3))
    x, y = chamber.OVERHEAD.project(cube.position * (1, 1, 2))
    normal = np.mean([view.normal for view in examined([cube], Spot(x, y, 157, 1)).tilt], axis=0)
    assert np.degrees(np.arcsin(normal)) == pytest.approx([15.3, 0], abs=2.5)
