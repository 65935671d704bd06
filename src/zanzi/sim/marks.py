"""Pips and numerals, drawn as one square tile of ink for each face."""

from collections.abc import Sequence
from typing import Literal

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

TILE = 96  # pixels across the distance between a die's opposite faces
Ink = NDArray[np.uint8]
SixMark = Literal["dot", "line", "dot-below"]

_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PIPS = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


def pip_layout(value: int, spread: float = 0.52, six_width: float = 1.0) -> NDArray[np.float64]:
    """Pip centres (right, down) on a face that runs from -1 to 1."""
    return np.asarray(
        np.array(_PIPS[value]) * (spread * (six_width if value == 6 else 1.0), spread)
    )


def pip_tile(centres: NDArray[np.float64], radius: float) -> Ink:
    tile = np.zeros((TILE, TILE), np.uint8)
    sixteenths = TILE / 2 * 16
    for x, y in (centres + 1) * sixteenths - 8:
        cv2.circle(tile, (int(x), int(y)), int(radius * sixteenths), (255,), -1, cv2.LINE_AA, 4)
    return tile


def numeral_tile(
    text: str,
    font: ImageFont.FreeTypeFont,
    height: float = 0.40,
    width: float = 1.0,
    bold: int = 1,
    six_mark: SixMark = "line",
) -> Ink:
    """`height` is a share of the tile; `width` narrows or widens the glyph."""
    page = Image.new("L", (int(font.size * 3), int(font.size * 2)))
    pen = ImageDraw.Draw(page)
    pen.text((font.size / 2, font.size / 4), text, 255, font, stroke_width=bold)
    left, top, right, bottom = page.getbbox() or (0, 0, 1, 1)
    tall, middle = bottom - top, (left + right) / 2
    if text in ("6", "9"):
        dot = tall * 0.085 + bold / 2
        if six_mark == "line":
            pen.rectangle((left, bottom + tall * 0.1, right, bottom + tall * 0.2 + bold), 255)
        else:
            x, y = (
                (right + 2 * dot, bottom - dot) if six_mark == "dot" else (middle, bottom + 2 * dot)
            )
            pen.ellipse((x - dot, y - dot, x + dot, y + dot), 255)
    scale = height * TILE / tall
    across = scale * width
    placing = np.array(
        [[across, 0, TILE / 2 - across * middle], [0, scale, TILE / 2 - scale * (top + bottom) / 2]]
    )
    smooth = cv2.GaussianBlur(np.asarray(page), (0, 0), 0.4 / scale)
    return np.asarray(cv2.warpAffine(smooth, placing, (TILE, TILE)), np.uint8)


def standard_pips(values: Sequence[int]) -> Ink:
    return np.vstack([pip_tile(pip_layout(value), 0.19) for value in values])


def standard_numerals(values: Sequence[int]) -> Ink:
    font = ImageFont.load_default(80)
    assert isinstance(font, ImageFont.FreeTypeFont)
    return np.vstack([numeral_tile(str(value % 10), font) for value in values])
