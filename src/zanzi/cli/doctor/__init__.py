"""`zanzi doctor`."""

from zanzi.cli.doctor.command import doctor

__all__ = ["doctor"]
