"""Each command's arguments. These modules import little, so that `--help` is quick."""
