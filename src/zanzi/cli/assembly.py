"""Chooses the tower: hardware, the twin or photographs. The only place that knows `sim`."""

import contextlib
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from zanzi.cli.failures import Failure
from zanzi.sim.memory import Memory
from zanzi.sim.slides import Slides
from zanzi.table.records import Records
from zanzi.table.refusals import Broken, Refusal
from zanzi.table.table import Table
from zanzi.tower import settings
from zanzi.tower.faults import TowerFault
from zanzi.tower.rig import Rig, hardware_rig
from zanzi.vision import files


def _settings_file(given: Path | None) -> Path | None:
    usual = (platformdirs.user_config_path("zanzi") / "zanzi.toml", Path("/etc/zanzi/zanzi.toml"))
    return given or next(filter(_may_exist, usual), None)


def _may_exist(file: Path) -> bool:
    """A broken link or a locked folder must end in a fault, not in simulated dice."""
    try:
        file.lstat()
    except OSError as error:
        return not isinstance(error, FileNotFoundError | NotADirectoryError)
    return True


def photographs(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise Failure(f"{folder} is not a folder.")
    if found := files.in_folder(folder):
        return found
    raise Failure(f"{folder} holds no photograph.")


def _tower(args: Namespace, data: Path, dice_unread: bool) -> Rig | TowerFault:
    file = args.config if args.sim or args.photos else _settings_file(args.config)
    try:
        chosen = settings.load(file) if file else settings.Settings()
        if args.photos:
            return Slides(
                photographs(args.photos), chosen, Memory(data / "photos.json", dice_unread)
            ).rig
        if file and not args.sim:
            return hardware_rig(chosen)
    except TowerFault as fault:
        return fault
    from zanzi.sim.twin import Twin  # a real tower need not load a physics engine

    return Twin(chosen, args.seed, Memory(data / "twin.json", dice_unread)).rig


def data_folder(args: Namespace) -> Path:
    folder: Path = args.data or platformdirs.user_data_path("zanzi")
    return folder


@contextlib.contextmanager
def opened_records(args: Namespace) -> Iterator[Records]:
    try:
        records = Records(data_folder(args))
        with contextlib.closing(records.database):
            yield records
    except Refusal as error:
        remedy = f" {error.remedy}" if isinstance(error, Broken) else ""
        raise Failure(f"{error}{remedy}") from error


@contextlib.contextmanager
def opened_table(args: Namespace) -> Iterator[Table]:
    with opened_records(args) as records:
        attempt = records.throws.open_attempt()
        unread = attempt is not None and attempt.throw.status == "unread"
        with contextlib.closing(Table(records, _tower(args, records.folder, unread))) as table:
            yield table
