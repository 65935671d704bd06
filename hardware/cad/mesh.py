import numpy as np
from numpy.typing import NDArray

from cad.solids import Solid

Floats = NDArray[np.float64]


def triangles(solid: Solid) -> Floats:
    """Three corners to a row, anticlockwise from outside."""
    vertices, faces = solid.tessellate(0.1, 0.25)
    return np.asarray(np.array([tuple(vertex) for vertex in vertices])[np.array(faces)])


def areas(mesh: Floats) -> Floats:
    """As vectors, along each triangle's normal."""
    return np.asarray(np.cross(mesh[:, 1] - mesh[:, 0], mesh[:, 2] - mesh[:, 0]) / 2)
