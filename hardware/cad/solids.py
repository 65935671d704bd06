"""Plain solids, given by their extents."""

from collections.abc import Iterable
from typing import Any

from build123d import Box, Cylinder, Plane, Polygon, Pos, RegularPolygon, Rot, extrude

from zanzi import dimensions

Solid = Any  # build123d is not installed where types are checked
Span = tuple[float, float]
Point = tuple[float, float]


def about(middle: float, width: float) -> Span:
    return middle - width / 2, middle + width / 2


def box(x: Span, y: Span, z: Span) -> Solid:
    spans = (x, y, z)
    return Pos(*(sum(span) / 2 for span in spans)) * Box(*(abs(b - a) for a, b in spans))


def rod(diameter: float, z: Span, at: Point = (0, 0)) -> Solid:
    return Pos(*at, sum(z) / 2) * Cylinder(diameter / 2, abs(z[1] - z[0]))


def rods(diameter: float, z: Span, places: Iterable[Point]) -> list[Solid]:
    return [rod(diameter, z, at) for at in places]


def rod_along_x(diameter: float, x: Span, y: float, z: float) -> Solid:
    return Pos(0, y, z) * Rot(Y=90) * rod(diameter, x)


def rod_along_y(diameter: float, x: float, y: Span, z: float) -> Solid:
    return Pos(x, 0, z) * Rot(X=-90) * rod(diameter, y)


def prism(apothem: float, z: Span, sides: int = dimensions.WALL_SIDES) -> Solid:
    """With a flat side facing +x."""
    outline = RegularPolygon(apothem, sides, major_radius=False, rotation=180 / sides)
    return extrude(Pos(Z=z[0]) * outline, z[1] - z[0])


def slab(corners: Iterable[Point], y: Span) -> Solid:
    """`corners` are x and z."""
    outline = Pos(Y=y[0]) * (Plane.XZ * Polygon(*corners, align=None))
    return extrude(outline, y[1] - y[0], dir=(0, 1, 0))


def pilots(diameter: float, z: Span, places: Iterable[Point], depth: float = 12) -> list[Solid]:
    """A blind hole in each end of each post."""
    places = list(places)
    return rods(diameter, (z[0], z[0] + depth), places) + rods(
        diameter, (z[1] - depth, z[1]), places
    )
