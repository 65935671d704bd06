"""Testing the dice."""

from zanzi.cli.arguments.shared import Commands


def add(commands: Commands) -> None:
    pass
