import re
import tomllib
from pathlib import Path

import pytest

from zanzi.tower import settings
from zanzi.tower.faults import TowerFault

SAMPLE = Path(__file__).parents[2] / "hardware/zanzi.toml"


def test_the_sample_lists_every_key_with_its_default():
    defaults = settings.Settings().model_dump(mode="json", exclude_none=True)
    assert tomllib.loads(SAMPLE.read_text("utf-8")) == defaults


def test_the_samples_examples_are_the_other_keys_and_are_valid(tmp_path):
    text = re.sub(r"^# (\w+ = )", r"\1", SAMPLE.read_text("utf-8"), flags=re.MULTILINE)
    (tmp_path / "zanzi.toml").write_text(text)
    assert settings.load(tmp_path / "zanzi.toml").model_dump(mode="json") == tomllib.loads(text)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_it_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    file = tmp_path / "zanzi.toml"
    file.write_text("# dés\n[dice]\ncount = 3\n", encoding, newline=newline)
    assert settings.load(file).dice.count == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("[dice", "not valid TOML"),
        ("[dice]\ncuont = 3", r"unknown key dice.cuont \(did you mean dice.count"),
        ("[dice]\ncount = 7", "dice.count"),
        ("[motor]\nspin_seconds = 60", "motor.spin_seconds"),
        ("[motor]\nspin_duty = nan", "motor.spin_duty"),
        ("[pins]\nbutton = 12", "motor_forward and button are both on GPIO 12"),
        ("version = 2", "version"),
    ],
)
def test_a_wrong_file_names_its_cause_and_is_kept(tmp_path, text, cause):
    file = tmp_path / "zanzi.toml"
    file.write_text(text)
    with pytest.raises(TowerFault, match=cause):
        settings.load(file)
    assert file.read_text() == text
