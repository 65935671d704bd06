"""A tub for the electronics, and its lid, the deck, which carries the drive and the chamber."""

from build123d import Pos, RectangleRounded, extrude

from cad import drive, sizes
from cad.sizes import BASE_BOTTOM, DECK_BOTTOM, DECK_TOP, HALF_BASE, M2_PILOT, M3_FREE, M3_PILOT
from cad.solids import Solid, Span, about, box, prism, rod, rod_along_x, rod_along_y, rods

SKIN = 2
COUNTERBORE = 1.5  # keeps the housing's screws clear of the floor's ribs
INSIDE = HALF_BASE - SKIN
TUB_FLOOR = BASE_BOTTOM + SKIN
CORNERS = [(x * (INSIDE - 4.5), y * (INSIDE - 4.5)) for x in (-1, 1) for y in (-1, 1)]

# The Pi's power and HDMI sockets face the back. It stands high to spare the camera's ribbon.
PI_X, PI_Y, PI_Z = (-20, 65), (INSIDE - 58, INSIDE - 2), TUB_FLOOR + 22
PI_SCREWS = [(PI_X[1] - x, PI_Y[0] + y) for x in (3.5, 61.5) for y in (3.5, 52.5)]
BOARD_X, BOARD_Y, BOARD_Z = about(0, 90), (-INSIDE + 2, -INSIDE + 72), TUB_FLOOR + 6
BOARD_SCREWS = [(x, y) for x in about(0, 82) for y in about(sum(BOARD_Y) / 2, 62)]
JACK, FUSE_HOLDER = 8.2, 12.2

PANEL_SCREWS = [(x, z) for x in (-55, 55) for z in (BASE_BOTTOM + 15, BASE_BOTTOM + 55)]
PANEL_CABLES = (20, BASE_BOTTOM + 45)


def _square(half: float, z: Span) -> Solid:
    outline = RectangleRounded(2 * half, 2 * half, half - INSIDE + 6)
    return extrude(Pos(Z=z[0]) * outline, z[1] - z[0])


def tub() -> Solid:
    height = (BASE_BOTTOM, DECK_BOTTOM)
    shell = _square(HALF_BASE, height) - _square(INSIDE, (TUB_FLOOR, DECK_BOTTOM))
    back, front = (INSIDE - 1, HALF_BASE + 1), (-HALF_BASE - 1, -INSIDE + 1)
    left = front
    vents = [
        box((side * (INSIDE - 1), side * (HALF_BASE + 1)), about(y, 3), (PI_Z - 8, PI_Z + 36))
        for side in (-1, 1)
        for y in range(24, 72, 8)
    ]
    posts = [
        *rods(10, height, CORNERS),
        *rods(6, (TUB_FLOOR, PI_Z), PI_SCREWS),
        *rods(7, (TUB_FLOOR, BOARD_Z), BOARD_SCREWS),
    ]
    return (shell + posts) - [
        *rods(M3_PILOT, (DECK_BOTTOM - 10, DECK_BOTTOM), CORNERS),
        *rods(M2_PILOT, (PI_Z - 10, PI_Z), PI_SCREWS),
        *rods(M3_PILOT, (TUB_FLOOR - 1, BOARD_Z), BOARD_SCREWS),
        *vents,
        box((PI_X[1] - 48, PI_X[1] - 2), back, (PI_Z - 3, PI_Z + 10)),
        box((-70, -46), back, (DECK_BOTTOM - 8, DECK_BOTTOM)),  # a display's ribbon, or Ethernet
        rod_along_x(JACK, left, -10, BASE_BOTTOM + 30),
        rod_along_x(FUSE_HOLDER, left, -40, BASE_BOTTOM + 30),
        rod_along_y(PANEL_CABLES[0], 0, front, PANEL_CABLES[1]),
        *(rod_along_y(M3_FREE, x, front, z) for x, z in PANEL_SCREWS),
    ]


def deck() -> Solid:
    through = (DECK_BOTTOM, sizes.WALL_FOOT)
    rim = prism(HALF_BASE, (DECK_TOP, sizes.WALL_FOOT))
    return (_square(HALF_BASE, (DECK_BOTTOM, DECK_TOP)) + rim) - [
        rod(2 * sizes.WELL_RADIUS, (DECK_TOP, sizes.WALL_FOOT)),
        rod(drive.OUTER_RING, through),
        *rods(M3_FREE, through, CORNERS + sizes.POSTS + drive.HOUSING_SCREWS),
        *rods(6.5, (DECK_TOP - COUNTERBORE, DECK_TOP), drive.HOUSING_SCREWS),
        rod(M3_PILOT, through, sizes.HINGE),
        box(sizes.CABLEWAY_X, sizes.CABLEWAY_Y, through),
    ]


def pi() -> Solid:
    """The room that it takes, with a cooler and plugs on its header."""
    return box(PI_X, PI_Y, (PI_Z, PI_Z + 30))


def circuit_board() -> Solid:
    return box(BOARD_X, BOARD_Y, (BOARD_Z, BOARD_Z + 25))
