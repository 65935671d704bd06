"""Augmented batches, with what each network should answer."""

from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from training.dataset import Columns
from training.scenes import SCENE, STORED_CROP
from zanzi.sim.shapes import Floats, turn_z
from zanzi.vision import crops
from zanzi.vision.crops import Picture

Batch = list[NDArray[Any]]


def _recoloured(rng: Generator, picture: Picture) -> Picture:
    mixing = np.eye(3)[rng.permutation(3) if rng.random() < 0.3 else [0, 1, 2]]
    if rng.random() < 0.25:
        mixing = np.tile([0.11, 0.59, 0.3], (3, 1))
    else:
        mixing = mixing * rng.uniform(0.8, 1.1, 3)
    curve = (np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.25)) * 255).astype(np.uint8)
    return np.asarray(cv2.LUT(cv2.transform(picture, mixing), curve), np.uint8)


def _squeeze(rng: Generator) -> Floats:
    """Some photographs have been stretched to fit a frame."""
    ratio = np.exp(rng.normal(0, 0.13)) if rng.random() < 0.15 else 1.0
    return np.diag([ratio, 1 / ratio])


def _warped(picture: Picture, linear: Floats, shift: Floats, side: int, border: int) -> Picture:
    offset = (side - 1) / 2 + shift - linear @ np.full(2, (len(picture) - 1) / 2)
    placing = np.column_stack([linear, offset])
    return np.asarray(cv2.warpAffine(picture, placing, (side, side), borderMode=border), np.uint8)


def finder_batch(rng: Generator, data: Columns, size: int) -> Batch:
    """Pictures; a heat map of centres; each cell's offset and span; the weight of those."""
    cells = SCENE // crops.FINDER_STRIDE
    rows, columns = (np.mgrid[:cells, :cells] + 0.5) * crops.FINDER_STRIDE - 0.5
    pictures = []
    heat, weight = np.zeros((2, size, cells, cells), np.float32)
    boxes = np.zeros((size, 3, cells, cells), np.float32)
    for n, index in enumerate(rng.integers(len(data["picture"]), size=size)):
        quarter_turns = rng.integers(4) if data["may_turn"][index] else 0
        zoom = np.exp(rng.uniform(-0.12, 0.2))
        linear = _squeeze(rng) @ turn_z(quarter_turns * np.pi / 2)[:2, :2] * zoom
        linear = linear * (rng.choice([-1, 1]), 1)
        shift = rng.uniform(-8, 8, 2)
        picture = _warped(data["picture"][index], linear, shift, SCENE, cv2.BORDER_REPLICATE)
        pictures.append(_recoloured(rng, picture))
        dice = data["dice"][index]
        for *centre, span in dice[~np.isnan(dice[:, 0])]:
            x, y = linear @ (np.array(centre) - (SCENE - 1) / 2) + (SCENE - 1) / 2 + shift
            span *= zoom
            near = np.exp(-((columns - x) ** 2 + (rows - y) ** 2) / (2 * max(4, span * 0.13) ** 2))
            if near.max() < 0.2:
                continue
            near /= near.max()
            own = near > heat[n]
            heat[n][own] = near[own]
            weight[n][own] = (near / near.sum())[own]
            boxes[n, 0][own] = ((x - columns) / span * 4)[own]
            boxes[n, 1][own] = ((y - rows) / span * 4)[own]
            boxes[n, 2][own] = np.log(span / crops.FINDER_UNIT_SPAN)
    return [crops.as_input(np.array(pictures)), heat, boxes, weight]


def face_batch(rng: Generator, data: Columns, size: int) -> Batch:
    """Crops; classes; normal, offset and span; a map of the top face's pips."""
    grid = (np.arange(crops.PIP_MAP) + 0.5) * crops.CROP / crops.PIP_MAP - crops.CROP / 2
    chosen = rng.integers(len(data["picture"]), size=size)
    pictures, poses = [], []
    pip_maps = np.zeros((size, crops.PIP_MAP, crops.PIP_MAP), np.float32)
    for n, index in enumerate(chosen):
        pips = data["pips"][index]
        pips = pips[~np.isnan(pips[:, 0])]
        turn = turn_z(rng.uniform(0, 7) if data["may_turn"][index] else rng.normal(0, 0.1))[:2, :2]
        if len(pips):  # numerals have no mirror image
            turn = turn * (rng.choice([-1, 1]), 1)
        sloppiness = rng.choice([0.3, 1.0])
        log_zoom, shift = rng.normal(0, 0.11 * sloppiness), rng.normal(0, 3 * sloppiness, 2)
        linear = _squeeze(rng) @ turn * np.exp(log_zoom)
        picture = data["picture"][index]
        if rng.random() < 0.15:
            coarse = int(STORED_CROP * rng.uniform(0.35 if len(pips) else 0.6, 0.9))
            picture = cv2.resize(picture, (coarse, coarse), interpolation=cv2.INTER_AREA)
            picture = cv2.resize(picture, (STORED_CROP, STORED_CROP))
        picture = _warped(picture, linear, shift, crops.CROP, cv2.BORDER_REPLICATE)
        pictures.append(_recoloured(rng, picture))
        poses.append([*(turn @ data["normal"][index]), *(shift / crops.CROP_SPAN), log_zoom])
        for x, y in pips @ linear.T + shift:
            spot = np.outer(np.exp(-((grid - y) ** 2) / 7), np.exp(-((grid - x) ** 2) / 7))
            np.maximum(pip_maps[n], spot, out=pip_maps[n])
    return [
        crops.as_input(np.array(pictures)),
        data["label"][chosen],
        np.array(poses, np.float32),
        pip_maps,
    ]
