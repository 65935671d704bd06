"""Random tables, clutter and camera faults for the training scenes."""

import colorsys
import string

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from zanzi.sim.render import Colour, Picture


def colour(rng: Generator, darkest: float = 0.03, lightest: float = 1.0) -> Colour:
    saturation = rng.uniform(0, 0.2) if rng.random() < 0.45 else rng.uniform(0.2, 1)
    return colorsys.hsv_to_rgb(rng.random(), saturation, rng.uniform(darkest, lightest))


def noise(rng: Generator, height: int, width: int, tall: float, wide: float) -> NDArray[np.float32]:
    """Smooth noise whose blobs measure `tall` by `wide` pixels."""
    coarse = rng.standard_normal((int(height / tall) + 2, int(width / wide) + 2), np.float32)
    return np.asarray(
        cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC), np.float32
    )


def mix(first: Colour, second: Colour, share: NDArray[np.float32]) -> Picture:
    ramp = np.linspace(np.array(first) * 255, np.array(second) * 255, 256).astype(np.uint8)
    return ramp.take((np.clip(share, 0, 1) * 255).astype(np.uint8), axis=0)


def table(rng: Generator, side: int) -> Picture:
    """Plain, woven, speckled, grained or ruled."""
    base = colour(rng)
    shade = rng.uniform(0.2, 0.9)
    other = (
        colour(rng) if rng.random() < 0.35 else (base[0] * shade, base[1] * shade, base[2] * shade)
    )
    grain = float(np.exp(rng.uniform(0.2, 2.8)))
    style = rng.random()
    share = noise(rng, side, side, grain, grain * (rng.uniform(5, 40) if style < 0.25 else 1))
    if style > 0.88:
        share = (share - rng.uniform(0.3, 1.5)) * 3
    elif style > 0.8:
        waves = np.sin(np.arange(side, dtype=np.float32) * 2.5 / grain)
        share = np.outer(waves, waves) + 0.3 * share
    else:
        share = 0.3 + share * rng.uniform(0, 0.7) ** 2
    picture = mix(base, other, share)
    if rng.random() < 0.12:
        gap = int(rng.integers(8, 60))
        picture[::gap] = picture[:, ::gap] = np.array(other) * 200
    return _turned(rng, picture)


def _turned(rng: Generator, picture: Picture) -> Picture:
    side = len(picture)
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360), 1)
    turned = cv2.warpAffine(picture, turn, (side, side), borderMode=cv2.BORDER_REFLECT)
    return np.asarray(turned, np.uint8)


def clutter(rng: Generator, picture: Picture, die_width: float) -> Picture:
    """Things that are not dice: coins, cables, boxes, print, keyboards, a cup's rim."""
    side = len(picture)
    for _ in range(rng.choice([0, 0, 1, 2, 4, 8, 14])):
        paint = [channel * 255 for channel in colour(rng)]
        x, y = (int(v) for v in rng.integers(0, side, 2))
        size = max(2, int(die_width * np.exp(rng.uniform(-2.2, 0.6))))
        thing = rng.random()
        if thing < 0.25:
            cv2.circle(picture, (x, y), size, paint, int(rng.choice([-1, -1, 2, 5])), cv2.LINE_AA)
        elif thing < 0.45:
            sides = (size * rng.uniform(1, 8), size * rng.uniform(0.5, 4))
            box = cv2.boxPoints(((x, y), sides, rng.uniform(0, 180)))
            cv2.fillConvexPoly(picture, box.astype(np.int32), paint, cv2.LINE_AA)
        elif thing < 0.65:
            axes = (int(rng.integers(20, side)), int(rng.integers(20, side)))
            cv2.ellipse(
                picture,
                (x, y),
                axes,
                rng.uniform(0, 180),
                0,
                200,
                paint,
                size // 4 + 1,
                cv2.LINE_AA,
            )
        elif thing < 0.82:
            _write(rng, picture, int(rng.integers(1, 9)), (x, y), size, paint)
        elif thing < 0.92:
            corners = rng.normal((x, y), size, (6, 2)).astype(np.int32)
            cv2.fillPoly(picture, [corners], paint, cv2.LINE_AA)
        else:
            _keyboard(rng, picture, x, y, int(die_width * rng.uniform(0.6, 1.6)) + 4)
    picture = _turned(rng, picture)
    if rng.random() < 0.15:
        x, y = (int(v) for v in rng.normal(side / 2, side / 8, 2))
        dark = [channel * 255 for channel in colour(rng, 0.02, 0.4)]
        cv2.circle(picture, (x, y), int(side * rng.uniform(0.85, 1.15)), dark, side, cv2.LINE_AA)
    return picture


def _write(
    rng: Generator,
    picture: Picture,
    length: int,
    at: tuple[int, int],
    size: int,
    paint: list[float],
) -> None:
    text = "".join(rng.choice(list(string.ascii_letters + string.digits), length))
    cv2.putText(
        picture, text, at, int(rng.integers(0, 5)), size / 30, paint, size // 14 + 1, cv2.LINE_AA
    )


def _keyboard(rng: Generator, picture: Picture, x: int, y: int, pitch: int) -> None:
    frame, key, letter = ([c * 255 for c in colour(rng, 0, top)] for top in (1, 0.5, 1))
    cv2.rectangle(
        picture, (x - 4 * pitch, y - 2 * pitch), (x + 4 * pitch, y + 2 * pitch), frame, -1
    )
    for top in range(y - 2 * pitch, y + 2 * pitch, pitch):
        for left in range(x - 4 * pitch, x + 4 * pitch, pitch):
            cv2.rectangle(
                picture, (left, top), (left + pitch * 5 // 6, top + pitch * 5 // 6), key, -1
            )
            _write(rng, picture, 1, (left + pitch // 4, top + pitch // 2), pitch // 2, letter)


def through_a_camera(rng: Generator, picture: Picture, die_width: float) -> Picture:
    """Uneven light, a cast shadow, exposure, blur, noise and JPEG."""
    side = len(picture)
    light = 1 + rng.uniform(0, 0.25) * noise(rng, side, side, side / 2, side / 2)
    if rng.random() < 0.25:
        edge = noise(rng, side, side, side / 2, side / 2) * rng.uniform(3, 40)
        light *= 1 - rng.uniform(0.2, 0.65) * np.clip(edge, 0, 1)
    light *= rng.uniform(0.55, 1.35) if rng.random() < 0.9 else rng.uniform(1.3, 2)
    lit = cv2.multiply(picture, cv2.merge([light] * 3), dtype=cv2.CV_8U)
    lit = cv2.GaussianBlur(lit, (0, 0), 0.5 + die_width * 0.035 * rng.random() ** 2.5)
    if rng.random() < 0.25:
        lit = cv2.addWeighted(lit, 1.8, cv2.GaussianBlur(lit, (0, 0), rng.uniform(1, 3)), -0.8, 0)
    grain = rng.standard_normal((side, side), np.float32) * (9 * rng.random() ** 2)
    lit = cv2.add(lit, cv2.merge([grain] * 3), dtype=cv2.CV_8U)
    _, jpeg = cv2.imencode(".jpg", lit, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(40, 96))])
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), np.uint8)
