"""The installer's files, as far as they can be tried with no root and no network."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.programs import require
from zanzi.tower.board.ports import USB_IDS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these files are for Linux")
ROOT = Path(__file__).parents[2]
PI = ROOT / "hardware/pi"


def run(*command, **more):
    return subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=False, **more)


def test_shellcheck_finds_nothing():
    files = (file for file in PI.rglob("*") if file.is_file())
    scripts = [file for file in files if re.match("#!|# shellcheck", file.read_text())]
    assert PI / "install" in scripts
    assert all(os.access(file, os.X_OK) for file in scripts if file.suffix != ".sh")
    checked = run(require("shellcheck"), "--external-sources", *scripts)
    assert checked.returncode == 0, checked.stdout


def test_systemd_accepts_the_units(tmp_path):
    for unit in PI.glob("system/etc/systemd/system/*.service"):
        # It insists that the programs exist.
        text = re.sub(r"(?m)^(Exec\w+=[-+]*)\S+", rf"\1{shutil.which('true')}", unit.read_text())
        (tmp_path / unit.name).write_text(text)
    verified = run(require("systemd-analyze"), "verify", *tmp_path.glob("*.service"))
    assert verified.returncode == 0 and "zanzi" not in verified.stderr, verified.stderr


def test_udev_knows_the_boards_that_the_driver_looks_for():
    rules = (PI / "system/etc/udev/rules.d/70-zanzi.rules").read_text()
    found = re.findall(r'idVendor}=="(\w+)"(?:, ATTRS{idProduct}=="(\w+)")?', rules)
    assert {(int(v, 16), int(p, 16) if p else None) for v, p in found} == set(USB_IDS)


@pytest.mark.parametrize("name", ["", "-x", "a b", "a/b", "tour_1", "dés", "a\nb", "a" * 64])
def test_the_installer_refuses_a_name_that_is_no_host_name(name):
    refused = run(PI / "install", "--name", name, "--help")
    assert refused.returncode == 2
    assert "A name has" in refused.stderr


@pytest.mark.parametrize("words", [["--name", "Tour-2"], ["--name=dice.local"], ["--no-kiosk"]])
def test_the_installer_takes_its_options(words):
    assert run(PI / "install", *words, "--help").stdout.startswith("usage")


@pytest.mark.parametrize(
    ("noted", "code", "driven"),
    [("7,27\n", 0, "set 7,27 op dl\n"), ("", 0, ""), (None, 0, ""), ("12,28\n", 1, ""),
     ("12,13 op dh\n", 1, "")],
)  # fmt: skip
def test_motor_off_drives_low_the_noted_pins_and_no_others(tmp_path, noted, code, driven):
    (tmp_path / "pinctrl").write_text('#!/bin/sh\necho "$*"\n')
    (tmp_path / "pinctrl").chmod(0o755)
    if noted is not None:
        (tmp_path / "pins").write_text(noted)
    ended = run(PI / "motor-off", tmp_path / "pins", env={"PATH": str(tmp_path)})
    assert (ended.returncode, ended.stdout) == (code, driven)


@pytest.mark.parametrize(
    ("words", "stops"),
    [("doctor", True), ("calibrate", True), ("teach --forget", True), ("flash", True),
     ("fairness --throws=5", True), ("fairness", False), ("calibrate --card c.svg", False),
     ("teach --export out", False), ("flash --build-only a.hex", False), ("backup", False),
     ("token list", False), ("docter", False)],
)  # fmt: skip
def test_only_a_command_that_needs_the_tower_stops_the_service(words, stops):
    wrapper = (PI / "system/usr/local/bin/zanzi").read_text()
    [function] = re.findall(r"(?ms)^needs_the_tower\(\).*?^}", wrapper)
    asked = run("bash", "-c", f'{function}; needs_the_tower "$@"', "-", *words.split())
    assert (asked.returncode, asked.stderr) == (0 if stops else 1, "")
