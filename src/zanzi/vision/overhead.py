"""The closer looks that a die allows when it is seen from above."""

from zanzi.dice import Kind
from zanzi.vision.crops import SPAN_PER_WIDTH, Pyramid
from zanzi.vision.lore import Lore
from zanzi.vision.networks import DieNetworks, Spot, Stance, UprightLook

STEEPEST_VIEW = 0.45  # sine of the slant up to which these networks have been trained
QUARTER_TURNS = 4
CENTRING_LOOKS = 3


def _centre_of_cube(stance: Stance) -> Spot:
    """Half an edge behind the middle of its top face."""
    top = stance.aim.spot
    x, y = (top.x, top.y) - stance.normal * top.span / SPAN_PER_WIDTH["d6"] / 2
    return Spot(float(x), float(y), top.span, top.score)


class Overhead:
    """Each stance aims one upright look, so that a bad aim spoils no other."""

    def __init__(self, networks: DieNetworks, lore: Lore, picture: Pyramid, spot: Spot) -> None:
        self._networks, self._lore, self._picture, self._spot = networks, lore, picture, spot
        self.stances: list[Stance] = [networks.tilt.look(picture, spot)]
        self._upright: dict[Kind, list[UprightLook]] = {}

    def look_harder(self, kind: Kind) -> None:
        if kind == "d6" and len(self.stances) == 1:
            self._centre_cube()
        for turns in range(len(self.stances), QUARTER_TURNS):
            self.stances.append(self._networks.tilt.look(self._picture, self._spot, turns))
        self.look_upright(kind)

    def _centre_cube(self) -> None:
        """A cube with dark sides is first centred on its top face, which reads as tilt.

        So each look centres the next, and the earliest are dropped.
        """
        for turns in range(1, QUARTER_TURNS + CENTRING_LOOKS):
            spot = _centre_of_cube(self.stances[-1])
            self.stances.append(self._networks.tilt.look(self._picture, spot, turns))
        del self.stances[:-QUARTER_TURNS]

    def look_upright(self, kind: Kind) -> None:
        looks = self.upright(kind)
        for stance in self.stances[len(looks) :]:
            look = self._networks.upright.look(self._picture, stance.aim, kind)
            looks.append(self._lore.applied(look))

    def upright(self, kind: Kind) -> list[UprightLook]:
        """Those taken so far."""
        return self._upright.setdefault(kind, [])
