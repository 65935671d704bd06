"""Rendered examples on disk, in shards, so that both networks train from one rendering."""

import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import cv2

from training.scenes import make_scene
from zanzi.vision.networks import Finder

SHARD = 500


def render(
    folder: Path, scenes: int, seed: int, font_folder: Path, models: Path | None = None
) -> None:
    """Shards that are already there are kept. With `models`, scenes aim at their weak points."""
    folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor() as pool:
        list(
            pool.map(
                partial(_render_shard, folder, seed, font_folder, models),
                range(-(-scenes // SHARD)),
            )
        )


def load(folder: Path, network: str) -> list[Any]:
    """Scenes for `finder`, crops for `face`."""
    shards = sorted(folder.glob(f"*.{network}"))
    return [example for shard in shards for example in pickle.loads(shard.read_bytes())]


def _render_shard(
    folder: Path, seed: int, font_folder: Path, models: Path | None, shard: int
) -> None:
    file = folder / f"{seed}-{shard:04}.face"
    if file.exists():
        return
    cv2.setNumThreads(1)
    finder = Finder(models) if models else None
    made = [make_scene((seed, shard * SHARD + n), font_folder, finder) for n in range(SHARD)]
    file.with_suffix(".finder").write_bytes(pickle.dumps([scene for scene, _ in made]))
    file.with_suffix(".part").write_bytes(pickle.dumps([c for _, cut in made for c in cut]))
    file.with_suffix(".part").rename(file)
