"""Rendered examples on disk, in shards, so that both networks train from one rendering."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from training.scenes import make_scene
from zanzi.sim.shapes import Floats

SHARD = 500
Columns = dict[str, NDArray[Any]]


def render(folder: Path, scenes: int, seed: int, font_folder: Path) -> None:
    """Shards that are already there are kept."""
    folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor() as pool:
        list(pool.map(partial(_render_shard, folder, seed, font_folder), range(scenes // SHARD)))


def load(folder: Path, group: str) -> Columns:
    """The columns of `scene` or of `crop`."""
    shards = [np.load(file) for file in sorted(folder.glob("*.npz"))]
    names = [name for name in shards[0] if name.startswith(group)]
    return {name.split("_", 1)[1]: np.concatenate([s[name] for s in shards]) for name in names}


def _padded(rows: Floats, length: int) -> Floats:
    return np.vstack([rows, np.full((length - len(rows), rows.shape[1]), np.nan)])


def _render_shard(folder: Path, seed: int, font_folder: Path, shard: int) -> None:
    file = folder / f"{seed}-{shard:04}.npz"
    if file.exists():
        return
    cv2.setNumThreads(1)
    scenes = [make_scene((seed, shard * SHARD + n), font_folder) for n in range(SHARD)]
    crops = [crop for scene in scenes for crop in scene.crops]
    with file.with_suffix(".part").open("wb") as part:
        np.savez(
            part,
            scene_picture=[scene.picture for scene in scenes],
            scene_dice=[_padded(scene.dice, 8) for scene in scenes],
            scene_may_turn=[scene.may_turn for scene in scenes],
            crop_picture=[crop.picture for crop in crops],
            crop_label=[crop.label for crop in crops],
            crop_normal=[crop.normal for crop in crops],
            crop_pips=[_padded(crop.pips, 6) for crop in crops],
            crop_may_turn=[crop.may_turn for crop in crops],
        )
    file.with_suffix(".part").rename(file)
