"""Real photographs from fixed cameras, read as a tower reads: with a profile, kind and count."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from importlib.resources.abc import Traversable
from pathlib import Path

import cv2
import numpy as np

from measures.photos import Photos, sets_in
from measures.sheet import ContactSheet
from measures.tally import count_reading, print_heading, print_row
from zanzi.vision import crops, files
from zanzi.vision.calibration import profile as profiles
from zanzi.vision.calibration.profile import Profile
from zanzi.vision.classify.die import Viewer
from zanzi.vision.crops import Picture, Pyramid
from zanzi.vision.detect.finder import Finder
from zanzi.vision.detect.search import Search
from zanzi.vision.flatness import Pose, pose_of
from zanzi.vision.networks import DieNetworks
from zanzi.vision.reader import Reader
from zanzi.vision.tilt_limit import limit_of, tilt_of
from zanzi.vision.uncalibrated.level import top_normal

TILTS = (0, 5, 10, 12, 15, 18, 20)  # degrees
WAYS = np.array([(np.cos(n * np.pi / 4), np.sin(n * np.pi / 4)) for n in range(8)])

Rigs = dict[str, tuple[Photos, Profile]]


def _poses(photos: Photos, models: Traversable) -> Iterator[tuple[Pyramid, list[Pose]]]:
    """Each photograph, and how its dice lie by all the views that a doubtful die gets."""
    finder, networks = Finder(models), DieNetworks(models)
    for file, _ in photos:
        viewer = Viewer(Pyramid(files.load(file)), networks)
        dice = Search(finder, viewer).dice
        viewer.add_views(dice)
        yield viewer.picture, [pose_of(die) for die in dice]


def fit_profile(photos: Photos, models: Traversable) -> Profile:
    """The lens and the level on which the dice of these photographs agree best."""
    height, width = files.load(photos[0][0]).shape[:2]
    poses = [pose for _, throw in _poses(photos, models) for pose in throw]
    ups = {
        focal: np.mean([top_normal(pose, width, height, focal) for pose in poses], axis=0)
        for focal in np.geomspace(0.5, 6, 25) * width
    }
    focal = max(ups, key=lambda focal: float(np.linalg.norm(ups[focal])))
    nadir = ups[focal][:2] / ups[focal][2] * focal + (width / 2, height / 2)
    return Profile(version=1, width=width, height=height, focal=focal, nadir=tuple(nadir))


def _put_wrong(profile: Profile, heading: float, zoom: float) -> Profile:
    """With its vertical turned by 2° towards `heading`, and its focal length multiplied."""
    right, down, ahead = crops.sight_axes(-profile.up)
    aside = right * np.cos(heading) + down * np.sin(heading)
    ray, focal = ahead + aside * np.tan(np.radians(2)), profile.focal * zoom
    nadir = ray[:2] / ray[2] * focal + (profile.width / 2, profile.height / 2)
    return profile.model_copy(update={"focal": focal, "nadir": tuple(nadir)})


def _save_roughly(picture: Picture) -> Picture:
    jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 60])[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), np.uint8)


def _shrink(picture: Picture) -> Picture:
    return crops.resize(picture, *(round(side * 0.6) for side in picture.shape[1::-1]))


def _tally(
    photos: Photos,
    cameras: Sequence[Profile],
    models: Traversable,
    sheet: ContactSheet | None = None,
    change: Callable[[Picture], Picture] | None = None,
) -> Counter[str]:
    tally: Counter[str] = Counter()
    for n, camera in enumerate(cameras):
        reader = Reader(camera, models=models)
        for file, label in photos[n :: len(cameras)]:
            picture = change(files.load(file)) if change else files.load(file)
            count = len(label.values) if label.values else (label.model_extra or {}).get("count")
            reading = reader.read(picture, label.known_kind, count)
            tally += count_reading(picture, label, reading, sheet)
    return tally


def rigs_in(folder: Path, given: Path | None, to_fit: Sequence[str], models: Traversable) -> Rigs:
    """The sets that have a profile: the one given, one in `profiles` beside them, or one fitted."""
    sets, rigs = sets_in(folder), {}
    if unknown := set(to_fit) - set(sets):
        raise SystemExit(f"No set is called {', '.join(unknown)}. These are: {', '.join(sets)}.")
    for name, photos in sets.items():
        home = photos[0][0].parent
        stored = given or home.parent / "profiles" / f"{home.name}.json"
        if name in to_fit:
            rigs[name] = photos, fit_profile(photos, models)
        elif given or stored.exists():
            rigs[name] = photos, profiles.load(stored)
    return rigs


def report(rigs: Rigs, models: Traversable, sheet: ContactSheet) -> None:
    print_heading("With profile, kind and count")
    for name, (photos, profile) in rigs.items():
        print_row(name, _tally(photos, [profile], models, sheet))


def report_changed(rigs: Rigs, models: Traversable) -> None:
    print_heading("The same, changed")
    for name, (photos, profile) in rigs.items():
        print_row(f"{name}, JPEG 60", _tally(photos, [profile], models, change=_save_roughly))
        print_row("  at 60% of the size", _tally(photos, [profile], models, change=_shrink))
        zooms = (0.95, 1.05, 0.95, 1.05)
        wrong = [_put_wrong(profile, n * np.pi / 2, zoom) for n, zoom in enumerate(zooms)]
        print_row("  profile 2 degrees and 5% out", _tally(photos, wrong, models))


def report_tilt_curve(rigs: Rigs, models: Traversable) -> None:
    """How often the level rule refuses a tipped die, given the errors of real photographs.

    No photograph has a known tilt, so each flat die in turn has one added to its measured angle.
    """
    print(f"\n{'Called cocked, with a tilt added':36}", *(f"{tilt:5} deg" for tilt in TILTS))
    for name, (photos, profile) in rigs.items():
        flat = [(file, label) for file, label in photos if not label.must_be_refused]
        dice = [
            (tilt_of(pose, profile, picture.width), limit_of(pose, poses))
            for picture, poses in _poses(flat, models)
            for pose in poses
        ]
        cells = []
        for added in TILTS:
            cocked = [np.hypot(*(tilt + added * WAYS).T) > limit for tilt, limit in dice]
            cells.append(f"{np.sum(cocked) / max(np.size(cocked), 1):9.1%}")
        print(f"{name:36}", *cells, flush=True)
