"""What several parts must agree on. Whatever the twin knows comes from `zanzi.dimensions`."""

import math

from zanzi import dimensions

MM = 1000

# Tune these to your printer, with the gauge.
BEARING_FIT = 0.1  # added to the housing's bore
HUB_FIT = 0.0  # added to the hub's diameter
HEX_FIT = 0.1  # added across the flats of the hub's socket
M3_PILOT, M3_FREE, M2_PILOT = 2.6, 3.4, 1.7  # screws cut their own thread in a pilot hole

BED = 220

APOTHEM = dimensions.WALL_ACROSS_FLATS / 2 * MM
HALF_SIDE = APOTHEM * math.tan(math.pi / dimensions.WALL_SIDES)
WALL = 3
OUTSIDE = APOTHEM + WALL
WALL_FOOT = 1  # the gap in which the floor's rim turns
WALL_TOP = dimensions.WALL_HEIGHT * MM
CEILING = dimensions.CEILING_HEIGHT * MM
PUPIL = dimensions.CAMERA_HEIGHT * MM

FLOOR_RADIUS = math.hypot(APOTHEM, HALF_SIDE) + 1.2  # under the wall even at its corners
FLOOR_THICKNESS = 2.2
WELL_RADIUS = FLOOR_RADIUS + 1.5
DECK_TOP, DECK_BOTTOM = -8, -12
HALF_BASE = OUTSIDE + 17
BASE_BOTTOM = -100

# The chamber's right side is a duct, between two jambs, for the switches and the mast's cables.
JAMB = 7
DUCT_OUTSIDE = OUTSIDE + 14
CABLEWAY_X, CABLEWAY_Y = (OUTSIDE + 7, DUCT_OUTSIDE - 0.5), (0, HALF_SIDE - JAMB)

HINGE = (-OUTSIDE - 5, -HALF_SIDE - 4.5)
# Screws enter each post from under the deck, and from above the lantern's flange.
JAMB_POSTS = [(OUTSIDE + 7, side * (HALF_SIDE - JAMB / 2)) for side in (-1, 1)]
ROUND_POSTS = [
    (HALF_SIDE + 2.6, OUTSIDE + 3.2),
    (-HALF_SIDE - 2.6, OUTSIDE + 3.2),
    (-OUTSIDE - 3.2, HALF_SIDE + 2.6),
    (-OUTSIDE - 4.5, -HALF_SIDE + 5.5),
]
POSTS = JAMB_POSTS + ROUND_POSTS
