"""Install Suanshu into .venv and open the app. `python3 start.py test` runs the tests instead.

Further arguments go to `suanshu app` or to pytest. This file needs nothing but the standard library, and
runs on Pythons as old as 3.6, so that it can find a newer one or say what to install.
"""

import configparser
import hashlib
import io
import json
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, NoReturn

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
SENTENCES = ROOT / "assets" / "translations" / "start.toml"
CPU_INDEX = "https://download.pytorch.org/whl/cpu"

# These limits are those of the pinned wheels: check them when requirements.txt changes.
OLDEST_PYTHON, NEWEST_PYTHON = 11, 14
OLDEST_GLIBC = (2, 28)
OLDEST_MACOS, NEWEST_PYTHON_ON_OLDEST_MACOS = 13, 13
MACOS_FOR_PIN = {"torch": 14, "onnxruntime": 14, "opencv-python-headless": 15}
"""An older macOS gets the newest release that has a wheel for it, within pyproject.toml's range."""


class System(NamedTuple):
    name: str
    processor: str
    version: "tuple[int, ...]"
    """Of macOS, or of Linux's glibc. Empty on Windows, and with another C library."""

    @property
    def pythons(self) -> range:
        """The minor versions of Python 3 that have every wheel here."""
        is_oldest_mac = self.name == "Darwin" and self.version[0] == OLDEST_MACOS
        return range(OLDEST_PYTHON, (NEWEST_PYTHON_ON_OLDEST_MACOS if is_oldest_mac else NEWEST_PYTHON) + 1)


def this_system() -> System:
    name, processor, version = platform.system(), platform.machine(), ""
    if name == "Darwin":
        # An Intel build of Python reports an Intel processor, and an old build reports macOS 10.16.
        processor = "arm64" if "ARM64" in platform.version() else processor
        asked = {**os.environ, "SYSTEM_VERSION_COMPAT": "0"}
        version = subprocess.check_output(["/usr/bin/sw_vers", "-productVersion"], env=asked).decode()
    elif sys.platform == "linux":
        with suppress(ValueError, OSError):  # Another C library has no such name.
            version = str(os.confstr("CS_GNU_LIBC_VERSION")).partition(" ")[2]
    return System(name, processor, tuple(int(part) for part in version.split(".")[:2] if part))


def say(key: str, **details: object) -> str:
    """The sentence in every language. Old Pythons have no tomllib, and this much of TOML is also INI."""
    sentences = configparser.ConfigParser(interpolation=None)
    sentences.read(str(SENTENCES), encoding="utf-8")
    return "\n".join(json.loads(text).format(**details) for text in sentences[key].values())


def stop(key: str, **details: object) -> NoReturn:
    sys.exit(say(key, **details))


def check_system(system: System) -> None:
    """Stop where no Python has the wheels."""
    if system.name == "Darwin":
        if system.processor != "arm64":
            stop("intel_mac")
        if system.version[0] < OLDEST_MACOS:
            stop("old_macos", found=system.version[0], oldest=OLDEST_MACOS)
    elif system.name != "Windows" and (
        system.processor not in ("x86_64", "aarch64") or system.version < OLDEST_GLIBC
    ):
        stop("other_system", found=platform.platform(), glibc="{}.{}".format(*OLDEST_GLIBC))


def python_fits(system: System) -> bool:
    build = sysconfig.get_platform()
    return (
        sys.version_info[1] in system.pythons
        and platform.python_implementation() == "CPython"
        and not sysconfig.get_config_var("Py_GIL_DISABLED")
        and sys.maxsize > 2**32
        # Windows on Arm runs the x64 build, which alone has the wheels.
        and (system.name != "Windows" or build == "win-amd64")
        and (system.name != "Darwin" or platform.machine() == "arm64")
    )


def is_usable(python: "list[str]") -> bool:
    probe = "import start, sys; sys.exit(not start.python_fits(start.this_system()))"
    return succeeds([*python, "-c", probe], quietly=True)


def fitting_python(system: System) -> "list[str]":
    """The command for this Python if it fits, or else for the newest one on this computer that does."""
    if python_fits(system):
        return [sys.executable]
    for minor in reversed(system.pythons):
        command = ["py", f"-3.{minor}"] if system.name == "Windows" else [f"python3.{minor}"]
        if shutil.which(command[0]) and is_usable(command):
            return command
    found = f"{platform.python_version()} ({sysconfig.get_platform()})"
    stop("wrong_python", found=found, oldest=f"3.{system.pythons[0]}", newest=f"3.{system.pythons[-1]}")


def succeeds(command: "list[str]", quietly: bool = False) -> bool:
    output = subprocess.DEVNULL if quietly else None
    return subprocess.call(command, cwd=str(ROOT), stdout=output, stderr=output) == 0


def pip(*arguments: str, quietly: bool = False) -> bool:
    return succeeds([str(PYTHON), "-m", "pip", *arguments], quietly)


def read_pins(requirements: str, system: System) -> "dict[str, str]":
    """Each package's requirement, less the pins that have no wheel for this macOS."""
    texts = [(ROOT / name).read_text(encoding="utf-8") for name in ("requirements.txt", requirements)]
    lines = "\n".join(texts).splitlines()
    pins = {line.split("==")[0]: line for line in lines if line and line[0] not in "-#"}
    if system.name == "Darwin":
        return {name: pin for name, pin in pins.items() if system.version[0] >= MACOS_FOR_PIN.get(name, 0)}
    return pins


def install_cpu_torch(pin: str) -> None:
    """PyPI's torch for Linux brings 3 GB of CUDA. A build that is installed already is kept."""
    alone = ["install", "--no-deps"]
    if not (
        pip(*alone, "--no-index", pin, quietly=True)
        or pip(*alone, "--retries=1", f"{pin}+cpu", quietly=True)
        or pip(*alone, "--index-url", CPU_INDEX, f"{pin}+cpu")
    ):
        stop("no_cpu_torch", index=CPU_INDEX, command=f".venv/bin/python -m pip install {pin}")


def make_path_relative() -> None:
    """The .pth file is written in UTF-8 but read in the locale's encoding, so it must not name the folder."""
    for pattern in ("Lib/site-packages", "lib/*/site-packages"):
        for path in ENVIRONMENT.glob(f"{pattern}/*suanshu.pth"):
            path.write_text(os.path.relpath(ROOT, path.parent), encoding="ascii")


def install(requirements: str) -> None:
    """Install these requirements and Suanshu itself, unless nothing changed since the last time."""
    stamp = ENVIRONMENT / f"{requirements}.installed"
    inputs = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "requirements.txt", requirements)]
    # The folder counts too: a moved environment's commands still point at the old one.
    digest = hashlib.sha256(b"".join([*inputs, bytes(ROOT)])).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    system = this_system()
    check_system(system)
    make_path_relative()
    # An environment that an earlier attempt left may hold a Python that doesn't fit.
    is_ready = PYTHON.exists() and is_usable([str(PYTHON)]) and pip("--version", quietly=True)
    if not is_ready and not succeeds([*fitting_python(system), "-m", "venv", "--clear", str(ENVIRONMENT)]):
        stop("no_environment", folder=ENVIRONMENT)
    print(say("installing"), flush=True)
    pins = read_pins(requirements, system)
    if system.name == "Linux":
        install_cpu_torch(pins["torch"])
    if not pip("install", "--prefer-binary", *pins.values(), "-e", "."):
        stop("install_failed")
    make_path_relative()
    if system.name == "Windows" and not succeeds([str(PYTHON), "-c", "import torch"]):
        stop("no_runtime")
    stamp.write_text(digest)


def main(arguments: "list[str]") -> int:
    if arguments[:1] == ["test"]:
        install("requirements-dev.txt")
        command = ["pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", *arguments[1:]]
    else:
        install("requirements.txt")
        command = ["solver", "app", *arguments]
    return subprocess.call([str(PYTHON), "-m", *command], cwd=str(ROOT))


if __name__ == "__main__":
    # The locale's encoding may have no Chinese.
    sys.stdout = io.TextIOWrapper(sys.stdout.buffer, sys.stdout.encoding, errors="replace")
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
