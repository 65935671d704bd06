"""Bringing a new tower up."""

import argparse
from pathlib import Path

from zanzi.cli.arguments.shared import Commands

CHECKS = ("settings", "disk", "pins", "button", "knob", "door", "board", "lights", "camera",
          "focus", "motor", "power")  # fmt: skip


def _check(name: str) -> str:
    if name not in CHECKS:
        raise argparse.ArgumentTypeError(f"{name!r} is none of {', '.join(CHECKS)}")
    return name


def add(commands: Commands) -> None:
    doctor = commands.add("doctor", "doctor", "check each part of a tower, with remedies")
    doctor.add_argument(
        "checks", nargs="*", type=_check, metavar="CHECK", help=f"only these: {', '.join(CHECKS)}"
    )
    doctor.add_argument("--sim", action="store_true", help="the twin, whatever the settings")
    doctor.add_argument("--data", type=Path, metavar="DIR", help="where games are kept")
    doctor.add_argument(
        "--unattended", action="store_true", help="ask nothing; the motor runs only if named"
    )
    doctor.add_argument("--json", action="store_true", help="the findings as JSON; unattended")

    flash = commands.add("flash", "flash", "build the board's firmware and load it")
    where = flash.add_mutually_exclusive_group()
    where.add_argument("--port", help="default: that of the settings, or the only board plugged in")
    where.add_argument("--build-only", type=Path, metavar="FILE", help="write it as a .hex instead")

    for command in (doctor, flash):
        command.add_argument("--config", type=Path, metavar="FILE", help="the tower's settings")
