"""Render training scenes and rebuild the reader's networks from them."""

import argparse
from pathlib import Path

from training import dataset, fitting

MODELS = Path(__file__).parents[1] / "src/zanzi/vision/models"
STEPS = {"finder": 12_000, "face": 8_000}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="scratch space for the rendered scenes")
    parser.add_argument("--only", choices=list(STEPS))
    parser.add_argument("--scenes", type=int, default=40_000)
    parser.add_argument("--steps", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"))
    parser.add_argument("--models", type=Path, default=MODELS, help="where to write")
    args = parser.parse_args()
    dataset.render(args.folder, args.scenes, args.seed, args.fonts)
    for name in [args.only] if args.only else STEPS:
        fitting.train(name, args.folder, args.steps or STEPS[name], args.seed, args.models)


if __name__ == "__main__":
    main()
