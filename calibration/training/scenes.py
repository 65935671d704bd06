"""Random rendered scenes, and the examples that the two networks learn from."""

from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from training import designs, textures
from zanzi import dimensions
from zanzi.dice import Kind
from zanzi.sim import chamber
from zanzi.sim.render import LOOKING_DOWN, Lighting, Picture, PlacedDie, Viewpoint, draw_dice
from zanzi.sim.shapes import Floats, turn_x, turn_z
from zanzi.vision import crops

SCENE = 192  # as the finder sees it
STORED_CROP = 92  # leaves room to turn and shift
WIDTH = dimensions.D6_EDGE


@dataclass
class CropExample:
    picture: Picture
    label: int
    normal: Floats  # of the top face: (right, down) across the line of sight
    pips: Floats  # from the crop's centre, in its pixels
    may_turn: bool  # a slanted photograph has an up; an overhead one has none


@dataclass
class Scene:
    picture: Picture
    dice: Floats  # rows of x, y, span
    may_turn: bool
    crops: list[CropExample]


def make_scene(seed: tuple[int, int], font_folder: Path) -> Scene:
    rng = np.random.default_rng(seed)
    kind: Kind = "d6" if rng.random() < 0.52 else "d10"
    in_tower = rng.random() < 0.16
    seen_width = rng.uniform(26, 40) if in_tower else np.exp(rng.uniform(np.log(11), np.log(115)))
    side = int(SCENE * np.clip((90 if in_tower else rng.uniform(36, 72)) / seen_width, 1, 2.6))
    width = float(seen_width * side / SCENE)
    pitch = (
        0.0
        if in_tower
        else np.radians(rng.choice([8, 25, 56], p=[0.5, 0.28, 0.22]) * rng.random() ** 0.7)
    )
    pitch *= 0.75 if kind == "d10" else 1
    view, target = _viewpoint(rng, side, width, pitch, in_tower)

    design = designs.standard(kind) if in_tower else designs.random_design(rng, kind, font_folder)
    count = (
        0 if rng.random() < 0.05 else int(min(int(rng.integers(2, 8)), (side / width) ** 2 / 2 + 1))
    )
    mixed = not in_tower and rng.random() < 0.4
    chosen = [
        designs.random_design(rng, kind, font_folder) if mixed else design for _ in range(count)
    ]
    placed = _scatter(rng, chosen, target, WIDTH * side / width / 2, pitch < 0.3)

    if in_tower:
        picture = np.empty((side, side, 3), np.uint8)
        chamber.draw_chamber(picture, view, rng.uniform(0, 7))
    else:
        picture = textures.clutter(rng, textures.table(rng, side), width)
        if rng.random() < 0.12:  # dice the colour of the table
            like = np.full_like(picture, np.array(design.finish.body) * 255 * rng.uniform(0.7, 1))
            picture = np.asarray(cv2.addWeighted(picture, 0.2, like, 0.8, 0), np.uint8)
    as_built = in_tower and rng.random() < 0.6
    draw_dice(picture, [die for die, _ in placed], view, Lighting() if as_built else _lighting(rng))
    if as_built:
        picture = np.asarray(cv2.GaussianBlur(picture, (3, 3), 0.7), np.uint8)
    else:
        picture = textures.through_a_camera(rng, picture, width)

    may_turn = bool(pitch < 0.2)
    spots = np.array([_spot(die, view) for die, _ in placed]).reshape(-1, 3)
    examples = [
        _crop(picture, die, design, view, may_turn)
        for (die, design), (x, y, span) in zip(placed, spots, strict=True)
        if span * 0.3 < min(x, y, side - x, side - y) and not _is_covered(die, placed)
    ]
    examples += _not_dice(rng, picture, spots, width)
    small = cv2.resize(picture, (SCENE, SCENE), interpolation=cv2.INTER_AREA)
    spots = (spots + np.array([0.5, 0.5, 0])) * SCENE / side - np.array([0.5, 0.5, 0])
    return Scene(np.asarray(small, np.uint8), spots, may_turn, examples)


def _viewpoint(
    rng: Generator, side: int, width: float, pitch: float, in_tower: bool
) -> tuple[Viewpoint, Floats]:
    """A camera, and the point off its axis that the scene's window is centred on."""
    distance = dimensions.CAMERA_HEIGHT if in_tower else WIDTH * np.exp(rng.uniform(1.8, 3.6))
    distance = max(distance, WIDTH * side / width * 1.3)
    rotation = turn_z(rng.normal(0, 0.12)) @ LOOKING_DOWN @ turn_x(-pitch)
    target = np.append(rng.uniform(-1, 1, 2) * distance * (0.2 if pitch < 0.5 else 0.08), WIDTH / 2)
    view = Viewpoint(-rotation[2] * distance, rotation, width * distance / WIDTH, (0, 0))
    x, y = side / 2 - view.project(target)
    return replace(view, centre=(x, y)), target


def _lighting(rng: Generator) -> Lighting:
    towards = turn_z(rng.uniform(0, 7)) @ turn_x(rng.uniform(0, 1.1)) @ (0, 0, 1)
    ambient = rng.uniform(0.2, 0.95)
    direct = (1.05 - ambient) / np.sqrt(towards[2])
    return Lighting(
        tuple(towards), ambient, direct, rng.uniform(0.1, 0.85), rng.uniform(0.02, 0.35)
    )


def _scatter(
    rng: Generator, chosen: list[designs.Design], target: Floats, reach: float, may_cock: bool
) -> list[tuple[PlacedDie, designs.Design]]:
    """Apart, touching, tipped or stacked."""
    placed: list[tuple[PlacedDie, designs.Design]] = []
    clumping = rng.choice([0.1, 0.5, 0.9])
    for design in chosen:
        solid = design.solid
        for _ in range(12):
            tilt = np.radians(rng.uniform(2, 32)) if may_cock and rng.random() < 0.15 else 0.0
            spin, heading = rng.uniform(0, 2 * np.pi, 2)
            rotation = solid.lying_on(int(rng.integers(len(solid.values))), spin, tilt, heading)
            position = target + rng.uniform(-reach, reach, 3) * 0.8
            lift, room = 0.0, WIDTH * (1.2 if solid.kind == "d6" else 1.08)
            if placed and rng.random() < clumping:
                other = placed[rng.integers(len(placed))][0]
                gap = room * rng.uniform(1, 1.2)
                if solid.kind == "d6" and not tilt and rng.random() < 0.4:  # face against face
                    top = other.rotation @ solid.ups[solid.top_face(other.rotation)[0]]
                    heading = np.arctan2(top[1], top[0]) + rng.integers(4) * np.pi / 2
                    rotation = solid.lying_on(int(rng.integers(6)), heading)
                    gap, room = WIDTH * rng.uniform(1.01, 1.1), WIDTH
                elif may_cock and rng.random() < 0.05:
                    gap, room, lift = (
                        WIDTH * rng.uniform(0.45, 0.9),
                        WIDTH * 0.4,
                        2 * solid.inradius,
                    )
                position = other.position + turn_z(heading) @ (gap, 0, 0)
            position[2] = solid.resting_height(rotation) + lift
            if all(np.linalg.norm((position - die.position)[:2]) >= room for die, _ in placed):
                placed.append((PlacedDie(solid, design.finish, position, rotation), design))
                break
    return placed


def _is_covered(die: PlacedDie, placed: list[tuple[PlacedDie, designs.Design]]) -> bool:
    gaps = [other.position - die.position for other, _ in placed]
    return any(gap[2] > WIDTH / 2 and np.linalg.norm(gap[:2]) < WIDTH * 1.1 for gap in gaps)


def _spot(die: PlacedDie, view: Viewpoint) -> Floats:
    depth = (die.position - view.position) @ view.rotation[2]
    span = 2 * die.solid.inradius * crops.SPAN_PER_WIDTH[die.solid.kind] * view.focal / depth
    return np.append(view.project(die.position), span)


def _crop(
    picture: Picture, die: PlacedDie, design: designs.Design, view: Viewpoint, may_turn: bool
) -> CropExample:
    solid = die.solid
    x, y, span = _spot(die, view)
    face, _ = solid.top_face(die.rotation)
    sight = crops.sight_axes(view.rotation @ (die.position - view.position))
    normal = sight @ view.rotation @ die.rotation @ solid.normals[face]
    pips = np.zeros((0, 2))
    if design.pips:
        axes = np.array([np.cross(solid.ups[face], solid.normals[face]), -solid.ups[face]])
        on_die = solid.mark_centres[face] + design.pips[face] @ axes * solid.inradius
        pips = (
            (view.project(on_die @ die.rotation.T + die.position) - (x, y)) * crops.CROP_SPAN / span
        )
    label = crops.CLASSES.index((solid.kind, solid.values[face]))
    return CropExample(
        crops.cut(picture, x, y, span, STORED_CROP), label, normal[:2], pips, may_turn
    )


def _not_dice(rng: Generator, picture: Picture, spots: Floats, width: float) -> list[CropExample]:
    """The busiest of a few places where no die is centred, or where only part of one shows."""
    found = []
    for _ in range(4):
        x, y = rng.uniform(0, len(picture), 2)
        span = width * np.exp(rng.uniform(-0.7, 1))
        if all(np.hypot(x - a, y - b) > 0.45 * size or span < 0.45 * size for a, b, size in spots):
            found.append(crops.cut(picture, x, y, span, STORED_CROP))
    found.sort(key=lambda crop: -float(crop[26:-26, 26:-26].std(axis=(0, 1)).sum()))
    wanted = int(rng.random() < 0.5)
    return [
        CropExample(crop, crops.NOT_A_DIE, np.zeros(2), np.zeros((0, 2)), True)
        for crop in found[:wanted]
    ]
