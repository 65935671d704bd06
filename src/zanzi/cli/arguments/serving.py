"""Running the tower."""

import argparse
import shlex

from zanzi.cli.arguments.shared import Commands, whole, with_tower


def _words(command: str) -> list[str]:
    try:
        return shlex.split(command)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{command!r} is not a command: {error}") from error


def add(commands: Commands) -> None:
    serve = with_tower(commands.add("serve", "serve", "run the tower, the API and the pages"))
    serve.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1")
    serve.add_argument(
        "--port", type=whole(0, 65535), default=8421, help="default: 8421; 0 takes any"
    )
    serve.add_argument(
        "--power-off",
        type=_words,
        metavar="COMMAND",
        help="run after a shutdown from the screen; without it, only Zanzi stops",
    )
