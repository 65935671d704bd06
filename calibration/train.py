"""Rebuild the reader's networks: train on rendered scenes, then refine with real photographs."""

import argparse
import shutil
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import cv2
import torch
from training import dataset, fitting, photographs

MODELS = Path(__file__).parents[1] / "src/zanzi/vision/models"
SCENES = 64_000
STEPS = {"finder": 16_000, "face": 28_000}
REFINING_STEPS = {"finder": 3_000, "face": 4_000}


def _on_renders(args: argparse.Namespace, name: str) -> None:
    out = args.scratch / "rendered"
    finished = out / f"{name}.finished"
    if not finished.exists():
        fitting.train(name, args.scratch, round(STEPS[name] * args.effort), args.seed, out)
        finished.touch()


def _on_photographs(args: argparse.Namespace, name: str) -> None:
    start, out = args.scratch / "rendered", args.scratch / "refined"
    real = [photographs.examples(folder, start, args.seed)[name] for folder in args.photos]
    steps = round(REFINING_STEPS[name] * args.effort)
    fitting.train(name, args.scratch, steps, args.seed, out, start, real)


def _one_thread() -> None:
    torch.set_num_threads(1)
    cv2.setNumThreads(1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path, help="takes 13 GB; finished stages there are reused")
    parser.add_argument(
        "--photos", type=Path, nargs="+", default=[], metavar="SET",
        help="folders of photographs, with a labels.jsonl in each or just above",
    )  # fmt: skip
    parser.add_argument("--effort", type=float, default=1.0, help="scales scenes and steps")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"))
    parser.add_argument("--models", type=Path, default=MODELS, help="where to write")
    args = parser.parse_args()
    dataset.render(args.scratch, round(SCENES * args.effort), args.seed, args.fonts)
    for stage in [_on_renders, _on_photographs] if args.photos else [_on_renders]:
        with ProcessPoolExecutor(2, get_context("spawn"), _one_thread) as pool:
            list(pool.map(partial(stage, args), STEPS))
    args.models.mkdir(parents=True, exist_ok=True)
    for model in (args.scratch / ("refined" if args.photos else "rendered")).glob("*.onnx"):
        shutil.copy(model, args.models)


if __name__ == "__main__":
    main()
