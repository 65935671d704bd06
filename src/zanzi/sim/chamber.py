"""What the tower's camera sees: the chamber from above, and the dice in it."""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from zanzi import dimensions
from zanzi.dice import Kind
from zanzi.sim import marks, shapes
from zanzi.sim.render import (
    LOOKING_DOWN,
    Finish,
    Lighting,
    Picture,
    PlacedDie,
    Viewpoint,
    draw_dice,
)

FRAME = (dimensions.FRAME_HEIGHT, dimensions.FRAME_WIDTH, 3)
OVERHEAD = Viewpoint(
    position=np.array([0, 0, dimensions.CAMERA_HEIGHT]),
    rotation=LOOKING_DOWN,
    focal=dimensions.FOCAL_LENGTH,
    centre=((FRAME[1] - 1) / 2, (FRAME[0] - 1) / 2),
)


@cache
def standard_die(kind: Kind) -> tuple[shapes.Solid, Finish]:
    solid = shapes.standard(kind)
    if kind == "d6":
        return solid, Finish(marks.standard_pips(solid.values), corner=0.88, soft_edge=0.06)
    return solid, Finish(marks.standard_numerals(solid.values), corner=0.97, soft_edge=0.02)


def draw_chamber(picture: Picture, view: Viewpoint, floor_angle: float) -> None:
    def fill(points: shapes.Floats, colour: tuple[float, ...]) -> None:
        outline = (view.project(points) * 16).astype(np.int32)
        cv2.fillConvexPoly(picture, outline, colour, cv2.LINE_AA, 4)

    def ring(radius: float, angles: shapes.Floats) -> shapes.Floats:
        return np.asarray(np.column_stack([np.cos(angles), np.sin(angles), 0 * angles]) * radius)

    sides = dimensions.WALL_SIDES
    angles = (np.arange(sides + 1) + 0.5) * 2 * np.pi / sides
    foot = ring(dimensions.WALL_ACROSS_FLATS / 2 / np.cos(np.pi / sides), angles)
    brim = foot + np.array([0, 0, dimensions.WALL_HEIGHT])
    picture[:] = 22
    for side in range(sides):
        grey = 74 + 16 * np.cos(angles[side] + 2)
        fill(np.array([foot[side], foot[side + 1], brim[side + 1], brim[side]]), (grey,) * 3)
    fill(foot, (42, 50, 26))
    rise, curve = dimensions.BUMP_HEIGHT, dimensions.BUMP_CURVATURE_RADIUS
    dome = ring(np.sqrt(rise * (2 * curve - rise)), np.linspace(0, 2 * np.pi, 24))
    for x, y in dimensions.BUMPS:
        centre = shapes.turn_z(floor_angle) @ (x, y, 0)
        fill(centre + dome, (38, 45, 23))
        fill(centre + dome * 0.6, (48, 57, 31))


def photograph(
    dice: Sequence[PlacedDie], floor_angle: float = 0.0, view: Viewpoint = OVERHEAD
) -> Picture:
    """A frame before the sensor adds its noise."""
    picture = np.empty(FRAME, np.uint8)
    draw_chamber(picture, view, floor_angle)
    draw_dice(picture, dice, view, Lighting())
    return np.asarray(cv2.GaussianBlur(picture, (3, 3), 0.8), np.uint8)
