"""Write each printed part as STL and STEP, lying as it prints, and the whole tower as STEP."""

import argparse
import copy
from pathlib import Path

import diagrams
from build123d import Compound, export_step, export_stl
from cad import pictures, tower

HERE = Path(__file__).parent


def export(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, solid in tower.to_print().items():
        export_stl(solid, folder / f"{name}.stl", tolerance=0.01, angular_tolerance=0.1)
        export_step(solid, folder / f"{name}.step")
        size = " x ".join(f"{length:.0f}" for length in solid.bounding_box().size)
        print(f"{name:8} {size:>16} mm {solid.volume / 1000:6.1f} cm3")
    whole = []
    for part in tower.parts():
        whole.append(copy.copy(part.solid))
        whole[-1].label = part.name
    export_step(Compound(label="Zanzi", children=whole), folder / "tower.step")
    print(f"Written to {folder}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=HERE.parent / "build" / "hardware")
    parser.add_argument(
        "--pictures", action="store_true", help="also redraw the guide's views and wiring diagrams"
    )
    given = parser.parse_args()
    try:
        export(given.folder)
    except OSError as error:
        parser.exit(1, f"Cannot write to {given.folder}: {error.strerror}.\n")
    if given.pictures:
        pictures.draw_all(HERE / "pictures")
        diagrams.draw_all(HERE / "pictures")


if __name__ == "__main__":
    main()
