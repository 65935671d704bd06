"""The one rule by which the witnesses to a die's face add up.

The networks learnt from the same dice, so their doubts must not add up to a certainty. The verdict
is therefore their geometric mean: it is no surer than they are, and any one of them can sink it.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from zanzi.dice import SIDES
from zanzi.vision import thresholds
from zanzi.vision.crops import NOT_A_DIE, OTHER_DIE, Floats

# For each face that has an emblem in place of pips: what gets counted on it.
Emblems = Mapping[int, frozenset[int | None]]


def by_pips(counts: Sequence[int | None], emblems: Emblems) -> Floats:
    """The share of the views that shows each face. Pips that form none speak for all alike."""
    shares = np.zeros(OTHER_DIE + 1)
    for count in counts:
        faces = {face for face, seen in emblems.items() if count in seen} | (
            {count} if count else set()
        )
        for face in faces or range(1, SIDES["d6"] + 1):
            shares[face - 1] += 1 / len(counts) / (len(faces) or SIDES["d6"])
    return shares


def pool(
    witnesses: Mapping[str, Floats], weights: Mapping[str, float] = thresholds.WEIGHTS
) -> Floats:
    """The probabilities of the face network's classes. It alone says if there is no die at all."""
    face = witnesses["face"]
    opinions = np.full((len(witnesses), NOT_A_DIE), face[:NOT_A_DIE])  # for classes that one lacks
    for row, opinion in zip(opinions, witnesses.values(), strict=True):
        row[: len(opinion)] = opinion[:NOT_A_DIE]
    # The face network maps the pips too, so they are no network of their own.
    networks = sum(weights[name] for name in witnesses if name != "pips")
    shares = np.array([weights[name] for name in witnesses]) / networks
    pooled = np.exp(shares @ np.log(opinions + thresholds.LEAST_PROBABILITY))
    return np.concatenate([pooled * ((1 - face[NOT_A_DIE]) / pooled.sum()), face[NOT_A_DIE:]])
