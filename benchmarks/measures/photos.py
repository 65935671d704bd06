"""The reader on labelled photographs. It is told neither the kind nor the count."""

from collections import Counter, defaultdict
from collections.abc import Callable
from importlib.resources.abc import Traversable
from pathlib import Path
from random import Random

from measures.sheet import ContactSheet, tile
from zanzi.vision import files, labelled, teaching
from zanzi.vision.crops import Picture
from zanzi.vision.labelled import Label
from zanzi.vision.reader import Reader

Baseline = Callable[[Picture], list[int]] | None
Photos = list[tuple[Path, Label]]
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


def _tally(reader: Reader, photos: Photos, baseline: Baseline, sheet: ContactSheet) -> Counter[str]:
    tally: Counter[str] = Counter()
    for file, label in photos:
        picture, bad = files.load(file), label.must_be_refused
        reading = reader.read(picture)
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
    print(f"\n{'Photographs':34}", *(f"{column:>13}" for column in COLUMNS))
    for name, photos in _sets(folder).items():
        _print(name, _tally(reader, photos, baseline, sheet))
        if teach and all(label.plain_kind for _, label in photos):
            taught, rest = _taught(photos, models)
            _print("  those kept from teaching, before", _tally(reader, rest, None, ContactSheet()))
            _print("  and after", _tally(taught, rest, None, ContactSheet()))
