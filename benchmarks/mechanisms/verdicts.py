"""Whether throws are fair, and few enough of them cocked."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats

from .trials import Throw

LEVEL = 0.05  # for all of one kind's tests together
MOST_COCKED = 0.02
CLAIMS = (
    "Faces are uniform",
    "Faces are independent of those before",
    "Faces repeat as often as is fair",
    "Two dice match as often as is fair",
)


class Share(NamedTuple):
    hits: int
    tries: int

    @property
    def interval(self) -> tuple[float, float]:
        low, high = stats.binomtest(self.hits, self.tries).proportion_ci(1 - LEVEL)
        return float(low), float(high)

    def p_value(self, fair: float) -> float:
        return float(stats.binomtest(self.hits, self.tries, fair).pvalue) if self.tries else 1.0

    def __str__(self) -> str:
        if not self.tries:
            return "none thrown"
        low, high = self.interval
        return f"{self.hits / self.tries:.2%} ({low:.2%} to {high:.2%})"


def cocked(throws: Sequence[Throw]) -> Share:
    return Share(sum(throw.cocked for throw in throws), len(throws))


def _moves(throws: Sequence[Throw]) -> list[tuple[int, int]]:
    """Each die's face before and after, in the throws that would be scored."""
    flat = [throw for throw in throws if not throw.cocked]
    return [move for throw in flat for move in zip(throw.before, throw.after, strict=True)]


def repeats(throws: Sequence[Throw]) -> Share:
    moves = _moves(throws)
    return Share(sum(before == after for before, after in moves), len(moves))


def p_values(throws: Sequence[Throw]) -> dict[str, float]:
    """For throws of one kind."""
    sides = int(throws[0].kind[1:])
    table = np.zeros((sides, sides))
    for before, after in _moves(throws):
        table[before - 1, after - 1] += 1
    seen = table[table.any(axis=1)][:, table.any(axis=0)]
    flat = [throw.after for throw in throws if not throw.cocked]
    pairs = [a == b for faces in flat for a, b in zip(faces[::2], faces[1::2], strict=False)]
    found = (
        float(stats.chisquare(table.sum(axis=0)).pvalue),
        float(stats.chi2_contingency(seen).pvalue),
        repeats(throws).p_value(1 / sides),
        Share(sum(pairs), len(pairs)).p_value(1 / sides),
    )
    return dict(zip(CLAIMS, found, strict=True))


def failures(throws: Sequence[Throw]) -> list[str]:
    tests = p_values(throws)
    failed = [claim for claim, p in tests.items() if not p >= LEVEL / len(tests)]
    if cocked(throws).interval[1] >= MOST_COCKED:
        failed.append(f"Under {MOST_COCKED:.0%} are cocked")
    return failed
