"""The mast: LEDs in a shade shine through the white lantern, under a black roof with the camera.

Light from the sides, because a level face mirrors the ceiling straight into the lens.
"""

import math

from cad import sizes
from cad.sizes import APOTHEM, CEILING, M2_PILOT, M3_FREE, M3_PILOT, PUPIL, WALL_TOP
from cad.solids import Solid, Span, about, box, pilots, prism, rod, rods

DIFFUSER = 1.6
FLANGE, ROOF = (WALL_TOP, WALL_TOP + 3), (CEILING, CEILING + 3)
SHADE_HEIGHT = (FLANGE[1], CEILING)
SHADE_INSIDE = APOTHEM + 24  # LEDs blend once they stand further off than they stand apart
SHADE_OUTSIDE = SHADE_INSIDE + 1.6
STRIP_HEIGHT = about(sum(SHADE_HEIGHT) / 2, 8)
# None at the front, where the door sweeps under the flange.
EARS = [
    ((SHADE_INSIDE + 4.5) * math.cos(angle), (SHADE_INSIDE + 4.5) * math.sin(angle))
    for angle in map(math.radians, (-12, 90, 192))
]

# Raspberry Pi's camera boards: the lens is between two of the holes, and the ribbon leaves by +y.
CAMERA_BOARD = PUPIL + 7
CAMERA_SCREWS = [(x, y) for x in (-10.5, 10.5) for y in (0, -12.5)]
LENS_HOLE = 17
CAP_X, CAP_Y, CAP_TOP = (-24, sizes.DUCT_OUTSIDE + 2), (-20, 34), CAMERA_BOARD + 10
CAP_SCREWS = [(CAP_X[0] + 5, CAP_Y[1] - 5), (CAP_X[1] - 5, CAP_Y[0] + 5)]


def _disc(z: Span) -> Solid:
    return rod(2 * SHADE_OUTSIDE, z) + rods(9, z, EARS)


def _plate(z: Span) -> Solid:
    return _disc(z) - [*rods(M3_FREE, z, EARS), box(sizes.CABLEWAY_X, sizes.CABLEWAY_Y, z)]


def lantern() -> Solid:
    height = (WALL_TOP, CEILING + 1)
    return (_plate(FLANGE) + prism(APOTHEM + DIFFUSER, height)) - [
        prism(APOTHEM, height),
        *rods(M3_FREE, FLANGE, sizes.POSTS),
        rod(M3_PILOT, FLANGE, sizes.HINGE),
    ]


def shade() -> Solid:
    holes = [rod(2 * SHADE_INSIDE, SHADE_HEIGHT), *pilots(M3_PILOT, SHADE_HEIGHT, EARS)]
    return _disc(SHADE_HEIGHT) - holes


def roof() -> Solid:
    depth = (CEILING, CEILING + 1.4)
    groove = prism(APOTHEM + DIFFUSER + 0.3, depth) - prism(APOTHEM - 0.3, depth)
    collar = rod(LENS_HOLE + 3, (CEILING, CAMERA_BOARD - 3))  # against stray light, and dice
    body = _plate(ROOF)
    body += [
        collar,
        *rods(4.6, (CEILING, CAMERA_BOARD), CAMERA_SCREWS),
        *rods(6, (CEILING, CAP_TOP - 1.6), CAP_SCREWS),
    ]
    return body - [
        groove,
        rod(LENS_HOLE, (CEILING, CAMERA_BOARD)),
        *rods(M2_PILOT, (CAMERA_BOARD - 10, CAMERA_BOARD), CAMERA_SCREWS),
        *rods(M3_PILOT, (CAP_TOP - 12, CAP_TOP), CAP_SCREWS),
    ]


def cap() -> Solid:
    x, y = ((low + 1.6, high - 1.6) for low, high in (CAP_X, CAP_Y))
    return box(CAP_X, CAP_Y, (ROOF[1], CAP_TOP)) - [
        box(x, y, (ROOF[1], CAP_TOP - 1.6)),
        *rods(M3_FREE, (ROOF[1], CAP_TOP), CAP_SCREWS),
    ]


def camera() -> Solid:
    board = box(about(0, 25), (-14.5, 9.5), (CAMERA_BOARD, CAMERA_BOARD + 4))
    return board + box(about(0, 10.8), about(0, 10.8), (PUPIL, CAMERA_BOARD))


def strip() -> Solid:
    return rod(2 * SHADE_INSIDE, STRIP_HEIGHT) - rod(2 * SHADE_INSIDE - 4, STRIP_HEIGHT)
