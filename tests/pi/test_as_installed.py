"""The unit's own command and environment, with its paths moved under a temporary folder."""

import contextlib
import os
import re
import shlex
import string
import sys
from pathlib import Path

import pytest

from tests.support.notices import Notices
from tests.support.process import Served
from tests.support.programs import require

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the service is for Linux")
PI = Path(__file__).parents[2] / "hardware/pi"

# As the real one does, it makes a pipe in the working folder when imported.
LGPIO = """
import os
os.mkfifo(".lgd-nfy0")
class error(Exception): pass
raise error("can not open gpiochip")
"""


def unit_value(key, root):
    unit = (PI / "system/etc/systemd/system/zanzi.service").read_text().replace("\\\n", "")
    return shlex.split(re.search(f"(?m)^{key}=(.*)", unit)[1].replace("/run/", f"{root}/run/"))


@pytest.fixture
def notices():
    with contextlib.closing(Notices(watchdog_seconds=10)) as notices:
        yield notices


@pytest.fixture
def service(tmp_path, notices):
    for folder in ("etc/zanzi", "run/zanzi", "python", "read-only"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "read-only").chmod(0o555)
    (tmp_path / "python/lgpio.py").write_text(LGPIO)
    shared = re.findall(r"(?m)^(\w+)=(.*)", (PI / "environment").read_text())
    environment = {name: f"{tmp_path}{path}" for name, path in shared}
    environment |= (each.split("=") for each in unit_value("Environment", tmp_path))
    environment |= notices.environment
    environment["PYTHONPATH"] = os.pathsep.join([str(tmp_path / "python"), *sys.path])
    environment["PATH"] = str(tmp_path / "nothing")  # so no systemctl
    words = [string.Template(w).substitute(environment) for w in unit_value("ExecStart", tmp_path)]
    assert words[1] == "serve"
    # Root too must find the folder read-only.
    under = [require("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []

    with contextlib.ExitStack() as servers:

        def start(settings):
            if settings is not None:
                (tmp_path / "etc/zanzi/zanzi.toml").write_text(settings)
            server = Served(
                *words[2:], "--host", "127.0.0.1",
                under=under, env=environment, cwd=tmp_path / "read-only",
            )  # fmt: skip
            servers.callback(server.kill)
            return server

        yield start


def test_pins_that_fail_to_open_are_named_and_never_simulated(service, notices, tmp_path):
    server = service("[pins]\nmotor_forward = 20")
    assert [notices.next(), notices.next()] == ["READY=1", "WATCHDOG=1"]
    tower = server.get("/tower")
    assert (tower["state"], tower["simulated"]) == ("fault", False)
    assert "can not open gpiochip" in tower["fault"]["message"]
    assert "can not open gpiochip" in server.said
    assert server.start("421", dice="typed").type("4-2-1")["waiting"]["player"] == 1
    assert (tmp_path / "var/lib/zanzi/zanzi.sqlite3").exists()
    assert Path(unit_value("ExecStopPost", tmp_path)[1]).read_text() == "20,13\n"

    server.process.terminate()
    assert server.process.wait(30) == 0
    assert notices.waiting()[-1] == "STOPPING=1"


def test_a_settings_file_that_has_gone_is_a_fault(service):
    tower = service(None).get("/tower")
    assert (tower["state"], tower["simulated"]) == ("fault", False)
    assert "etc/zanzi/zanzi.toml" in tower["fault"]["message"]
