"""The training loop, and the export to ONNX."""

import copy
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.random import Generator

from training import batches, dataset, networks
from training.muon import QUICKEST, Muon
from zanzi.sim.shapes import Floats
from zanzi.vision import crops

RECIPES: dict[str, tuple[Any, Callable[[Generator, Any], batches.Batch], int]] = {
    "finder": (networks.Finder, batches.finder_batch, 16),
    "face": (networks.Face, batches.face_batch, 64),
}
REAL_SHARE = 0.2
REFINING_RATE = 0.3


def train(
    name: str, scratch: Path, steps: int, seed: int, out: Path,
    start: Path | None = None, real_sets: Sequence[list[Any]] = (),
) -> None:  # fmt: skip
    """Train `finder` or `face`, afresh or on from the folder `start`, into the folder `out`."""
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    build, as_batch, size = RECIPES[name]
    network, rendered = build(), dataset.load(scratch, name)
    if start:
        network.load_state_dict(torch.load(start / f"{name}.pt"))
    weights = np.sqrt([len(examples) for examples in real_sets])  # so that small sets count too

    def pick() -> Any:
        examples = rendered
        if real_sets and rng.random() < REAL_SHARE:
            examples = real_sets[rng.choice(len(weights), p=weights / weights.sum())]
        return examples[rng.integers(len(examples))]

    out.mkdir(parents=True, exist_ok=True)
    rate = REFINING_RATE if start else 1
    for step, losses in _fit(
        network, lambda: as_batch(rng, [pick() for _ in range(size)]), steps, rate
    ):
        print(f"{name} {step}/{steps}", losses.round(3), flush=True)
        torch.save(network.state_dict(), out / f"{name}.pt")
        export(network, out / f"{name}.onnx")


def _fit(
    network: torch.nn.Module, next_batch: Callable[[], batches.Batch], steps: int, rate: float
) -> Iterator[tuple[int, Floats]]:
    """Pauses now and then, and at the end, with the step reached and the mean of each loss."""
    network.to(memory_format=torch.channels_last).train()
    kernels = [p for p in network.parameters() if p.ndim == 4 and p.shape[2] > 1 and p.shape[1] > 3]
    others = [p for p in network.parameters() if not any(p is kernel for kernel in kernels)]
    optimisers = [
        Muon(kernels, 6e-3, 0.03),
        torch.optim.AdamW(others, 2e-3, weight_decay=0.01, fused=True),
    ]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(each, lambda n: rate * min((n + 1) / 200, 1 - n / steps))
        for each in optimisers
    ]
    recent = []
    for step in range(1, steps + 1):
        pictures, *wanted = (torch.from_numpy(part) for part in next_batch())
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.bfloat16 == QUICKEST):
            answer = network(pictures)
        losses = torch.stack(network.losses(answer, *wanted))
        network.zero_grad()
        losses.sum().backward()
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            schedule.step()
        recent.append(losses.detach().numpy())
        if step % 1000 == 0 or step == steps:
            yield step, np.mean(recent, 0)
            recent.clear()


def export(network: torch.nn.Module, file: Path) -> None:
    is_finder = isinstance(network, networks.Finder)
    side = 192 if is_finder else crops.CROP
    torch.onnx.export(
        copy.deepcopy(network).to(memory_format=torch.contiguous_format).eval(),
        (torch.zeros(1, 3, side, side),),
        file,
        input_names=["pictures"],
        output_names=["cells"] if is_finder else ["classes", "pose", "pips", "summary"],
        dynamic_axes={"pictures": {2: "height", 3: "width"} if is_finder else {0: "crops"}},
        opset_version=13,
        dynamo=False,
    )
