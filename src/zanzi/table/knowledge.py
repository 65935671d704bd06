"""What a tower has learnt: its camera's profile, and its dice."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from zanzi import stored
from zanzi.table.database import DISK_REMEDY
from zanzi.table.refusals import Broken
from zanzi.tower.cycle import Cycle
from zanzi.tower.rig import Mode
from zanzi.vision import profile, teaching

Document = TypeVar("Document")


def taught_file(folder: Path, mode: Mode = "hardware") -> Path:
    return folder / ("dice.json" if mode == "hardware" else f"{mode}-dice.json")


def profile_file(folder: Path, mode: Mode = "hardware") -> Path:
    return folder / ("camera.json" if mode == "hardware" else f"{mode}-camera.json")


class Knowledge:
    """A damaged file stops all throws until it is replaced: the reader must not guess instead."""

    def __init__(self, folder: Path, cycle: Cycle) -> None:
        self._cycle = cycle
        self._profile_file = profile_file(folder, cycle.rig.mode)
        self._taught_file = taught_file(folder, cycle.rig.mode)
        self._faults: dict[Path, Broken] = {}
        self.profile = self._load(self._profile_file, profile.load, "Calibrate the camera again.")
        taught = self._load(self._taught_file, teaching.load, "Teach or forget the dice.")
        self.taught = taught or teaching.NOTHING
        cycle.know(self.profile, self.taught)

    @property
    def fault(self) -> Broken | None:
        return next((Broken(str(each), each.remedy) for each in self._faults.values()), None)

    def _load(self, file: Path, load: Callable[[Path], Document], remedy: str) -> Document | None:
        try:
            return load(file) if file.exists() else None
        except stored.StoredError as error:
            self._faults[file] = Broken(str(error), remedy)
            return None

    def _save(self, file: Path, document: BaseModel) -> None:
        try:
            stored.save(file, document)
        except OSError as error:
            raise Broken(f"Cannot write {file}: {error.strerror}.", DISK_REMEDY) from error
        self._faults = {other: fault for other, fault in self._faults.items() if other != file}

    def calibrate(self, new: profile.Profile) -> None:
        self._save(self._profile_file, new)
        self.profile = new
        self._cycle.know(self.profile, self.taught)

    def teach(self, new: teaching.Taught) -> None:
        self._save(self._taught_file, new)
        self.taught = new
        self._cycle.know(self.profile, self.taught)
