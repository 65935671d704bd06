"""The solids: a cube, and the ten kites of a pentagonal trapezohedron."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from zanzi import dimensions
from zanzi.dice import Kind

Floats = NDArray[np.float64]

D6_VALUES = (1, 6, 2, 5, 3, 4)
D10_VALUES = (4, 6, 2, 8, 10, 3, 7, 1, 9, 5)  # five round each pole


@dataclass(frozen=True)
class Solid:
    """A convex die about its centre. Row i of the per-face arrays is the face `values[i]`."""

    kind: Kind
    vertices: Floats
    normals: Floats
    ups: Floats  # in each face's plane, towards the top of its mark
    mark_centres: Floats
    inradius: float
    values: tuple[int, ...]

    @property
    def radius(self) -> float:
        return float(np.linalg.norm(self.vertices, axis=1).max())

    def top_face(self, rotation: Floats) -> tuple[int, float]:
        """The index of the face nearest to level, and its tilt in degrees."""
        heights = (self.normals @ rotation.T)[:, 2]
        face = int(heights.argmax())
        return face, float(np.degrees(np.arccos(min(1.0, heights[face]))))

    def lying_on(self, face: int, spin: float, tilt: float = 0.0, lean: float = 0.0) -> Floats:
        """The rotation that shows `face`, turned by `spin`, tipped by `tilt` about `lean`."""
        normal, up = self.normals[face], self.ups[face]
        level = np.array([np.cross(up, normal), up, normal])
        return np.asarray(turn_z(lean) @ turn_x(tilt) @ turn_z(spin - lean) @ level)

    def resting_height(self, rotation: Floats) -> float:
        return float(-(self.vertices @ rotation.T)[:, 2].min())


def turn_x(angle: float) -> Floats:
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([[1, 0, 0], [0, cos, -sin], [0, sin, cos]])


def turn_z(angle: float) -> Floats:
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def cube(edge: float = dimensions.D6_EDGE) -> Solid:
    half = edge / 2
    corners = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)], float)
    normals = np.array([sign * axis for axis in np.eye(3) for sign in (1, -1)])
    ups = np.roll(normals, 1, axis=1)
    return Solid("d6", corners * half, normals, ups, normals * half, half, D6_VALUES)


def trapezohedron(
    radius: float = dimensions.D10_RADIUS,
    stretch: float = 1.0,
    values: tuple[int, ...] = D10_VALUES,
    mark_along: float = 0.64,
) -> Solid:
    """`stretch` is pole-to-pole over width; a mark sits `mark_along` its kite from the pole."""
    pole = radius * stretch
    step = np.pi / 5
    zigzag = pole * (1 - np.cos(step)) / (1 + np.cos(step))  # what makes each kite plane
    sides = np.repeat([1.0, -1.0], 5)
    azimuths = np.concatenate([np.arange(5) * 2 * step, np.arange(5) * 2 * step + np.pi])
    outward = np.column_stack([np.cos(azimuths), np.sin(azimuths), np.zeros(10)])
    axis = np.outer(sides, [0, 0, 1])
    poles, tips = axis * pole, outward * radius - axis * zigzag
    length = np.hypot(pole + zigzag, radius)
    return Solid(
        kind="d10",
        vertices=np.vstack([tips, poles[[0, 5]]]),
        normals=(outward * (pole + zigzag) + axis * radius) / length,
        ups=(poles - tips) / length,
        mark_centres=poles + (tips - poles) * mark_along,
        inradius=float(pole * radius / length),
        values=values,
    )


def standard(kind: Kind) -> Solid:
    return cube() if kind == "d6" else trapezohedron()
