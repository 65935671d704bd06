"""One thing that may be a die, and what several looks at it add up to."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from zanzi.dice import Die, Kind
from zanzi.vision import crops, pips
from zanzi.vision.crops import Picture
from zanzi.vision.networks import FaceNetwork, Floats, Look, Spot

SURE = 0.9
BEYOND_DOUBT = 0.98  # below this, more looks are taken
STEADY_COUNT = 20  # as a likelihood ratio
OVERHEAD = 0.36  # sine of the slant up to which a crop has no up, and may be turned
CUTS = ((2, 1.03), (0, 0.97), (1, 1.0), (3, 1.0), (0, 1.07), (2, 0.94))  # quarter turns, zoom


@dataclass(frozen=True)
class Lore:
    """What teaching adds to the face network."""

    weights: Floats | None = None  # from a look's summary to a change in its logits
    pip_counts: Mapping[int, frozenset[int | None]] = field(default_factory=dict)  # by face

    def applied(self, look: Look) -> Look:
        if self.weights is None:
            return look
        return replace(look, logits=look.logits + np.append(look.summary, 1) @ self.weights)

    def bears_out(self, value: int, counted: int | None) -> bool:
        return counted == value or counted in self.pip_counts.get(value, ())


class Candidate:
    def __init__(self, network: FaceNetwork, lore: Lore, picture: Picture, spot: Spot) -> None:
        self._network, self._lore, self._picture = network, lore, picture
        self._cuts = list(CUTS)
        first = lore.applied(network.look(picture, spot))
        self._take([first])
        if self.likeness < 0.03:
            return
        moved = first.spot.distance(spot) / spot.span + abs(np.log(first.spot.span / spot.span)) / 2
        if moved < 0.09:
            if self.kind == "d10":  # a d6 has its pips for a second witness
                self._take([first, self._next_look()])
        else:  # the first look only served to centre the next
            self._take([self._next_look()])
            self._take([*self._looks, self._next_look()])
        doubtful = not self.agreed or self.confidence < BEYOND_DOUBT or 0.1 < self.blurred < 0.9
        if doubtful and self.likeness > 0.1:
            self.look_harder()

    def _next_look(self) -> Look:
        turns, zoom = self._cuts.pop(0)
        turns *= bool(np.linalg.norm(self.normal) < OVERHEAD)
        return self._lore.applied(self._network.look(self._picture, self.spot, turns, zoom))

    def look_harder(self) -> None:
        self._take([*self._looks, *(self._next_look() for _ in range(len(self._cuts)))])

    def _take(self, looks: list[Look]) -> None:
        self._looks = looks
        figures = [
            (k.spot.x, k.spot.y, k.spot.span, k.normal_error, k.piled, k.blurred) for k in looks
        ]
        x, y, span, self.normal_error, self.piled, self.blurred = np.mean(figures, axis=0).tolist()
        self.spot = Spot(x, y, span, looks[0].spot.score)
        self.normal: Floats = np.mean([look.normal for look in looks], axis=0)
        self.odds: Floats = np.mean([look.odds for look in looks], axis=0)
        self._counts = [pips.count(look.pip_map) for look in looks]
        if len(looks) > 3 and len(set(self._counts)) == 1 and (face := self._counts[0]):
            # Pips get missed, but seldom invented: a steady count outweighs lower faces.
            self.odds[: face - 1] /= STEADY_COUNT
            self.odds /= self.odds.sum()
        self._best = int(self.odds[: crops.OTHER_DIE].argmax())

    @property
    def kind(self) -> Kind:
        return crops.CLASSES[self._best][0]

    @property
    def value(self) -> int:
        return crops.CLASSES[self._best][1]

    @property
    def confidence(self) -> float:
        return float(self.odds[self._best])

    @property
    def is_die(self) -> bool:
        return bool(self.odds[crops.NOT_A_DIE] < 0.5)

    @property
    def likeness(self) -> float:
        """To a die, even one that cannot be read: from 0 to 1, by both networks."""
        legible = max(self.confidence, self.odds[crops.OTHER_DIE])
        return float(self.spot.score * (1 - self.odds[crops.NOT_A_DIE]) * (1 + legible) / 2)

    @property
    def is_foreign(self) -> bool:
        return bool(self.odds[crops.OTHER_DIE] > 0.5)

    @property
    def agreed(self) -> bool:
        """On a d10, every look names the same face. On a d6, most of them count its pips."""
        if self.kind == "d10":
            return all(look.logits.argmax() == self._best for look in self._looks)
        borne_out = sum(self._lore.bears_out(self.value, n) for n in self._counts)
        return 2 * borne_out > len(self._counts)

    @property
    def is_sure(self) -> bool:
        return self.agreed and self.confidence >= SURE

    def as_die(self, flat: bool) -> Die:
        confidence = self.confidence if self.agreed else min(self.confidence, 0.5)
        x, y, size = self.spot.x, self.spot.y, self.spot.span / crops.SPAN_PER_WIDTH[self.kind]
        return Die(
            self.value, self.kind, round(x), round(y), round(size), round(confidence, 3), flat
        )
