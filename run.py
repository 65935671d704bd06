"""Installs Zanzi into .venv if need be, then runs it.

python run.py                 the same as `zanzi serve`
python run.py test [ARGS]     pytest
python run.py COMMAND [ARGS]  any `zanzi` command
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
BROWSERS = ("chromium", "chromium-browser", "google-chrome")


def succeeds(*command: str) -> bool:
    return subprocess.call(command, stdout=sys.stderr) == 0


def install(extra: str) -> None:
    stamp = VENV / f"installed{extra}"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted and Path(PYTHON).exists():
        return
    print(f"Installing Zanzi into {VENV}", file=sys.stderr)
    if not succeeds(sys.executable, "-m", "venv", str(VENV)):
        sys.exit("Python could not make a virtual environment. On Debian, install python3-venv.")
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if not succeeds(*pip, "--editable", f"{ROOT}{extra}"):
        sys.exit("The installation failed: pip says why above.")
    stamp.write_text(wanted)


def install_browser() -> None:
    if any(map(shutil.which, BROWSERS)):
        return
    print("The tests need Chromium: installing it.", file=sys.stderr)
    if shutil.which("apt-get") and os.geteuid() == 0:
        succeeds("apt-get", "update", "-qq")
        succeeds("apt-get", "install", "-y", "-qq", "chromium", "fonts-liberation")
    else:
        succeeds(PYTHON, "-m", "playwright", "install", "--only-shell", "chromium")


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Zanzi needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("[test]")
        install_browser()
        os.chdir(ROOT)
        command = [PYTHON, "-m", "pytest", *arguments[1:]]
    else:
        install("")
        implied = ["serve"] if not arguments or arguments[0].startswith("-") else []
        command = [PYTHON, "-m", "zanzi", *implied, *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)  # so that signals reach the process that drives the motor


if __name__ == "__main__":
    main(sys.argv[1:])
