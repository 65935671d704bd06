"""Turn trained networks into the 8-bit ones that ship, which run in two thirds of the time."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
import onnx
from numpy.typing import NDArray
from onnxruntime.quantization import CalibrationDataReader, QuantType, quantize_static

from training import closeups
from training.examples import MIDDLE
from training.scenes import make_scene
from zanzi.vision import crops
from zanzi.vision.classify.die import NETWORKS
from zanzi.vision.crops import Picture, Pyramid
from zanzi.vision.networks import Aim, crop_for

SCENES = 150  # they show the range of each layer's values


class _Inputs(CalibrationDataReader):
    def __init__(self, pictures: list[Picture]) -> None:
        self._left = ({"pictures": crops.as_input(picture[None])} for picture in pictures)

    def get_next(self) -> dict[str, NDArray[np.float32]] | None:
        return next(self._left, None)


def _examples(fonts: Path, seed: int) -> Iterator[dict[str, list[Picture]]]:
    """By network: a scene, the crops of its dice and clutter, and one of a die that is hard."""
    for n in range(SCENES):
        rng, (scene, cut) = np.random.default_rng((seed, n)), make_scene((seed, n), fonts)
        design = closeups.hard_design(rng, "d6" if n % 2 else "d10", fonts)
        hard, mark, _ = closeups.photograph(rng, design, margin=2)
        aimed = [(hard, mark), *((crop.picture, Aim(MIDDLE)) for crop in cut)]
        yield {"finder": [scene.picture]} | {
            name: [crop_for(name, Pyramid(picture), aim) for picture, aim in aimed]
            for name in NETWORKS
        }


def _left_as_floats(file: Path) -> list[str]:
    """The first layer, which runs no quicker, and those that give answers, which need precision."""
    graph = onnx.load(file).graph
    outputs = {output.name for output in graph.output}
    layers = [node for node in graph.node if node.op_type == "Conv"]
    return [layers[0].name, *(node.name for node in layers if node.output[0] in outputs)]


def quantise(trained: Mapping[str, Path], models: Path, fonts: Path, seed: int) -> None:
    """`trained` has the ONNX file of each network but `hand`, which is too small to gain."""
    examples = list(_examples(fonts, seed))
    models.mkdir(parents=True, exist_ok=True)
    for name, file in trained.items():
        quantize_static(
            file,
            models / f"{name}.onnx",
            _Inputs([picture for each in examples for picture in each[name]]),
            op_types_to_quantize=["Conv", "Add", "Relu", "Resize"],
            nodes_to_exclude=_left_as_floats(file),
            activation_type=QuantType.QUInt8,
            per_channel=True,
            reduce_range=True,  # weights of 7 bits, or the sums overflow on x86 without VNNI
        )
