"""Examples from real photographs. The faces are the labels'; the places are the networks' own."""

from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from training.examples import SCENE, STORED_CROP, STORED_UPRIGHT, Crop, Scene
from zanzi.vision import crops
from zanzi.vision.classify import pips
from zanzi.vision.classify.die import Candidate
from zanzi.vision.crops import Picture
from zanzi.vision.networks import Aim, DieNetworks
from zanzi.vision.teaching import labelled_folder
from zanzi.vision.thresholds import STEEPEST_SLANT

WINDOWS = 10  # cut from each photograph, for the finder
LONG_SIDE = 448
TURNABLE_SLANT = 0.36  # below this, a photograph has no up, and its examples may be turned


def examples(folder: Path, models: Path, seed: int) -> dict[str, list[Any]]:
    """By network."""
    rng, locator, networks = (
        np.random.default_rng(seed),
        labelled_folder.Locator(models),
        DieNetworks(models),
    )
    scenes, cut, labels = [], [], labelled_folder.read(folder)
    for file, label in labels:
        picture, label = labelled_folder.load(file, label)
        located, kind = locator.locate(picture, label), label.plain_kind
        if located is None or kind is None:
            continue
        for die, value in located.dice:
            cut.append(_crop(picture, networks, die, crops.CLASSES.index((kind, value))))
        for spot in located.others[:4]:
            cut.append(
                Crop(crops.cut(picture, spot.x, spot.y, spot.span, STORED_CROP), crops.NOT_A_DIE)
            )
        dice = [die for die, _ in located.dice]
        scenes += [_window(rng, picture, dice) for _ in range(WINDOWS)]
    print(f"{folder}: {len(scenes) // WINDOWS} of {len(labels)} photographs used", flush=True)
    if not scenes:
        raise SystemExit(f"Nothing can be learnt from {folder}.")
    return {"finder": scenes, "face": cut}


def closeups(folder: Path, models: Path) -> list[Crop]:
    """From the photographs themselves: the face network's crops have lost the detail."""
    locator, networks, cut = labelled_folder.Locator(models), DieNetworks(models), []
    for file, label in labelled_folder.read(folder):
        picture, label = labelled_folder.load(file, label)
        located, kind = locator.locate(picture, label), label.plain_kind
        if located is None or kind is None:
            continue
        for die, value in (each for each in located.dice if each[0].slant < STEEPEST_SLANT):
            mark = networks.tilt(crops.Pyramid(picture), [Aim(die.spot)])[0].marks[kind]
            x, y, span = mark.spot.x, mark.spot.y, mark.spot.span / crops.CLOSE_ZOOM
            crop = crops.cut(picture, x, y, span, STORED_UPRIGHT, mark.heading)
            cut.append(Crop(crop, crops.CLASSES.index((kind, value))))
    return cut


def _is_overhead(die: Candidate) -> bool:
    return die.slant < TURNABLE_SLANT


def _crop(picture: Picture, networks: DieNetworks, die: Candidate, label: int) -> Crop:
    spot, (kind, value) = die.spot, crops.CLASSES[label]
    crop = Crop(
        crops.cut(picture, spot.x, spot.y, spot.span, STORED_CROP), label, _is_overhead(die)
    )
    crop.piled = crop.blurred = 0.0
    if (die.kind, die.value) == (kind, value):
        crop.normal = np.mean([view.normal for view in die.face], axis=0)
    if kind == "d6":
        peaks = pips.peaks(networks.face(crops.Pyramid(picture), [Aim(spot)])[0].pip_map)
        placed = (peaks[:, ::-1] + 0.5) * crops.CROP / crops.PIP_MAP - crops.CROP / 2
        crop.pips = placed if len(peaks) == value else None
    return crop


def _window(rng: Generator, picture: Picture, dice: list[Candidate]) -> Scene:
    """At about the scale at which the reader searches, and as often about a die as not."""
    spots = np.array([(die.spot.x, die.spot.y, die.spot.span) for die in dice])
    zoom = LONG_SIDE / max(picture.shape) * np.exp(rng.normal(-0.1, 0.25))
    zoom = min(zoom, 170 / spots[:, 2].max())
    centre = rng.uniform(0.15, 0.85, 2) * picture.shape[1::-1] * zoom
    if rng.random() < 0.5:
        centre = spots[rng.integers(len(spots)), :2] * zoom + rng.uniform(-60, 60, 2)
    small = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    window = np.asarray(cv2.getRectSubPix(small, (SCENE, SCENE), centre.round() + 0.5), np.uint8)
    spots = spots * zoom + np.append(zoom / 2 + SCENE / 2 - 1.5 - centre.round(), 0)
    return Scene(window, spots, all(map(_is_overhead, dice)))
