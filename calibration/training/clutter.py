"""Things on a table that are not dice."""

import string
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from training import textures
from zanzi.sim.render import Picture


@dataclass
class _Brush:
    """One thing's place and size."""

    rng: Generator
    picture: Picture
    x: int
    y: int
    size: int
    die_width: float

    def paint(self, lightest: float = 1.0) -> list[float]:
        return [channel * 255 for channel in textures.colour(self.rng, 0.02, lightest)]

    def disc(self, x: float, y: float, radius: float, paint: list[float], line: int = -1) -> None:
        cv2.circle(self.picture, (int(x), int(y)), int(radius) + 1, paint, line, cv2.LINE_AA)

    def write(self, length: int, x: float, y: float, size: float, paint: list[float]) -> None:
        signs = list(string.ascii_letters + string.digits * 3)
        text, font = "".join(self.rng.choice(signs, length)), int(self.rng.integers(0, 5))
        at, line = (int(x), int(y)), int(size) // 14 + 1
        cv2.putText(self.picture, text, at, font, size / 30, paint, line, cv2.LINE_AA)

    def blob(self) -> None:
        self.disc(self.x, self.y, self.size, self.paint(), int(self.rng.choice([-1, -1, 2, 5])))

    def coin(self) -> None:
        """Or a token, a poker chip or a button."""
        rng, x, y = self.rng, self.x, self.y
        radius, body = self.die_width * rng.uniform(0.45, 1.2), self.paint()
        relief = [channel * rng.uniform(0.5, 0.8) for channel in body]
        ink = relief if rng.random() < 0.5 else self.paint()
        shadow = rng.normal((x, y), radius * 0.06)
        self.disc(shadow[0], shadow[1], radius, self.paint(0.3))
        self.disc(x, y, radius, body)
        self.disc(x, y, radius * rng.uniform(0.65, 0.95), ink, int(rng.integers(1, 3)))
        if rng.random() < 0.35:
            for angle in np.linspace(0, 2 * np.pi, rng.integers(7, 20)):
                spot = x + 0.85 * radius * np.cos(angle), y + 0.85 * radius * np.sin(angle)
                self.disc(*spot, radius * 0.08, ink)
        if rng.random() < 0.6:
            length = int(rng.integers(1, 3))
            self.write(length, x - radius * 0.3 * length, y + radius * 0.3, radius, ink)
        elif rng.random() < 0.6:
            head = rng.normal((x, y), radius * 0.3, (9, 2)).astype(np.int32)
            cv2.fillPoly(self.picture, [head], ink, cv2.LINE_AA)

    def box(self) -> None:
        """Some have holes, like a plug."""
        rng, size = self.rng, self.size
        sides = (size * rng.uniform(1, 8), size * rng.uniform(0.5, 4))
        corners = cv2.boxPoints(((self.x, self.y), sides, rng.uniform(0, 180)))
        shadow = corners + rng.normal(0, size * 0.2, 2)
        for outline, paint in ((shadow, self.paint(0.3)), (corners, self.paint())):
            cv2.fillConvexPoly(self.picture, outline.astype(np.int32), paint, cv2.LINE_AA)
        hole = self.paint(0.4)
        for x, y in rng.normal((self.x, self.y), size * 0.5, (rng.choice([0, 0, 0, 1, 2]), 2)):
            corner, across = np.array([x, y], int), size // 4 + 1
            cv2.rectangle(self.picture, corner.tolist(), (corner + across).tolist(), hole, -1)

    def cable(self) -> None:
        rng, side = self.rng, len(self.picture)
        axes, turn = rng.integers(20, side, 2).tolist(), rng.uniform(0, 180)
        line, at = self.size // 4 + 1, (self.x, self.y)
        cv2.ellipse(self.picture, at, axes, turn, 0, 200, self.paint(), line, cv2.LINE_AA)

    def word(self) -> None:
        self.write(int(self.rng.integers(1, 9)), self.x, self.y, self.size, self.paint())

    def page(self) -> None:
        size, paint = max(5.0, self.die_width * self.rng.uniform(0.15, 0.6)), self.paint(0.5)
        for line in range(-5, 5):
            self.write(20, self.x - 6 * size, self.y + line * size * 1.4, size, paint)

    def shard(self) -> None:
        corners = self.rng.normal((self.x, self.y), self.size * 2, (6, 2)).astype(np.int32)
        cv2.fillPoly(self.picture, [corners], self.paint(), cv2.LINE_AA)

    def dots(self) -> None:
        """A perforated sheet, or a spotted cloth."""
        radius, paint = self.die_width * self.rng.uniform(0.04, 0.2), self.paint()
        steps = np.arange(-5, 5) * (radius + 1) * self.rng.uniform(2.6, 6)
        for x in steps:
            for y in steps:
                self.disc(self.x + x, self.y + y, radius, paint)

    def stripe(self) -> None:
        rows = self.picture[self.y : self.y + self.size]
        rows[:] = rows // 2 + np.array(self.paint(), np.uint8) // 2

    def keyboard(self) -> None:
        pitch = int(self.die_width * self.rng.uniform(0.6, 1.6)) + 4
        frame, key, letter = self.paint(), self.paint(self.rng.choice([0.3, 1])), self.paint()
        lefts = range(self.x - 4 * pitch, self.x + 4 * pitch, pitch)
        tops = range(self.y - 2 * pitch, self.y + 2 * pitch, pitch)
        cv2.rectangle(self.picture, (lefts[0], tops[0]), (lefts.stop, tops.stop), frame, -1)
        for top in tops:
            for left in lefts:
                far = (left + pitch * 5 // 6, top + pitch * 5 // 6)
                cv2.rectangle(self.picture, (left, top), far, key, -1)
                self.write(1, left + pitch / 4, top + pitch / 2, pitch / 2, letter)


_THINGS = {
    _Brush.blob: 3, _Brush.coin: 4, _Brush.box: 4, _Brush.cable: 3, _Brush.word: 3, _Brush.page: 1,
    _Brush.shard: 3, _Brush.dots: 0.5, _Brush.stripe: 1.5, _Brush.keyboard: 1,
}  # fmt: skip


def cluttered(rng: Generator, picture: Picture, die_width: float) -> Picture:
    side, things, odds = len(picture), list(_THINGS), np.array(list(_THINGS.values()))
    for n in rng.choice(len(things), rng.choice([0, 0, 1, 2, 4, 8, 14]), p=odds / odds.sum()):
        x, y = rng.integers(0, side, 2).tolist()
        size = max(2, int(die_width * np.exp(rng.uniform(-2.2, 0.6))))
        things[n](_Brush(rng, picture, x, y, size, die_width))
    picture = textures.turned(rng, picture)
    if rng.random() < 0.15:  # the rim of a cup or a tray
        x, y = (int(v) for v in rng.normal(side / 2, side / 8, 2))
        rim = [channel * 255 for channel in textures.colour(rng, 0.02, 0.6)]
        cv2.circle(picture, (x, y), int(side * rng.uniform(0.85, 1.15)), rim, side, cv2.LINE_AA)
    return picture
