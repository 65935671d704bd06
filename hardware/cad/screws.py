"""The M3 screws, so that the tests see each hole line up and each head stay out of the way."""

from collections.abc import Sequence
from typing import NamedTuple

from build123d import Compound, Plane

from cad import base, chamber, drive, mast, sizes
from cad.sizes import DECK_BOTTOM, DECK_TOP
from cad.solids import Point, Solid, rod

Vector = tuple[float, float, float]
UP, DOWN = (0, 0, 1), (0, 0, -1)


class Screw(NamedTuple):
    length: int
    seat: Vector  # under its head
    direction: Vector

    @property
    def solid(self) -> Solid:
        core = rod(sizes.M3_PILOT - 0.1, (0, self.length))
        return Plane(self.seat, z_dir=self.direction).location * (core + rod(5.6, (-2.5, 0)))


def _upright(length: int, places: Sequence[Point], z: float, direction: Vector) -> list[Screw]:
    return [Screw(length, (x, y, z), direction) for x, y in places]


SCREWS = [
    *_upright(10, drive.HOUSING_SCREWS, DECK_TOP - base.COUNTERBORE, DOWN),
    *_upright(10, base.CORNERS, DECK_TOP, DOWN),
    *_upright(20, [*sizes.POSTS, sizes.HINGE], DECK_BOTTOM, UP),
    *_upright(10, [*sizes.POSTS, sizes.HINGE], mast.FLANGE[1], DOWN),
    *_upright(10, mast.EARS, mast.FLANGE[0], UP),
    *_upright(10, mast.EARS, mast.ROOF[1], DOWN),
    *_upright(10, mast.CAP_SCREWS, mast.CAP_TOP, DOWN),
    *(Screw(10, (chamber.COVER[1], y, z), (-1, 0, 0)) for y, z in chamber.COVER_SCREWS),
    *(Screw(10, (x, -base.INSIDE, z), (0, -1, 0)) for x, z in base.PANEL_SCREWS),
]
PLUNGERS = [
    Screw(20, (chamber.PLUNGER_X, chamber.DOOR_EDGE - 8, z), (0, 1, 0))
    for z in chamber.PLUNGER_HEIGHTS
]


def together(screws: list[Screw]) -> Solid:
    return Compound([screw.solid for screw in screws])
