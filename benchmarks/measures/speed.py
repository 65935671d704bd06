"""Time and memory for a 1280x960 frame of six dice, on one thread."""

import resource
import time
from importlib.resources.abc import Traversable
from statistics import median

import numpy as np

from measures.tally import Baseline
from zanzi.dice import SIDES, DiceSet
from zanzi.sim import chamber
from zanzi.sim.physics import World
from zanzi.vision.profile import AS_DESIGNED
from zanzi.vision.reader import Reader


def report(models: Traversable, baseline: Baseline) -> None:
    reader, rng = Reader(AS_DESIGNED, models=models), np.random.default_rng(1)
    for kind in SIDES:
        ours, theirs = [], []
        for _ in range(20):
            frame = chamber.photograph(World(DiceSet(6, kind), rng).placed())
            frame += rng.integers(0, 5, frame.shape, np.uint8)
            started = time.process_time()
            reader.read(frame, kind, 6)
            ours.append(time.process_time() - started)
            if baseline:
                started = time.process_time()
                baseline(frame)
                theirs.append(time.process_time() - started)
        beside = f"; the baseline takes {median(theirs) * 1000:.1f} ms" if theirs else ""
        print(f"Six {kind} in 1280x960: {median(ours) * 1000:.1f} ms{beside}")
    print(f"Peak memory so far: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")
