"""A small ray caster for convex dice, on numpy and OpenCV alone."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from zanzi.sim.marks import TILE, Ink
from zanzi.sim.shapes import Floats, Solid

Picture = NDArray[np.uint8]
Singles = NDArray[np.float32]
Faces = NDArray[np.intp]  # indexes
Colour = tuple[float, float, float]  # blue, green, red, from 0 to 1

LOOKING_DOWN = np.diag([1.0, -1.0, -1.0])


@dataclass(frozen=True)
class Viewpoint:
    """A pinhole camera; `rotation` takes world axes to its own (right, down, ahead)."""

    position: Floats
    rotation: Floats
    focal: float
    centre: tuple[float, float]

    def project(self, points: Floats) -> Floats:
        seen = (points - self.position) @ self.rotation.T
        return np.asarray(seen[..., :2] / seen[..., 2:] * self.focal + self.centre)


@dataclass(frozen=True)
class Lighting:
    towards: tuple[float, float, float] = (0.12, 0.2, 0.97)
    ambient: float = 0.4
    direct: float = 0.6
    shadow: float = 0.4
    shadow_blur: float = 0.2  # in die radii
    contact_shadow: float = 0.0  # where the die hides the sky from the floor


@dataclass(frozen=True)
class Finish:
    """How a die looks."""

    ink: Ink
    body: Colour = (0.88, 0.92, 0.93)
    ink_colour: Colour = (0.07, 0.07, 0.07)
    corner: float = 0.93  # corners are cut by a sphere of this share of the die's radius
    soft_edge: float = 0.04
    gloss: float = 0.08
    shininess: float = 30.0
    engraving: float = 0.5
    pattern: NDArray[np.uint8] | None = None  # colour tiles that stand in for `body`
    red_faces: tuple[int, ...] = ()
    translucency: float = 0.0  # how much the far faces show through


@dataclass(frozen=True)
class PlacedDie:
    solid: Solid
    finish: Finish
    position: Floats
    rotation: Floats


def draw_dice(
    picture: Picture, dice: Sequence[PlacedDie], view: Viewpoint, light: Lighting
) -> None:
    """Paint the dice, and their shadows on the floor, over `picture`."""
    nearest = np.full(picture.shape[:2], np.inf, np.float32)
    from_the_sky = Lighting((0, 0, 1), shadow=light.contact_shadow, shadow_blur=0.25)
    for die in dice:
        _draw_shadow(picture, die, view, light)
        if light.contact_shadow:
            _draw_shadow(picture, die, view, from_the_sky)
    for die in dice:
        _draw_die(picture, nearest, die, view, light)


def _window(points: Floats, margin: float, picture: Picture) -> tuple[slice, slice] | None:
    left, top = np.maximum(points.min(axis=0) - margin, 0).astype(int)
    right, bottom = np.minimum(points.max(axis=0) + margin, picture.shape[1::-1]).astype(int)
    return (slice(top, bottom), slice(left, right)) if right > left and bottom > top else None


def _draw_shadow(picture: Picture, die: PlacedDie, view: Viewpoint, light: Lighting) -> None:
    corners = die.solid.vertices @ die.rotation.T * die.finish.corner + die.position
    on_floor = view.project(corners - np.outer(corners[:, 2] / light.towards[2], light.towards))
    blur = light.shadow_blur * die.solid.radius * view.focal
    blur /= float(np.linalg.norm(die.position - view.position))
    if (window := _window(on_floor, 2 * blur + 2, picture)) is None:
        return
    outline = cv2.convexHull((on_floor - (window[1].start, window[0].start)).astype(np.int32))
    lit = np.full(picture[window].shape, 255, np.uint8)
    cv2.fillConvexPoly(lit, outline, (255 * (1 - light.shadow),) * 3)
    box = (int(blur) * 2 + 1,) * 2
    picture[window] = cv2.multiply(
        picture[window], cv2.blur(cv2.blur(lit, box), box), scale=1 / 255
    )


def _draw_die(
    picture: Picture, nearest: Singles, die: PlacedDie, view: Viewpoint, light: Lighting
) -> None:
    outline = view.project(die.solid.vertices @ die.rotation.T + die.position)
    if (window := _window(outline, 2, picture)) is None:
        return
    rows, columns = np.mgrid[window].astype(np.float32)
    across, down = (columns - view.centre[0]) / view.focal, (rows - view.centre[1]) / view.focal
    rays = np.stack([across, down, np.ones_like(down)]).reshape(3, -1).astype(np.float32)
    rays = (view.rotation @ die.rotation).T.astype(np.float32) @ rays
    # From here on, lengths are in inradii, in the die's own axes.
    eye = ((view.position - die.position) @ die.rotation / die.solid.inradius).astype(np.float32)
    depth = _first_hits(eye, rays, die)
    shown = (depth * die.solid.inradius < nearest[window].ravel()).nonzero()[0]
    if not len(shown):
        return
    rays, depth = rays[:, shown], depth[shown]
    colours = _shade(eye[:, None] + rays * depth, eye, die, light)
    at = np.unravel_index(shown, rows.shape)
    picture[window][at] = (np.clip(colours, 0, 1) * 255).T
    nearest[window][at] = depth * die.solid.inradius


def _corner_radius(die: PlacedDie) -> float:
    return die.solid.radius * die.finish.corner / die.solid.inradius


def _first_hits(eye: Singles, rays: Singles, die: PlacedDie) -> Singles:
    """How far along each ray the die begins: inside every face's plane and the corner sphere."""
    normals = die.solid.normals.astype(np.float32)
    clearance = 1 - normals @ eye
    clearance[np.abs(clearance) < 1e-4] = 1e-4
    inverse = (normals / clearance[:, None]) @ rays
    enter = 1 / np.maximum(inverse[clearance < 0].min(axis=0), 1e-9)
    leave = 1 / np.maximum(inverse[clearance > 0].max(axis=0), 1e-9)
    squared = (rays * rays).sum(axis=0)
    closest = -(eye @ rays) / squared
    miss = ((eye[:, None] + rays * closest) ** 2).sum(axis=0)
    half_chord = np.sqrt(np.maximum(_corner_radius(die) ** 2 - miss, 0) / squared)
    enter, leave = np.maximum(enter, closest - half_chord), np.minimum(leave, closest + half_chord)
    return np.where(enter < leave, enter, np.inf).astype(np.float32)


def _sample(tiles: NDArray[np.uint8], x: Singles, y: Singles) -> Singles:
    """Bilinear look-up, as (channels, points). `remap` wants maps under 32,767 wide."""
    maps = [np.resize(axis, (len(axis) // 1024 + 1, 1024)) for axis in (x, y)]
    found = cv2.remap(tiles, maps[0], maps[1], cv2.INTER_LINEAR)
    return (found.reshape(maps[0].size, -1)[: len(x)].T / np.float32(255)).astype(np.float32)


def _on_tiles(points: Singles, face: Faces, solid: Solid) -> tuple[Singles, ...]:
    """Each point's place in the tiles, and the right and up of its face."""
    up = solid.ups.astype(np.float32).T[:, face]
    right = np.cross(solid.ups, solid.normals).astype(np.float32).T[:, face]
    offset = points - (solid.mark_centres / solid.inradius).astype(np.float32).T[:, face]
    x = np.clip(((offset * right).sum(axis=0) + 1) * TILE / 2 - 0.5, 0, TILE - 1)
    y = np.clip((1 - (offset * up).sum(axis=0)) * TILE / 2 - 0.5, 0, TILE - 1)
    return x, y + (face * TILE).astype(np.float32), right, up


def _seen_through(points: Singles, eye: Singles, face: Faces, die: PlacedDie) -> Singles:
    """How bright the far side looks along the refracted ray: by its face, and by its ink."""
    normals = die.solid.normals.astype(np.float32)
    rays = (-eye / np.linalg.norm(eye))[:, None] - 0.6 * normals.T[:, face]
    lengths = (1 - normals @ points) / np.maximum(normals @ rays, 1e-6)
    lengths[face, np.arange(len(face))] = np.inf
    far = lengths.argmin(axis=0)
    x, y, _, _ = _on_tiles(points + rays * lengths.min(axis=0), far, die.solid)
    ink = _sample(np.asarray(cv2.blur(die.finish.ink, (5, 5)), np.uint8), x, y)[0]
    contrast = np.mean(die.finish.ink_colour) - np.mean(die.finish.body)
    return np.asarray(0.5 * np.sin(far * 2.4) + ink * np.sign(contrast), np.float32)


def _shade(points: Singles, eye: Singles, die: PlacedDie, light: Lighting) -> Singles:
    solid, finish = die.solid, die.finish
    normals = solid.normals.astype(np.float32)
    heights = normals @ points
    face = heights.argmax(axis=0)
    blend = np.exp((heights - 1) / np.float32(finish.soft_edge))
    reach = np.sqrt((points * points).sum(axis=0))
    round_blend = np.exp((reach - _corner_radius(die)) / np.float32(finish.soft_edge))
    normal = normals.T @ blend + points / reach * round_blend

    x, y, right, up = _on_tiles(points, face, solid)
    ink = _sample(finish.ink, x, y)[0]
    hollow = np.asarray(cv2.blur(finish.ink, (9, 9)), np.uint8)
    level = _sample(hollow, x, y)[0]
    slope = right * (_sample(hollow, x + 1, y)[0] - level) - up * (
        _sample(hollow, x, y + 1)[0] - level
    )
    normal += slope * (8 * finish.engraving * ink)
    normal /= np.sqrt((normal * normal).sum(axis=0))

    inks = np.tile(np.array(finish.ink_colour, np.float32), (len(normals), 1))
    inks[list(finish.red_faces)] = (0.1, 0.1, 0.75)
    plain = np.array(finish.body, np.float32)[:, None]
    body = plain if finish.pattern is None else _sample(finish.pattern, x, y)
    if finish.translucency:
        body = body * (1 + finish.translucency * _seen_through(points, eye, face, die))
    albedo = body + (inks.T[:, face] - body) * ink

    lamp = (np.array(light.towards) @ die.rotation).astype(np.float32)
    halfway = lamp + eye / np.linalg.norm(eye)
    halfway /= np.linalg.norm(halfway)
    sky = 0.7 + 0.3 * (die.rotation[2].astype(np.float32) @ normal)
    diffuse = light.ambient * sky + light.direct * np.maximum(lamp @ normal, 0)
    glint = finish.gloss * np.exp(finish.shininess * (halfway @ normal - 1))
    return np.asarray(albedo * diffuse + glint, np.float32)
