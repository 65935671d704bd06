"""The training loop, and the export to ONNX."""

import copy
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import torch

from training import batches, dataset, networks
from training.muon import Muon
from zanzi.sim.shapes import Floats
from zanzi.vision import crops


def train(name: str, folder: Path, steps: int, seed: int, models: Path) -> None:
    """Train `finder` or `face` on the examples in `folder`; write `models`/NAME.onnx."""
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    if name == "finder":
        network, data = networks.Finder(), dataset.load(folder, "scene")
        progress = _fit(network, lambda: batches.finder_batch(rng, data, 16), steps)
    else:
        network, data = networks.Face(), dataset.load(folder, "crop")
        progress = _fit(network, lambda: batches.face_batch(rng, data, 64), steps)
    for step, losses in progress:
        print(f"{name} {step}/{steps}", losses.round(3), flush=True)
        torch.save(network.state_dict(), folder / f"{name}.pt")
        export(network, models / f"{name}.onnx")


def _fit(
    network: torch.nn.Module, next_batch: Callable[[], batches.Batch], steps: int
) -> Iterator[tuple[int, Floats]]:
    """Pauses now and then, and at the end, with the step reached and the mean of each loss."""
    quick_in_bfloat16 = torch.cpu._is_avx512_bf16_supported()
    network.to(memory_format=torch.channels_last).train()
    kernels = [p for p in network.parameters() if p.ndim == 4 and p.shape[2] > 1 and p.shape[1] > 3]
    others = [p for p in network.parameters() if not any(p is kernel for kernel in kernels)]
    optimisers = [Muon(kernels, 8e-3, 0.03), torch.optim.AdamW(others, 3e-3, weight_decay=0.01)]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(
            each, lambda n: min((n + 1) / 200, 1, 1.5 * (1 - n / steps))
        )
        for each in optimisers
    ]
    recent = []
    for step in range(1, steps + 1):
        pictures, *wanted = (torch.from_numpy(part) for part in next_batch())
        with torch.autocast("cpu", torch.bfloat16, enabled=quick_in_bfloat16):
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
        output_names=["cells"] if is_finder else ["classes", "pose", "pips"],
        dynamic_axes={"pictures": {2: "height", 3: "width"} if is_finder else {0: "crops"}},
        opset_version=13,
        dynamo=False,
    )
