"""The wiring: sheets in WireViz's format, which share one list of components."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

FOLDER = Path(__file__).parent / "wiring"
DIAGRAMS = {
    "power": ["power"],
    "controls": ["controls"],
    "gpio": ["gpio", "outputs"],
    "board": ["board", "outputs"],
}
Harness = dict[str, Any]


def _read(sheet: str) -> Harness:
    return dict(yaml.safe_load((FOLDER / f"{sheet}.yml").read_text(encoding="utf-8")))


def harness(*diagrams: str) -> Harness:
    sheets = [_read(sheet) for diagram in diagrams for sheet in DIAGRAMS[diagram]]
    connections = [row for sheet in sheets for row in sheet["connections"]]
    used = {name for row in connections for item in row if isinstance(item, dict) for name in item}
    components = {
        section: {name: part for name, part in parts.items() if name in used}
        for section, parts in _read("components").items()
    }
    for connector in components["connectors"].values():
        connector.update(hide_disconnected_pins=True, show_pincount=False)
    return {**components, "connections": connections}


def links(wiring: Harness) -> Iterator[list[str]]:
    """What each wire joins, such as ["Pi.GPIO12", "Drive.1", "U1.IN1"]."""
    for row in wiring["connections"]:
        ends = [
            [f"{name}.{pin}" for pin in (pins if isinstance(pins, list) else [pins])]
            for item in row
            if isinstance(item, dict)
            for name, pins in item.items()
        ]
        yield from map(list, zip(*ends, strict=True))


def draw_all(folder: Path) -> None:
    from wireviz.wireviz import parse  # only drawing needs it, and graphviz

    for name in DIAGRAMS:
        drawing = parse(harness(name), return_types="svg")
        (folder / f"wiring-{name}.svg").write_text(drawing, encoding="utf-8")
