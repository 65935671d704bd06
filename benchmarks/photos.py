"""Measure the reader on a folder of labelled photographs, set by set.

The folder holds `labels.jsonl`: one object a line, with `file` and `values`, and with `cocked`
or `trouble` on photographs that must be refused. The reader is told neither kind nor count.
"""

import argparse
import json
import runpy
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from zanzi.vision import files
from zanzi.vision.annotate import annotated
from zanzi.vision.crops import Picture
from zanzi.vision.reader import Reader

COLUMNS = ("photos", "exact", "ok and exact", "ok but wrong", "to refuse", "refused", "baseline")
THUMBNAIL = 320


def thumbnail(picture: Picture, caption: str) -> Picture:
    zoom = THUMBNAIL / max(picture.shape)
    small = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    tile = np.zeros((THUMBNAIL + 20, THUMBNAIL, 3), np.uint8)
    tile[: small.shape[0], : small.shape[1]] = small
    cv2.putText(tile, caption, (2, THUMBNAIL + 14), cv2.FONT_HERSHEY_SIMPLEX, 0.45, (255, 255, 255))
    return tile


def contact_sheet(tiles: list[Picture], across: int = 6) -> Picture:
    tiles = tiles + [np.zeros_like(tiles[0])] * (-len(tiles) % across)
    return np.vstack([np.hstack(tiles[n : n + across]) for n in range(0, len(tiles), across)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--baseline", help="a Python file whose read(picture) returns sorted faces")
    parser.add_argument("--failures", type=Path, help="write a contact sheet to this JPEG file")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    baseline = runpy.run_path(args.baseline)["read"] if args.baseline else None
    reader = Reader()
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    times, failures = [], []
    for line in (args.folder / "labels.jsonl").read_text("utf-8").splitlines():
        label = json.loads(line)
        picture = files.load(args.folder / label["file"])
        reading = reader.read(picture)
        ok, exact = reading.status == "ok", list(reading.values) == label["values"]
        bad = bool(label.get("cocked")) or label.get("trouble", "foreign") != "foreign"
        known = label["values"] is not None
        marks = (
            True,
            exact and not bad,
            ok and exact and not bad,
            ok and known and not exact,
            bad,
            bad and not ok,
            baseline is not None and baseline(picture) == label["values"],
        )
        for name in (Path(label["file"]).parent.name or label["kind"], "all"):
            tallies[name].update(dict(zip(COLUMNS, map(int, marks), strict=True)))
        times.append(reading.ms)
        if ok if bad else not (ok and exact):
            caption = f"{label['file'][-22:]} {label['values']}"
            failures.append((not ok, thumbnail(annotated(picture, reading), caption)))
    print(f"{'set':22}", *(f"{column:>13}" for column in COLUMNS))
    for name in sorted(tallies, key=lambda name: name == "all"):
        print(f"{name:22}", *(f"{tallies[name][column]:13}" for column in COLUMNS))
    print(f"median {median(times):.0f} ms a photograph, on one thread")
    if args.failures and failures:
        failures.sort(key=lambda failure: failure[0])  # silent errors first
        args.failures.write_bytes(files.as_jpeg(contact_sheet([tile for _, tile in failures[:48]])))


if __name__ == "__main__":
    main()
