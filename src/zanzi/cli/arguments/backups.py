"""Backing up and restoring."""

from pathlib import Path

from zanzi.cli.arguments.shared import Commands


def add(commands: Commands) -> None:
    backup = commands.add("backup", "backups", "copy the games and all that the tower has learnt")
    backup.add_argument(
        "file", nargs="?", type=Path, default=Path(), metavar="FILE",
        help="the zip to write, or a folder for it; default: this folder",
    )  # fmt: skip
    backup.add_argument("--force", action="store_true", help="replace FILE if it exists")

    restore = commands.add("restore", "backups", "put a backup in place of the present games")
    restore.add_argument("file", type=Path, metavar="FILE", help="a zip from `zanzi backup`")

    for command in (backup, restore):
        command.add_argument("--data", type=Path, metavar="DIR", help="where games are kept")
