"""Backing up and restoring."""

from zanzi.cli.arguments.shared import Commands


def add(commands: Commands) -> None:
    pass
