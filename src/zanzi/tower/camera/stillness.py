"""Tells a moving picture from a still one, and a still one from a frozen camera."""

from collections.abc import Iterator

import cv2
import numpy as np

from zanzi.errors import Conflict, TowerFault
from zanzi.text import Text
from zanzi.tower.camera.camera import REMEDY
from zanzi.tower.clock import Clock
from zanzi.vision.crops import Picture, resize

THUMBNAIL = (240, 180)
NOTICEABLE = 20  # grey levels
MOVING_PIXELS = 4  # of a thumbnail, where a die covers about 350
THROWN_PIXELS = 60
STILL_FRAMES = 3
PATIENCE_SECONDS = 5.0

RESTLESS = Text(
    "Something keeps moving in the picture. Press to read the dice again.",
    "Quelque chose bouge sur l'image. Appuyez pour relire les dés.",
)
FROZEN = Text(
    "The camera is frozen: it keeps sending the same picture.",
    "La caméra est figée : elle envoie toujours la même image.",
)


def thumbnail(frame: Picture) -> Picture:
    return resize(np.asarray(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), np.uint8), *THUMBNAIL)


def changed_pixels(before: Picture, after: Picture) -> int:
    """Between two thumbnails, allowing for a change of exposure."""
    gain = (cv2.mean(after)[0] + 1) / (cv2.mean(before)[0] + 1)
    difference = cv2.addWeighted(before, gain, after, -1, 0, dtype=cv2.CV_32F)
    return int(np.count_nonzero(np.abs(difference) > NOTICEABLE))


def is_same_scene(stored_thumbnail: bytes, frame: Picture) -> bool:
    before = np.frombuffer(stored_thumbnail, np.uint8).reshape(THUMBNAIL[::-1])
    return changed_pixels(before, thumbnail(frame)) < THROWN_PIXELS


def still_frames(frames: Iterator[Picture], clock: Clock) -> Iterator[Picture]:
    """Each frame that ends a run of STILL_FRAMES in which nothing moved."""
    return (frame for frame, run in settling_frames(frames, clock) if run >= STILL_FRAMES)


def settling_frames(frames: Iterator[Picture], clock: Clock) -> Iterator[tuple[Picture, int]]:
    """The same from one frame sooner, each with the length of its run."""
    give_up = clock.now() + PATIENCE_SECONDS
    previous = next(frames)
    anchor, run = thumbnail(previous), 1
    for frame in frames:
        # A live sensor is never twice the same, so a repeat proves nothing.
        frozen = np.array_equal(frame, previous)
        if not frozen:
            previous, small = frame, thumbnail(frame)
            anchor, run = (
                (anchor, run + 1) if changed_pixels(anchor, small) <= MOVING_PIXELS else (small, 1)
            )
            if run >= STILL_FRAMES - 1:
                yield frame, run
            if run >= STILL_FRAMES:
                give_up = clock.now() + PATIENCE_SECONDS
        if clock.now() > give_up:
            if frozen:
                raise TowerFault(FROZEN, REMEDY)
            raise Conflict(RESTLESS)
