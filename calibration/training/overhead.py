"""Dice seen from above in fair light, many of them tipped or piled: the tilt network's examples."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from training import designs, grounds, optics, textures
from training.examples import Crop
from training.layouts import WIDTH, scatter
from training.scenes import crop_of, spot_of, viewpoint
from zanzi.dice import Kind
from zanzi.sim import chamber
from zanzi.sim.render import Picture, Viewpoint, draw_dice

SIDE = 272


def _floor(rng: Generator, view: Viewpoint, width: float, in_tower: bool) -> Picture:
    if not in_tower:
        return grounds.ground(rng, SIDE, width) if rng.random() < 0.5 else textures.table(rng, SIDE)
    picture = np.empty((SIDE, SIDE, 3), np.uint8)
    chamber.draw_chamber(picture, view, rng.uniform(0, 7))
    return picture


def make_crops(seed: tuple[int, int], font_folder: Path) -> list[Crop]:
    rng = np.random.default_rng(seed)
    kind: Kind = "d6" if rng.random() < 0.5 else "d10"
    in_tower, width = rng.random() < 0.55, rng.uniform(46, 58)
    view, target = viewpoint(
        rng, SIDE, width, np.radians(rng.uniform(0, 6 if in_tower else 12)), in_tower
    )
    design = designs.random_design(rng, kind, font_folder)
    design = replace(design, finish=replace(design.finish, gloss=design.finish.gloss / 3))
    if in_tower and rng.random() < 0.1:
        design = designs.standard(kind)
    laid = scatter(rng, [design] * 7, target, WIDTH * (SIDE / width / 2 - 0.3), True, 0.3, 0.25)

    picture, light = (
        _floor(rng, view, width, in_tower),
        optics.lighting(rng, 0.5 if in_tower else 1),
    )
    if rng.random() < 0.5:  # so that a die shades the one beneath it
        for on_top in (False, True):
            draw_dice(picture, [each.die for each in laid if each.on_top == on_top], view, light)
    else:
        draw_dice(picture, [each.die for each in laid], view, light)
    if rng.random() < (0.25 if in_tower else 0.7):
        picture = optics.through_a_camera(rng, picture, width * 0.025 * rng.random() ** 3)
    else:
        soft = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.45, 0.9))
        grain = rng.standard_normal(picture.shape, np.float32) * rng.uniform(0, 3)
        picture = np.clip(soft * rng.uniform(0.55, 1.15) + grain, 0, 255).astype(np.uint8)
    spots = [spot_of(each.die, view) for each in laid]
    return [
        crop_of(picture, each, view, True, 0)
        for each, (x, y, span) in zip(laid, spots, strict=True)
        if span * 0.45 < min(x, y, SIDE - x, SIDE - y)
    ]
