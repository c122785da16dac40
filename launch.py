#!/usr/bin/env python3
"""Installs what Alfred needs into `.venv`, then runs him or his tests.

python3 launch.py demo      the window, on a sample mailbox
python3 launch.py           the window; any other arguments go to the `alfred` command too
python3 launch.py test      every check; further arguments go to pytest
"""

import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")

RUN_PACKAGES = """
    ca-certificates fonts-dejavu-core libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libgomp1 libx11-xcb1
    libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0
    libxcb-xfixes0 libxcb-xkb1 libxkbcommon-x11-0 libxkbcommon0
"""
TEST_PACKAGES = "dbus dovecot-imapd git gnome-keyring"


def run(*command: str | Path, **environment: str) -> None:
    if status := subprocess.call(command, cwd=ROOT, env=os.environ | environment):
        sys.exit(status)


def missing_packages(wanted: list[str]) -> list[str]:
    """Debian's names. Newer releases rename some libraries, and provide the old names."""
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Abbrev} ${Package} ${Provides}\n"]
    lines = subprocess.run(query, capture_output=True, text=True, check=True).stdout.splitlines()
    installed = {name for line in lines if line[1:2] == "i" for name in line.replace(",", " ").split()}
    return [name for name in wanted if name not in installed]


def install_system_packages(testing: bool) -> None:
    if not (shutil.which("dpkg-query") and shutil.which("apt-get")):
        return
    wanted = RUN_PACKAGES.split() + (TEST_PACKAGES.split() if testing else [])
    if not find_spec("ensurepip"):
        wanted.append(f"python3.{sys.version_info.minor}-venv")
    if not (missing := missing_packages(wanted)):
        return
    install = ["apt-get", "install", "--yes", "--no-install-recommends", *missing]
    if os.geteuid() != 0:
        command = f"sudo apt-get update && sudo {shlex.join(install)}"
        sys.exit(f"Some system packages are missing. Run this, then try again:\n\n  {command}\n")
    run("apt-get", "update")
    run(*install, DEBIAN_FRONTEND="noninteractive")


def install_python_packages() -> None:
    inputs = (ROOT / "requirements.lock").read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    wanted, stamp = hashlib.sha256(inputs).hexdigest(), VENV / "installed.sha256"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing Alfred's Python packages. The first time, this takes a few minutes.", file=sys.stderr)
    run(sys.executable, "-m", "venv", VENV)
    pip = (PROGRAMS / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps")
    run(*pip, "--requirement", "requirements.lock")
    run(*pip, "--editable", ".")
    stamp.write_text(wanted)


def run_checks(pytest_arguments: list[str]) -> None:
    run(PROGRAMS / "ruff", "check", ".")
    run(PROGRAMS / "ruff", "format", "--check", ".")
    run(PROGRAMS / "mypy")
    run(PROGRAMS / "lint-imports")
    run(PROGRAMS / "pytest", "--numprocesses=2", "--dist=worksteal", *pytest_arguments)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is run before anything checks the version
        sys.exit("Alfred needs Python 3.11 or newer.")
    testing = arguments[:1] == ["test"]
    install_system_packages(testing)
    install_python_packages()
    if testing:
        run_checks(arguments[1:])
    elif os.name == "nt":
        sys.exit(subprocess.call([PROGRAMS / "alfred", *arguments]))
    else:
        os.execv(PROGRAMS / "alfred", ["alfred", *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])
