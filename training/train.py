"""Rebuild the reader's networks: on rendered scenes, then on their mistakes and on photographs."""

import argparse
import shutil
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch

from training import aiming, dataset, fitting, hand_scenes, mistakes, photographs, quantise
from training.examples import UNKNOWN, Crop
from training.fitting import Stage
from training.overhead import ANY, CONFUSING, EMBLEMS, MARBLED, WALL
from zanzi.vision.crops import OTHER_DIE

MODELS = Path(__file__).parents[1] / "src/zanzi/vision/models"
SCENES, HARDER_SCENES, OVERHEAD_SCENES, EMBLEM_SCENES = 64_000, 20_000, 14_000, 500
WALL_SCENES, MARBLED_SCENES, CONFUSING_SCENES, LAST_SCENES = 10_000, 12_000, 22_000, 8_000
CLOSE_DESIGNS, BLOCK_SCENES, HARDEST_SCENES = 44_000, 9_000, 8_000
FIRST = {"finder": Stage(16_000, 1), "face": Stage(15_000, 1, 13 / 28)}
SECOND = {"finder": Stage(12_000, 0.5), "face": Stage(18_000, 0.5)}
TILT = Stage(21_500, 0.5)
UPRIGHT = Stage(7_500, 1)
THIRD = Stage(6_000, 0.2)
FOURTH = {
    "tilt": Stage(19_500, 0.55),
    "upright": Stage(13_000, 0.7),
    "face": Stage(5_000, 0.2),
    "finder": Stage(2_500, 0.15),
}
FIFTH = {"face": Stage(16_000, 0.25), "tilt": Stage(22_000, 0.4), "upright": Stage(24_000, 0.5)}
SIXTH, SEVENTH, EIGHTH = Stage(9_000, 1, 0.6), Stage(19_000, 0.6), Stage(18_000, 0.5)
HAND_SCENES, HAND = 4_500, Stage(4_000, 1)
REAL_SHARE, REAL_CLOSE_SHARE, REAL_TABLE_SHARE = 0.14, 0.04, 0.3
# The stage that each network is shipped from.
LAST = {**dict.fromkeys(FIFTH, "fifth"), "close": "seventh", "finder": "eighth"}

Sources = list[tuple[float, list[Any]]]


def _scaled(stage: Stage, effort: float) -> Stage:
    return stage._replace(steps=round(stage.steps * effort))


def _first(args: argparse.Namespace, name: str) -> None:
    out = args.scratch / "first"
    if not (finished := out / f"{name}.finished").exists():
        sources = [(1.0, dataset.load(args.scratch, name))]
        fitting.train(name, _scaled(FIRST[name], args.effort), sources, args.seed, out)
        finished.touch()


def _sharing(share: float, sets: list[list[Any]]) -> Sources:
    weights = [len(examples) ** 0.5 for examples in sets]  # so that small sets count too
    return [(share * w / sum(weights), each) for w, each in zip(weights, sets, strict=True) if w]


def _real(args: argparse.Namespace, name: str) -> Sources:
    start = args.scratch / "first"
    real = [photographs.examples(folder, start, args.seed)[name] for folder in args.photos]
    return _sharing(REAL_SHARE, real)


def _not_piled(args: argparse.Namespace) -> tuple[float, list[Crop]]:
    """Photographs of flat dice teach the tilt network their faces and what is no pile."""
    real = [
        replace(crop, normal=np.full(2, UNKNOWN))
        for _, examples in _real(args, "face")
        for crop in examples
        if crop.piled == 0
    ]
    return 0.05 * bool(real), real


def _mixed(
    args: argparse.Namespace, name: str, usual: float, harder: float, hard: str = "harder"
) -> Sources:
    return [
        (usual, dataset.load(args.scratch, name)),
        (harder, dataset.load(args.scratch / hard, name)),
        *_real(args, name),
    ]


def _second(args: argparse.Namespace, name: str) -> None:
    start, out = args.scratch / "first", args.scratch / "second"
    fitting.train(
        name,
        _scaled(SECOND[name], args.effort),
        _mixed(args, name, 0.5, 0.36),
        args.seed + 1,
        out,
        start,
    )


def _third(args: argparse.Namespace) -> None:
    """The face network ends nearer to what a tower sees."""
    start, out = args.scratch / "second", args.scratch / "third"
    sources = [
        *_mixed(args, "face", 0.25, 0.18),
        (0.43, dataset.load(args.scratch / "overhead", "tilt")),
    ]
    fitting.train("face", _scaled(THIRD, args.effort), sources, args.seed + 3, out, start)


def _tilt(args: argparse.Namespace) -> None:
    start, out = args.scratch / "first", args.scratch / "second"
    sources = [(0.95, dataset.load(args.scratch / "overhead", "tilt")), _not_piled(args)]
    fitting.train("tilt", _scaled(TILT, args.effort), sources, args.seed + 2, out, start)


def _aimed(args: argparse.Namespace) -> Sources:
    """For the upright network: what is no face, and photographs."""
    models = args.scratch / "second"
    real = [crop for _, examples in _real(args, "face") for crop in examples]
    harder = dataset.load(args.scratch / "harder", "face")
    return [
        (0.025, dataset.load(args.scratch / "emblems", "upright")),
        (0.035, aiming.upright((crop for crop in harder if crop.label >= OTHER_DIE), models)),
        (0.055 * bool(real), aiming.upright(real, models)),
    ]


def _upright(args: argparse.Namespace) -> None:
    out = args.scratch / "second"
    sources = [(0.89, dataset.load(args.scratch / "overhead", "upright")), *_aimed(args)]
    fitting.train("upright", _scaled(UPRIGHT, args.effort), sources, args.seed + 4, out)


def _last_sources(args: argparse.Namespace, name: str, start: Path, hard: str) -> Sources:
    """Dice against the tower's wall, and clutter, with the worst mistakes shown most."""
    if name == "finder":
        return [(0.86, dataset.load(args.scratch / "last", name)), *_real(args, name)]
    cut_for = "tilt" if name == "face" else name
    wall, overhead = (dataset.load(args.scratch / each, cut_for) for each in ("wall", "overhead"))
    wall += dataset.load(args.scratch / hard, cut_for)
    if name == "face":
        last = dataset.load(args.scratch / "last", name)
        return [
            (0.34, last),
            (0.12, mistakes.of_face(last, start)),
            (0.15, overhead),
            (0.1, wall),
            (0.15, mistakes.of_face(wall, start)),
            *_real(args, name),
        ]
    if name == "tilt":
        worst = mistakes.of_tilt(wall, start)
        return [(0.42, wall), (0.28, worst), (0.25, overhead), _not_piled(args)]
    return [(0.3, wall), (0.34, mistakes.of_upright(wall, start)), (0.24, overhead), *_aimed(args)]


def _fourth(args: argparse.Namespace, name: str) -> None:
    start = args.scratch / ("third" if name == "face" else "second")
    sources = _last_sources(args, name, start, "marbled")
    stage = _scaled(FOURTH[name], args.effort)
    fitting.train(name, stage, sources, args.seed + 8, args.scratch / "fourth", start)


def _fifth(args: argparse.Namespace, name: str) -> None:
    start = args.scratch / "fourth"
    sources = _last_sources(args, name, start, "confusing")
    stage = _scaled(FIFTH[name], args.effort)
    fitting.train(name, stage, sources, args.seed + 10, args.scratch / "fifth", start)


def _close(args: argparse.Namespace) -> None:
    """From the face network's trunk; then on, with its worst mistakes shown most."""
    fifth, sixth, seventh = (args.scratch / each for each in ("fifth", "sixth", "seventh"))
    drawn = dataset.load(args.scratch / "closeups", "close")
    real = _sharing(REAL_CLOSE_SHARE, [photographs.closeups(each, fifth) for each in args.photos])
    sources = [(0.96, drawn), *real]
    fitting.train("close", _scaled(SIXTH, args.effort), sources, args.seed + 12, sixth, fifth)
    sources = [(0.56, drawn), (0.4, mistakes.of_close(drawn, sixth)), *real]
    fitting.train("close", _scaled(SEVENTH, args.effort), sources, args.seed + 13, seventh, sixth)


def _eighth(args: argparse.Namespace) -> None:
    """The finder learns to part cubes that lie face to face."""
    sources = [
        (0.24, dataset.load(args.scratch / "blocks", "finder")),
        *_mixed(args, "finder", 0.34, 0.28, "hardest"),
    ]
    start, out = args.scratch / "fourth", args.scratch / "eighth"
    fitting.train("finder", _scaled(EIGHTH, args.effort), sources, args.seed + 16, out, start)


def _hand(args: argparse.Namespace) -> None:
    """It needs no other network. The photographs show no hand: they are tables to lay one over."""
    folder, scenes = args.scratch / "hand", round(HAND_SCENES * args.effort)
    dataset.render(folder, partial(dataset.tables_and_hands, args.fonts), scenes, args.seed + 17)
    real = _sharing(REAL_TABLE_SHARE, [hand_scenes.photographed(k, args.seed) for k in args.photos])
    sources = [(1 - REAL_TABLE_SHARE, dataset.load(folder, "hand")), *real]
    fitting.train("hand", _scaled(HAND, args.effort), sources, args.seed + 18, folder / "trained")
    args.models.mkdir(parents=True, exist_ok=True)
    shutil.copy(folder / "trained/hand.onnx", args.models)


def _one_thread() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path, help="takes 39 GB; finished stages there are reused")
    parser.add_argument(
        "--photos", type=Path, nargs="+", default=[], metavar="SET",
        help="folders of photographs, with a labels.jsonl in each or just above",
    )  # fmt: skip
    parser.add_argument("--effort", type=float, default=1.0, help="scales scenes and steps")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"))
    parser.add_argument("--models", type=Path, default=MODELS, help="where to write")
    parser.add_argument("--hand-only", action="store_true", help="train no other network")
    args = parser.parse_args()
    _hand(args)
    if args.hand_only:
        return
    scratch, scenes = args.scratch, partial(dataset.any_scenes, args.fonts)

    def render(folder: Path, make: dataset.Maker, count: int, seed: int) -> None:
        dataset.render(folder, make, round(count * args.effort), args.seed + seed)

    render(scratch, partial(scenes, None), SCENES, 0)
    overhead = partial(dataset.overhead_scenes, args.fonts)
    render(scratch / "overhead", partial(overhead, ANY), OVERHEAD_SCENES, 2)
    render(scratch / "emblems", partial(overhead, EMBLEMS), EMBLEM_SCENES, 4)
    render(scratch / "wall", partial(overhead, WALL), WALL_SCENES, 5)
    render(scratch / "marbled", partial(overhead, MARBLED), MARBLED_SCENES, 7)
    render(scratch / "confusing", partial(overhead, CONFUSING), CONFUSING_SCENES, 9)
    with ProcessPoolExecutor(2, get_context("spawn"), _one_thread, max_tasks_per_child=1) as pool:
        list(pool.map(partial(_first, args), FIRST))
        render(scratch / "harder", partial(scenes, scratch / "first"), HARDER_SCENES, 1)
        list(pool.map(partial(_second, args), SECOND))
        for job in (pool.submit(_third, args), pool.submit(_tilt, args)):
            job.result()
        pool.submit(_upright, args).result()
        render(scratch / "last", partial(scenes, scratch / "second"), LAST_SCENES, 6)
        list(pool.map(partial(_fourth, args), FOURTH))
        list(pool.map(partial(_fifth, args), FIFTH))
        shutil.copy(scratch / "fourth/finder.onnx", scratch / "fifth")  # to place real dice
        closeups = partial(dataset.closeups, args.fonts, scratch / "fifth")
        render(scratch / "closeups", closeups, CLOSE_DESIGNS, 11)
        pool.submit(_close, args).result()
        render(scratch / "blocks", partial(scenes, None, in_a_block=True), BLOCK_SCENES, 14)
        render(scratch / "hardest", partial(scenes, scratch / "fifth"), HARDEST_SCENES, 15)
        pool.submit(_eighth, args).result()
    trained = {name: scratch / stage / f"{name}.onnx" for name, stage in LAST.items()}
    quantise.quantise(trained, args.models, args.fonts, args.seed + 19)


if __name__ == "__main__":
    main()
