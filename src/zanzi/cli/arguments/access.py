"""Who may use the tower."""

from zanzi.cli.arguments.shared import Commands


def add(commands: Commands) -> None:
    pass
