"""The control panel: a sloping desk on the front of the tub, below the door's swing."""

from build123d import Pos, Rot

from cad import base
from cad.sizes import BASE_BOTTOM, HALF_BASE, M3_PILOT
from cad.solids import Solid, about, box, rod, rod_along_y

WIDTH, DEPTH, SKIN, BACK = 130, 56, 2.4, 6
SLOPE = 20  # degrees
BUTTON_HOLE, KNOB_HOLE = 24.3, 7.3
BUTTON_X, KNOB_X = 22, -32
FACE = Pos(0, -HALF_BASE - DEPTH / 2 - 2, BASE_BOTTOM + 64) * Rot(X=SLOPE)


def panel() -> Solid:
    def under_face(by: float) -> Solid:
        return FACE * box(about(0, 300), about(0, 300), (-200, -by))

    height, front = (BASE_BOTTOM, 0), -HALF_BASE - DEPTH
    outer = box(about(0, WIDTH), (front, -HALF_BASE), height) & under_face(0)
    inner = box(about(0, WIDTH - 2 * SKIN), (front + SKIN, -HALF_BASE - BACK), height)
    back = (-HALF_BASE - BACK - 1, -HALF_BASE)
    return outer - [
        inner & under_face(SKIN),
        FACE * rod(BUTTON_HOLE, (-5, 1), (BUTTON_X, 0)),
        FACE * rod(KNOB_HOLE, (-5, 1), (KNOB_X, 0)),
        rod_along_y(base.PANEL_CABLES[0], 0, back, base.PANEL_CABLES[1]),
        *(rod_along_y(M3_PILOT, x, back, z) for x, z in base.PANEL_SCREWS),
    ]


def button() -> Solid:
    at = (BUTTON_X, 0)
    return FACE * (rod(24, (-32, 0), at) + rod(33, (0, 5), at) + rod(26, (5, 10), at))


def knob() -> Solid:
    at = (KNOB_X, 0)
    body = box(about(KNOB_X, 13), about(0, 15), (-SKIN - 10, -SKIN))
    return FACE * (body + rod(7, (-SKIN, 3), at) + rod(18, (3, 19), at))
