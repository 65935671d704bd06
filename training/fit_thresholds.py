"""Fit the reader's thresholds that depend on the weights, on renders that no benchmark shows.

Run it after any change to the models, and copy what it prints to src/zanzi/vision/thresholds.py.
"""

import argparse
import math
from collections.abc import Iterator, Mapping
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from training import closeups
from zanzi.dice import SIDES, DiceSet, Kind
from zanzi.sim import chamber
from zanzi.sim.physics import World
from zanzi.vision import thresholds
from zanzi.vision.classify import verdict
from zanzi.vision.classify.die import Viewer
from zanzi.vision.crops import CLASSES, OTHER_DIE, Floats, Pyramid
from zanzi.vision.detect.finder import Finder
from zanzi.vision.detect.search import Search
from zanzi.vision.flatness import pose_of
from zanzi.vision.networks import DieNetworks
from zanzi.vision.runtime import SHIPPED

FEWEST_THROWS, MOST_THROWS = 2, 10  # of one design
CLEAN_THROWS = 100
MISLED_AT_FIRST = 0.0005  # the share of these hard dice that may be misread with no second view


class Case(NamedTuple):
    label: int
    first: dict[str, Floats]  # the witnesses after one view by the face and tilt networks
    last: dict[str, Floats]  # and after every view


def _cases(seed: tuple[int, int], fonts: Path, networks: DieNetworks) -> Iterator[Case]:
    """A design is thrown again for as long as it misleads a network."""
    rng, wanted = np.random.default_rng(seed), FEWEST_THROWS
    design = closeups.hard_design(rng, "d6" if seed[1] % 2 else "d10", fonts)
    for throw in range(MOST_THROWS):
        if throw == wanted or design.foreign:
            return
        picture, mark, label = closeups.photograph(rng, design, margin=2)
        viewer = Viewer(Pyramid(picture), networks)
        (die,) = viewer.glance([mark.spot])
        die.tilt = viewer.centred(networks.tilt, [die.spot])
        die.weigh({})
        first = die.witnesses
        least = min(first[name][label] for name in ("face", "tilt"))
        if least < closeups.CERTAIN:  # or the other views would only agree
            viewer.add_views([die])
        wanted += 2 * int(least < 0.5)
        yield Case(label, first, die.witnesses)


def _best(witnesses: dict[str, Floats], weights: Mapping[str, float]) -> tuple[int, float]:
    faces = verdict.pool(witnesses, weights)[:OTHER_DIE]
    return int(faces.argmax()), float(faces.max())


def _accepted(cases: list[Case], weights: Mapping[str, float]) -> tuple[int, int]:
    """How many faces are accepted rightly, and how many wrongly."""
    answers = [(case.label, *_best(case.last, weights)) for case in cases]
    are_right = [label == face for label, face, sure in answers if sure >= thresholds.SURE]
    return are_right.count(True), are_right.count(False)


def _beyond_doubt(kind: Kind, cases: list[Case], weights: Mapping[str, float]) -> float:
    """The confidence that a first look seldom has when it is wrong."""
    first = [(case.label, *_best(case.first, weights)) for case in cases]
    misled = [sure * (face != label) for label, face, sure in first if CLASSES[face][0] == kind]
    return max(math.ceil(np.quantile(misled, 1 - MISLED_AT_FIRST) * 1000) / 1000, thresholds.SURE)


def _clean_error(kind: Kind, seed: int, models: Traversable) -> float:
    """In degrees: the error that the networks estimate for 3 in 4 of the twin's own dice."""
    rng, finder, networks = np.random.default_rng(seed), Finder(models), DieNetworks(models)
    errors = []
    for _ in range(CLEAN_THROWS):
        frame = chamber.photograph(World(DiceSet(6, kind), rng).placed())
        dice = Search(finder, Viewer(Pyramid(frame), networks), 6).dice
        errors += [pose_of(die).error for die in dice]
    return round(float(np.degrees(np.quantile(errors, 0.75))), 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--designs", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=77)
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"))
    parser.add_argument("--models", type=Path, default=SHIPPED)
    args = parser.parse_args()
    networks = DieNetworks(args.models)
    cases = [k for n in range(args.designs) for k in _cases((args.seed, n), args.fonts, networks)]

    # Every network keeps a vote: on real dice, each catches mistakes that the others share.
    # Nor may `close` outvote the three others.
    tallies = {n: _accepted(cases, {**thresholds.WEIGHTS, "close": n}) for n in range(1, 4)}
    for votes, (right, wrong) in tallies.items():
        print(f"With {votes} for close: of {len(cases)} dice, {right} right and {wrong} wrong")
    fewest = min(wrong for _, wrong in tallies.values())
    as_safe = [n for n, (_, wrong) in tallies.items() if wrong <= fewest + fewest**0.5]  # by chance
    weights = {**thresholds.WEIGHTS, "close": max(as_safe, key=tallies.__getitem__)}
    print(f"WEIGHTS = {weights}")
    print("BEYOND_DOUBT =", {kind: _beyond_doubt(kind, cases, weights) for kind in SIDES})
    print("CLEAN_ERROR =", {kind: _clean_error(kind, args.seed, args.models) for kind in SIDES})


if __name__ == "__main__":
    main()
