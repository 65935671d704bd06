"""Which dice stand out from the others, when nothing else says where level is."""

import numpy as np
import pytest

from tests.support.scenes import die
from zanzi.sim import chamber
from zanzi.vision.level import ODD, oddness
from zanzi.vision.reader import Reader


def odd_ones(*lenses, error=2):
    """Each lens gives the degrees by which the dice lean, all the same way."""
    leans = np.radians(lenses)
    normals = np.stack([np.sin(leans), 0 * leans, -np.cos(leans)], axis=2)
    errors = np.radians(np.broadcast_to(error, leans.shape[1]))
    return np.flatnonzero(oddness(normals, errors) > ODD).tolist()


@pytest.mark.parametrize(
    ("leans", "odd"),
    [
        ([30], []),
        ([20, 21, 19], []),
        ([0, 4], []),
        ([0, 12], [0, 1]),
        ([0, 40, 1], [1]),
        ([-15, 0, 1, 0, 30], [0, 4]),
    ],
)
def test_only_the_dice_that_differ_are_odd(leans, odd):
    assert odd_ones(leans) == odd


def test_a_die_that_is_hard_to_measure_may_differ_more():
    assert odd_ones([0, 0, 10], error=[2, 2, 2]) == [2]
    assert odd_ones([0, 0, 10], error=[2, 2, 4]) == []


def test_one_lens_through_which_all_agree_is_enough():
    assert odd_ones([-15, 0, 15]) != []
    assert odd_ones([-15, 0, 15], [-1, 0, 1]) == []


def test_dice_that_differ_only_by_their_errors_are_seldom_odd():
    throws = np.random.default_rng(1).normal(0, 2, (500, 6))
    assert sum(bool(odd_ones(leans)) for leans in throws) <= 10


@pytest.mark.parametrize("lean", [90, 270])
def test_one_of_only_two_dice_is_found_cocked_with_no_profile(lean):
    """Across the line between them: along it, another lens would explain the lean."""
    dice = [die(3, 0, -20), die(5, 0, 20, spin=20, tilt=15, lean=lean)]
    assert Reader().read(chamber.photograph(dice)).status == "cocked"
