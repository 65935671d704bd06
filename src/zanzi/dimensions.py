"""The machine's dimensions, in metres: one source for the twin and the default calibration."""

WALL_SIDES = 8
WALL_ACROSS_FLATS = 0.140
WALL_HEIGHT = 0.090

BUMP_HEIGHT = 0.002
BUMP_CURVATURE_RADIUS = 0.006
BUMPS = ((0.058, 0.0), (-0.035, 0.0))  # on the floor, from its axis

FLOOR_FULL_RPM = 750.0  # at 100% duty

CAMERA_HEIGHT = 0.220
FRAME_WIDTH, FRAME_HEIGHT = 1280, 960  # pixels
FOCAL_LENGTH = 1300.0  # pixels, in a frame of that size

D6_EDGE = 0.016
D10_RADIUS = 0.011

MOST_DICE = 6
