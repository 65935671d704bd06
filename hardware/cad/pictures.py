"""Shaded and outlined views for the build guide, drawn without a graphics card."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from cad import mesh, tower
from cad.mesh import Floats
from cad.solids import box
from cad.tower import Part
from zanzi.sim.shapes import turn_x, turn_z

COLOURS = {
    "grey": (140, 146, 156),
    "dark": (72, 76, 84),
    "white": (252, 250, 238),
    "metal": (200, 208, 218),
    "brass": (226, 184, 80),
    "green": (70, 160, 104),
    "red": (220, 70, 60),
    "clear": (190, 226, 246),
}
FINE = 2  # drawn this much larger, then reduced
MARGIN, LABELS, LINE = 16 * FINE, 120 * FINE, 20 * FINE  # pixels
LIGHT = np.array([-0.35, 0.5, 0.79])
UNLABELLED = ("screws", "back pane")
Scene = Sequence[tuple[Part, Floats]]


def _rasterise(corners: Floats, shape: tuple[int, int]) -> tuple[NDArray[np.intp], Floats]:
    """The nearest triangle at each pixel, or -1, and its height above the page."""
    nearest, heights = np.full(shape, -1), np.full(shape, -1e9)
    for index, (a, b, c) in enumerate(corners):
        area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
        if area > -1e-6:  # it faces away
            continue
        left, top, _ = corners[index].min(axis=0).astype(int)
        right, bottom, _ = corners[index].max(axis=0).astype(int) + 2
        window = np.s_[top:bottom, left:right]
        x, y = np.arange(left, right) - a[0], np.arange(top, bottom)[:, None] - a[1]
        u = (x * (c[1] - a[1]) - y * (c[0] - a[0])) / area
        v = (y * (b[0] - a[0]) - x * (b[1] - a[1])) / area
        height = a[2] + u * (b[2] - a[2]) + v * (c[2] - a[2])
        wins = (u >= -1e-9) & (v >= -1e-9) & (u + v <= 1 + 1e-9) & (height > heights[window])
        nearest[window][wins], heights[window][wins] = index, height[wins]
    return nearest, heights


def _draw(scene: Scene, heading: float, pitch: float, scale: float, labelled: bool) -> Image.Image:
    view = turn_x(np.radians(pitch - 90)) @ turn_z(np.radians(-heading))
    seen = np.concatenate([triangles for _, triangles in scene]) @ view.T
    owners = np.repeat(np.arange(len(scene)), [len(triangles) for _, triangles in scene])
    normals = mesh.areas(seen)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-12
    corners = seen * (1, -1, 1) * scale * FINE
    corners += MARGIN - corners.min(axis=(0, 1))
    width, height, _ = (corners.max(axis=(0, 1)) + MARGIN).astype(int)
    nearest, heights = _rasterise(corners, (height, width + LABELS * labelled))

    paint = np.array([COLOURS[part.colour] for part, _ in scene])[owners]
    paint = paint * (0.62 + 0.38 * (normals @ LIGHT).clip(0))[:, None]
    pixels = np.vstack([paint, (255, 255, 255)]).astype(np.uint8)[nearest]
    owner = np.append(owners, -1)[nearest]
    facing = np.vstack([normals, (0, 0, 1)]).astype(np.float32)[nearest]
    for axis in (0, 1):
        crease = (facing * np.roll(facing, 1, axis)).sum(axis=2) < 0.9
        step = np.abs(heights - np.roll(heights, 1, axis)) > 6 * scale * FINE
        pixels[crease | step | (owner != np.roll(owner, 1, axis))] = 25
    picture = Image.fromarray(pixels)
    if labelled:
        _label(picture, [part.name for part, _ in scene], owner, width)
    return picture.reduce(FINE).quantize(128, dither=Image.Dither.NONE)


def _label(picture: Image.Image, names: list[str], owner: NDArray[np.intp], column: int) -> None:
    anchors = {}
    for index, name in enumerate(names):
        ys, xs = np.nonzero(owner == index)
        if len(ys) and name not in UNLABELLED:
            row = ys[len(ys) // 2]
            across = xs[ys == row]
            anchors[name] = int(row), int(across[len(across) * 9 // 10])
    pen, font, line = ImageDraw.Draw(picture), ImageFont.load_default(15 * FINE), 0
    for name, (y, x) in sorted(anchors.items(), key=lambda anchor: anchor[1]):
        line = max(y, line + LINE)
        pen.line([(x, y), (column - MARGIN, line), (column, line)], (200, 90, 0), FINE)
        pen.circle((x, y), 2 * FINE, (200, 90, 0))
        pen.text((column + 4 * FINE, line), name, "black", font, anchor="lm")


def draw_all(folder: Path) -> None:
    parts = tower.parts()
    opened = [(part, mesh.triangles(part.moved(door=65))) for part in parts]
    _draw(opened, 24, 20, 1.9, labelled=False).save(folder / "tower.png")
    exploded = [(part, mesh.triangles(part.solid) + part.apart) for part in parts if part.apart]
    _draw(exploded, 32, 16, 1.35, labelled=True).save(folder / "exploded.png")
    back = box((-200, 200), (0, 200), (-200, 300))
    halves = [(part, part.solid & back) for part in parts]
    cut = [(part, mesh.triangles(half)) for part, half in halves if half and half.volume]
    _draw(cut, 0, 0, 2.6, labelled=True).save(folder / "section.png")
