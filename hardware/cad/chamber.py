"""Five fixed sides and a door of three, with windows where the camera does not look."""

import math

import optics
from build123d import Rot

from cad import sizes
from cad.sizes import (
    APOTHEM,
    DUCT_OUTSIDE,
    HALF_SIDE,
    HINGE,
    JAMB,
    M2_PILOT,
    M3_FREE,
    M3_PILOT,
    MM,
    OUTSIDE,
    WALL_FOOT,
    WALL_TOP,
)
from cad.solids import (
    Point,
    Solid,
    Span,
    about,
    box,
    pilots,
    prism,
    rod,
    rod_along_x,
    rod_along_y,
    rods,
    slab,
)

HEIGHT = (WALL_FOOT, WALL_TOP)
DOOR_HEIGHT = (WALL_FOOT + 0.5, WALL_TOP - 0.5)  # it turns on a washer
SEAM = 0.4
DOOR_EDGE = -HALF_SIDE - SEAM
FAR = 200

DOOR_WINDOWS, BACK_WINDOW = (-45, 0, 45), 180  # degrees from the front
WINDOW_WIDTH, WINDOW_TOP = 2 * HALF_SIDE - 12, WALL_TOP - 7
SILL_MARGIN = 4  # for a camera that sits a little askew
PANE_WIDTH, PANE_HEIGHT, PANE_THICKNESS = WINDOW_WIDTH + 6, WALL_TOP - 37, 1
PANE_FOOT = DOOR_HEIGHT[1] - PANE_HEIGHT

MAGNET, MAGNET_DEPTH, MAGNET_HEIGHTS = 6.2, 3.1, (24, WALL_TOP - 24)
SWITCH_SEAT, SWITCH_THICKNESS = OUTSIDE + 3, 6.4
SWITCH_Y, SWITCH_HEIGHTS, SWITCH_PITCH = -HALF_SIDE + 19.5, (36, 64), 9.5
# Two screws in the door reach through the jamb to the levers' ends, and adjust their travel.
PLUNGER_X = SWITCH_SEAT + SWITCH_THICKNESS / 2
PLUNGER_HEIGHTS = [z + 8 for z in SWITCH_HEIGHTS]
COVER = (DUCT_OUTSIDE, DUCT_OUTSIDE + 2)
COVER_SCREWS = [(y, z) for _, y in sizes.JAMB_POSTS for z in (32, WALL_TOP - 32)]


def _sill(heading: float, along: float) -> float:
    """A pane that the camera could see would mirror the dice."""
    cos, sin = math.cos(math.radians(heading)), math.sin(math.radians(heading))
    x, y = along * cos + APOTHEM * sin, along * sin - APOTHEM * cos
    return optics.highest_in_view(x / MM, y / MM) * MM + SILL_MARGIN


def _window(heading: float) -> list[Point]:
    half = WINDOW_WIDTH / 2
    near = -math.copysign(half, heading)  # the edge where the sill is lowest
    low, slope = _sill(heading, near), (_sill(heading, 0) - _sill(heading, near)) / -near
    if abs(slope) > 0.1:
        return [(near, low), (near + (WINDOW_TOP - low) / slope, WINDOW_TOP), (near, WINDOW_TOP)]
    side = [(half, low), (half, WINDOW_TOP - 8), (half - 8, WINDOW_TOP)]
    return side + [(-x, z) for x, z in reversed(side)]


def _glazed(wall: Solid, heading: float, height: Span) -> Solid:
    """The pane slides down a slot, and the lantern keeps it in."""
    frame = box(about(0, PANE_WIDTH + 5), (-OUTSIDE - 2.8, -OUTSIDE + 1), height)
    depth = (-OUTSIDE - PANE_THICKNESS - 0.3, -OUTSIDE)
    slot = box(about(0, PANE_WIDTH + 1), depth, (PANE_FOOT, WALL_TOP))
    opening = slab(_window(heading), (-OUTSIDE - 4, -APOTHEM + 1))
    turn = Rot(Z=heading)
    return wall + turn * frame - [turn * slot, turn * opening]


def _sides(y: Span, height: Span) -> Solid:
    return (prism(OUTSIDE, height) - prism(APOTHEM, height)) & box((-FAR, FAR), y, height)


def _magnet_pockets(face: float, inwards: int) -> list[Solid]:
    depth = (face, face + inwards * MAGNET_DEPTH)
    return [rod_along_y(MAGNET, PLUNGER_X, depth, z) for z in MAGNET_HEIGHTS]


def wall() -> Solid:
    body = _sides((-HALF_SIDE, FAR), HEIGHT)
    body += [
        *rods(10, HEIGHT, sizes.ROUND_POSTS),
        *(box((OUTSIDE - 1, DUCT_OUTSIDE), about(y, JAMB), HEIGHT) for _, y in sizes.JAMB_POSTS),
        box((OUTSIDE - 1, SWITCH_SEAT), (-HALF_SIDE, SWITCH_Y + 4), HEIGHT),
    ]
    switch_screws = [z for middle in SWITCH_HEIGHTS for z in about(middle, SWITCH_PITCH)]
    return _glazed(body, BACK_WINDOW, HEIGHT) - [
        *pilots(M3_PILOT, HEIGHT, sizes.POSTS),
        *_magnet_pockets(-HALF_SIDE, 1),
        *(rod_along_y(5, PLUNGER_X, (-FAR, -HALF_SIDE + JAMB), z) for z in PLUNGER_HEIGHTS),
        *(rod_along_x(M2_PILOT, (APOTHEM + 1, SWITCH_SEAT), SWITCH_Y, z) for z in switch_screws),
        *(rod_along_x(M3_PILOT, (OUTSIDE + 3, FAR), y, z) for y, z in COVER_SCREWS),
    ]


def door() -> Solid:
    stile = (DOOR_EDGE - 7, DOOR_EDGE)
    body = _sides((-FAR, DOOR_EDGE), DOOR_HEIGHT)
    body += [
        rod(8, DOOR_HEIGHT, HINGE),
        box((HINGE[0], -APOTHEM + 3), about(HINGE[1], 6), DOOR_HEIGHT),
        box((APOTHEM - 3, DUCT_OUTSIDE), stile, DOOR_HEIGHT),
        box((DUCT_OUTSIDE - 3, DUCT_OUTSIDE), (stile[0] - 12, stile[0]), DOOR_HEIGHT),  # the grip
    ]
    for heading in DOOR_WINDOWS:
        body = _glazed(body, heading, DOOR_HEIGHT)
    return body - [
        prism(APOTHEM, HEIGHT),
        *pilots(M3_FREE, DOOR_HEIGHT, [HINGE]),
        *_magnet_pockets(DOOR_EDGE, -1),
        *(rod_along_y(M3_PILOT, PLUNGER_X, stile, z) for z in PLUNGER_HEIGHTS),
    ]


def cover() -> Solid:
    plate = box(COVER, (-HALF_SIDE, HALF_SIDE), DOOR_HEIGHT)
    return plate - [rod_along_x(M3_FREE, COVER, y, z) for y, z in COVER_SCREWS]


def pane(heading: float) -> Solid:
    depth = (-OUTSIDE - PANE_THICKNESS, -OUTSIDE)
    return Rot(Z=heading) * box(about(0, PANE_WIDTH), depth, (PANE_FOOT, DOOR_HEIGHT[1]))


def switches() -> list[Solid]:
    """With their terminals, but not their levers."""
    across, along = (SWITCH_SEAT, SWITCH_SEAT + SWITCH_THICKNESS), (SWITCH_Y - 7.3, SWITCH_Y + 7)
    return [box(across, along, about(z, 20)) for z in SWITCH_HEIGHTS]
