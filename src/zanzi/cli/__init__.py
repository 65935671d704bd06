"""The `zanzi` command."""
