"""Parses the command line, and turns failures into a message and an exit code."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from zanzi.cli.failures import BadUsage, Failure
from zanzi.dice import SIDES
from zanzi.stored import StoredError
from zanzi.text import LANGUAGES


def _whole(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if text.isdecimal() and low <= int(text) <= high:
            return int(text)
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {low} to {high}")

    return parse


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("zanzi", description="An open dice tower.", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"zanzi {version('zanzi')}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    seed = _whole(0, 2**64 - 1)

    def command(name: str, module: str, purpose: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        added.set_defaults(module=module)
        return added

    def with_tower(added: argparse.ArgumentParser) -> argparse.ArgumentParser:
        source = added.add_mutually_exclusive_group()
        source.add_argument("--sim", action="store_true", help="the twin, whatever the settings")
        source.add_argument(
            "--photos", type=Path, metavar="DIR", help="each shake shows the next photograph"
        )
        added.add_argument("--data", type=Path, metavar="DIR", help="where games are kept")
        added.add_argument("--config", type=Path, metavar="FILE", help="the tower's settings")
        added.add_argument("--seed", type=seed, metavar="N", help="repeats the twin's throws")
        return added

    serve = with_tower(command("serve", "serve", "run the tower, the API and the pages"))
    serve.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1")
    serve.add_argument(
        "--port", type=_whole(0, 65535), default=8421, help="default: 8421; 0 takes any"
    )

    calibrate = with_tower(command("calibrate", "upkeep", "measure the camera, step by step"))
    calibrate.add_argument("--card", type=Path, metavar="FILE", help="only write the card, as SVG")

    teach = with_tower(command("teach", "upkeep", "teach the reader a set of dice"))
    teach.add_argument("--kind", choices=list(SIDES), help="default: the dice in the settings")
    instead = teach.add_mutually_exclusive_group()
    instead.add_argument(
        "--from", dest="source", type=Path, metavar="DIR", help="learn from a labelled folder"
    )
    instead.add_argument("--export", type=Path, metavar="DIR", help="write players' corrections")
    instead.add_argument("--forget", action="store_true", help="forget the taught dice")

    read = command("read", "read", "read the dice in photographs")
    read.add_argument("images", nargs="+", metavar="IMAGE", help="a photograph or a folder")
    read.add_argument("--kind", choices=list(SIDES), help="the dice that should be there")
    read.add_argument("--count", type=_whole(1, 100), metavar="N", help="how many there should be")
    read.add_argument("--profile", type=Path, metavar="FILE", help="a camera profile")
    read.add_argument("--taught", type=Path, metavar="FILE", help="dice from `zanzi teach`")
    read.add_argument("--annotate", type=Path, metavar="DIR", help="draw the readings into DIR")

    games = command("games", "games", "list the games")
    games.add_argument("--dice", type=_whole(1, 100), metavar="N", help="only those with N dice")
    games.add_argument("--players", type=_whole(1, 1000), metavar="N", help="that N can play")
    games.add_argument("--length", choices=["short", "medium", "long"])
    games.add_argument("--style", choices=["luck", "skill"])
    odds = command("odds", "games", "print the exact odds of one throw")
    odds.add_argument("count", type=_whole(1, 10), nargs="?", default=5, metavar="N", help="dice")
    odds.add_argument("--kind", choices=list(SIDES), default="d6")
    rules = command("rules", "games", "explain a game")
    simulate = command("simulate", "games", "play bots on pseudo-random dice")
    for one_game in (rules, simulate):
        one_game.add_argument("id", metavar="ID", help="as listed by `zanzi games`")
    for worded in (games, rules, odds):
        worded.add_argument("--lang", choices=LANGUAGES, default="en")
    simulate.add_argument(
        "--players", type=_whole(1, 1000), metavar="N", help="default: 2, if the game allows"
    )
    simulate.add_argument(
        "--games", type=_whole(1, 10**9), default=100, metavar="N", help="default: 100"
    )
    simulate.add_argument("--seed", type=seed, metavar="N")
    simulate.add_argument(
        "--bot",
        choices=["random", "best"],
        action="append",
        help="repeat it to give each seat its own",
    )
    for scriptable in (read, games, odds, simulate):
        scriptable.add_argument("--json", action="store_true", help="print only JSON")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a file's name may suit no encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    args = _parser().parse_args(arguments)
    try:
        # Imported late, so that listing games does not wait for a physics engine.
        code: int = getattr(import_module(f"zanzi.cli.{args.module}"), args.command)(args)
        sys.stdout.flush()
        return code
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (Failure, OSError, StoredError) as error:
        print(f"zanzi: {error}", file=sys.stderr)
        return 2 if isinstance(error, BadUsage) else 1
    except KeyboardInterrupt:
        return 1
