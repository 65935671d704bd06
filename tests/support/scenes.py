"""Dice set down by hand in the rendered chamber."""

import numpy as np

from zanzi.sim import chamber
from zanzi.sim.render import PlacedDie


def die(value, x=0.0, y=0.0, kind="d6", spin=0.0, tilt=0.0, lean=0.0, lift=0.0):
    """Lengths in millimetres from the floor's centre, angles in degrees."""
    solid, finish = chamber.standard_die(kind)
    rotation = solid.lying_on(solid.values.index(value), *np.radians([spin, tilt, lean]))
    position = np.array([x / 1000, y / 1000, solid.resting_height(rotation) + lift / 1000])
    return PlacedDie(solid, finish, position, rotation)


def row(values, kind="d6", seed=0, cocked=False):
    """From left to right. If `cocked`, the first die leans."""
    rng = np.random.default_rng(seed)
    return [
        die(
            value,
            x=19 * (n - (len(values) - 1) / 2),
            y=(-1) ** n * rng.uniform(11, 30),
            kind=kind,
            spin=rng.uniform(0, 360),
            tilt=22 if cocked and n == 0 else 0,
        )
        for n, value in enumerate(values)
    ]
