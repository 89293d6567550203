"""Install Suanshu into .venv and open the app. `python3 start.py test` runs the tests instead.

Further arguments go to `suanshu app` or to pytest. This file needs nothing but the standard library.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def install(requirements: str) -> None:
    """Install these requirements and Suanshu itself, unless nothing changed since the last time."""
    stamp = ENVIRONMENT / f"{requirements}.installed"
    inputs = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "requirements.txt", requirements)]
    # The folder counts too: a moved environment still points at the old one.
    digest = hashlib.sha256(b"".join([*inputs, bytes(ROOT)])).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    if not PYTHON.exists() or subprocess.call([PYTHON, "-m", "pip", "--version"], stdout=subprocess.DEVNULL):
        try:
            venv.create(ENVIRONMENT, with_pip=True, clear=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"Can't make {ENVIRONMENT} ({error}). On Debian or Ubuntu, install python3-venv first.")
    print("Installing Suanshu. This needs the network, and takes a few minutes the first time.", flush=True)
    if subprocess.call([PYTHON, "-m", "pip", "install", "-r", requirements, "-e", "."], cwd=ROOT):
        sys.exit("The install failed; the lines above say why. Check the network, and run this again.")
    stamp.write_text(digest)


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Suanshu needs Python 3.11 or newer. Get it from https://www.python.org/downloads/")
    if arguments[:1] == ["test"]:
        install("requirements-dev.txt")
        command = ["pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", *arguments[1:]]
    else:
        install("requirements.txt")
        command = ["solver", "app", *arguments]
    try:
        return subprocess.call([PYTHON, "-m", *command], cwd=ROOT)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
