"""The examples that a network gets most wrong, for it to see more often."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from training.examples import MIDDLE, NO_LABEL, STORED_UPRIGHT, Crop
from zanzi.vision.crops import CLOSE_ZOOM, CROP_SPAN, UPRIGHT_ZOOM, Pyramid
from zanzi.vision.networks import Aim, DieNetworks
from zanzi.vision.spot import Spot


def _worst(examples: Sequence[Crop], fault: Callable[[Crop], float], share: float) -> list[Crop]:
    known = [crop for crop in examples if crop.label != NO_LABEL]
    return sorted(known, key=fault, reverse=True)[: round(share * len(known))]


def of_tilt(examples: Sequence[Crop], models: Path) -> list[Crop]:
    networks = DieNetworks(models)

    def fault(crop: Crop) -> float:
        (view,) = networks.tilt(Pyramid(crop.picture), [Aim(MIDDLE)])
        astray = 0 if crop.piled else np.linalg.norm(view.normal - crop.normal)
        return float(astray + abs(view.piled - crop.piled) / 4)

    return _worst(examples, fault, 0.25)


def of_upright(examples: Sequence[Crop], models: Path) -> list[Crop]:
    networks, middle = DieNetworks(models), (STORED_UPRIGHT - 1) / 2
    mark = Aim(Spot(middle, middle, CROP_SPAN * UPRIGHT_ZOOM, 1))

    def fault(crop: Crop) -> float:
        (view,) = networks.upright(Pyramid(crop.picture), [mark])
        doubt = (1 - view.probabilities[crop.label]) ** 0.5
        return float(doubt + np.linalg.norm(view.normal - crop.normal))

    return _worst(examples, fault, 0.25)


def of_close(examples: Sequence[Crop], models: Path) -> list[Crop]:
    networks, middle = DieNetworks(models), (STORED_UPRIGHT - 1) / 2
    mark = Aim(Spot(middle, middle, CROP_SPAN * CLOSE_ZOOM, 1))

    def fault(crop: Crop) -> float:
        return float(1 - networks.close(Pyramid(crop.picture), [mark])[0].probabilities[crop.label])

    return _worst(examples, fault, 0.25)


def of_face(examples: Sequence[Crop], models: Path) -> list[Crop]:
    networks = DieNetworks(models)

    def fault(crop: Crop) -> float:
        (view,) = networks.face(Pyramid(crop.picture), [Aim(MIDDLE)])
        miscounted = crop.label in range(6) and view.counted != crop.label + 1
        return float(1 - view.probabilities[crop.label] + miscounted / 2)

    return _worst([crop for crop in examples if crop.blurred != 1], fault, 0.15)
