"""Bringing a new tower up."""

from zanzi.cli.arguments.shared import Commands


def add(commands: Commands) -> None:
    pass
