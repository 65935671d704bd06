"""Files as released formats left them. Never regenerate one: add a folder for a new version."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.client import Played, scores
from tests.support.room import Room
from tests.support.scenes import row
from zanzi.sim import chamber
from zanzi.tower import settings
from zanzi.vision import profile, teaching
from zanzi.vision.reader import Reader

FIRST = Path(__file__).with_name("version-1")


@pytest.fixture
def room(tmp_path):
    shutil.copy(FIRST / "zanzi.sqlite3", tmp_path)
    room = Room(tmp_path)
    yield room
    room.close()


def test_every_match_opens_whole_and_one_under_way_goes_on(room):
    craps, yamask, yam = (Played(room, match) for match in room.get("/matches"))
    assert not any(match.get()["read_only"] for match in (craps, yamask, yam))
    assert (craps.get()["status"], scores(craps.get())) == ("over", [-7, 7])
    assert yamask.log() == ["start", "choice", "choice", "typed", "choice", "undo"]
    assert scores(yamask.choose("bank")) == [500, 0]
    assert (yam.get()["paused"], scores(yam.get())) == (True, [30, 0])
    assert yam.log() == ["start", "void", "void", "void", "typed", "choice", "pause"]


def test_throws_keep_their_photographs_and_corrections(room):
    files = dict(room.table.records.corrections.exported())
    label = json.loads(files["labels.jsonl"])
    assert label["values"] == [3, 3, 3, 5, 5]
    photo = room.http.get(f"/api/v1/throws/{Path(label['file']).stem}/photo").content
    assert photo == files[label["file"]] != b""


def test_the_calibration_and_the_taught_dice_still_read():
    camera, dice = profile.load(FIRST / "camera.json"), teaching.load(FIRST / "dice.json")
    assert (len(camera.floor), len(dice.lessons)) == (8, 6)
    reading = Reader(camera, dice).read(chamber.photograph(row([4, 2, 1])))
    assert (reading.status, reading.values) == ("ok", (1, 2, 4))


def test_the_settings_still_load():
    assert settings.load(FIRST / "zanzi.toml").pins.button == 17
