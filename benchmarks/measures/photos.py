"""The reader on labelled photographs. It is told neither the kind nor the count."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from importlib.resources.abc import Traversable
from pathlib import Path
from random import Random

import numpy as np

from measures.sheet import ContactSheet, tile
from measures.variations import varied
from zanzi.vision import files, labelled, teaching
from zanzi.vision.crops import Picture
from zanzi.vision.labelled import Label
from zanzi.vision.reader import Reader

Baseline = Callable[[Picture], list[int]] | None
Photos = list[tuple[Path, Label]]
Pictures = Iterable[tuple[Picture, Label]]
COLUMNS = ("to read", "right", "ok and right", "ok but wrong", "to refuse", "refused", "baseline")
LESSONS = 72  # twelve throws of six dice


def _sets(folder: Path) -> dict[str, Photos]:
    sets = defaultdict(list)
    for root in sorted(file.parent for file in folder.rglob(labelled.LABELS)) or [folder]:
        for file, label in labelled.read(root):
            own = (
                root.name
                if label.trouble
                else str(file.parent.relative_to(folder.resolve().parent))
            )
            sets[
                own.removeprefix(f"{folder.name}/") + " (foreign)" * (label.trouble == "foreign")
            ].append((file, label))
    return sets


def _loaded(photos: Photos) -> Pictures:
    return ((files.load(file), label) for file, label in photos)


def _copies(photos: Photos, copies: int, seed: int) -> Iterator[tuple[Picture, Label]]:
    rng = np.random.default_rng(seed)
    for picture, label in _loaded(photos):
        for _ in range(copies):
            yield varied(picture, rng), label


def _tally(
    reader: Reader, shown: Pictures, baseline: Baseline, sheet: ContactSheet
) -> Counter[str]:
    tally: Counter[str] = Counter()
    for picture, label in shown:
        reading, bad = reader.read(picture), label.must_be_refused
        ok, right = reading.status == "ok", list(reading.values) == label.values
        readable = bool(label.values) and not bad
        marks = (
            readable,
            readable and right,
            readable and right and ok,
            ok and label.values is not None and not right,
            bad,
            bad and not ok,
            readable and baseline is not None and baseline(picture) == label.values,
        )
        tally.update(dict(zip(COLUMNS, map(int, marks), strict=True)))
        if (ok and bad) or (readable and not (ok and right)):
            sheet.add(tile(picture, reading, f"{label.values} {label.file[-22:]}"), silent=ok)
    return tally


def _print_heading(title: str) -> None:
    print(f"\n{title:34}", *(f"{column:>13}" for column in COLUMNS))


def _print(name: str, tally: Counter[str]) -> None:
    def cell(column: str) -> str:
        whole = tally["to refuse" if column == "refused" else "to read"]
        share = f" {tally[column] / whole:6.1%}" if whole and not column.startswith("to ") else ""
        return f"{tally[column]}{share}".rjust(13)

    print(f"{name:34}", *map(cell, COLUMNS), flush=True)


def _taught(photos: Photos, models: Traversable) -> tuple[Reader, Photos]:
    """Taught on up to half of the placements; the others are returned for measuring."""
    placements = defaultdict(list)
    for file, label in photos:
        more = label.model_extra or {}
        placements[more.get("pose") or more.get("source_path") or label.file].append((file, label))
    groups, locator = list(placements.values()), labelled.Locator(models)
    Random(1).shuffle(groups)
    lessons: list[teaching.Lesson] = []
    while len(lessons) < LESSONS and 2 * len(groups) > len(placements) + 1:
        for file, label in groups.pop():
            lessons += locator.lessons(files.load(file), label)
    taught = teaching.NOTHING.replacing(lessons)
    return Reader(None, taught, models), [photo for group in groups for photo in group]


def report(
    folder: Path, models: Traversable, baseline: Baseline, sheet: ContactSheet, teach: bool
) -> None:
    reader = Reader(models=models)
    _print_heading("Photographs")
    for name, photos in _sets(folder).items():
        _print(name, _tally(reader, _loaded(photos), baseline, sheet))
        if teach and all(label.plain_kind for _, label in photos):
            taught, rest = _taught(photos, models)
            for when, each in (("those kept from teaching, before", reader), ("and after", taught)):
                _print(f"  {when}", _tally(each, _loaded(rest), None, ContactSheet()))


def report_copies(
    folder: Path, models: Traversable, copies: int, seed: int, sheet: ContactSheet
) -> None:
    reader = Reader(models=models)
    _print_heading("Varied copies")
    for name, photos in _sets(folder).items():
        _print(name, _tally(reader, _copies(photos, copies, seed), None, sheet))
