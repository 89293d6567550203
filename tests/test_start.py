import ast
import os
import shutil
import site
import subprocess
import sys
import tomllib

import pytest

import start
from solver.core.paths import ROOT
from start import System

LINUX = System("Linux", "x86_64", (2, 36))
WINDOWS = System("Windows", "AMD64", ())


def mac(version, processor="arm64"):
    return System("Darwin", processor, (version, 0))


class Computer:
    """Records what start.py runs. A command fails if it holds one of `failing`."""

    def __init__(self):
        self.system, self.commands, self.failing = LINUX, [], []

    def call(self, command, **_):
        self.commands.append(" ".join(command))
        return int(any(part in self.commands[-1] for part in self.failing))

    def ran(self, part):
        return [command for command in self.commands if part in command]


@pytest.fixture
def computer(tmp_path, monkeypatch):
    """A copy of the project that already has an environment, in a folder with a Chinese name."""
    root = tmp_path / "王老师"
    (root / ".venv").mkdir(parents=True)
    for name in ("pyproject.toml", "requirements.txt", "requirements-dev.txt"):
        shutil.copy(ROOT / name, root)
    (root / ".venv/python").touch()
    for name, path in {"ROOT": root, "ENVIRONMENT": root / ".venv", "PYTHON": root / ".venv/python"}.items():
        monkeypatch.setattr(start, name, path)
    computer = Computer()
    monkeypatch.setattr(start.subprocess, "call", computer.call)
    monkeypatch.setattr(start, "this_system", lambda: computer.system)
    return computer


def refusal():
    with pytest.raises(SystemExit) as stopped:
        start.main([])
    return str(stopped.value)


def test_the_install_is_skipped_until_a_requirement_changes(computer):
    start.main([])
    start.main([])
    assert (len(computer.ran("-e .")), len(computer.ran("solver app"))) == (1, 2)
    (start.ROOT / "requirements.txt").write_text("torch==9")
    start.main([])
    assert len(computer.ran("-e .")) == 2


def test_a_failed_install_is_tried_again(computer):
    computer.failing = ["-e ."]
    assert "didn't finish" in refusal()
    computer.failing = []
    start.main([])
    assert len(computer.ran("-e .")) == 2


def test_the_tests_get_both_lists_of_pins(computer):
    start.main(["test"])
    assert {"pytest", "streamlit"} <= {pin.split("==")[0] for pin in computer.ran("-e .")[0].split()}


@pytest.mark.parametrize(
    ("failing", "asks"), [([], 0), (["--no-index"], 0), (["--no-index", "--retries"], 1)]
)
def test_pytorchs_index_is_asked_only_when_pip_has_no_cpu_build(computer, failing, asks):
    computer.failing = failing
    start.main([])
    assert len(computer.ran(start.CPU_INDEX)) == asks
    assert computer.ran("solver app")


def test_cuda_is_never_downloaded_unasked(computer):
    computer.failing = ["--no-deps"]
    assert "3 GB" in refusal()
    assert not computer.ran("-e .")


@pytest.mark.parametrize("system", [WINDOWS, mac(15)])
def test_other_systems_take_pypis_torch(computer, system):
    computer.system = system
    start.main([])
    assert computer.ran("torch==") == computer.ran("-e .")


def test_an_older_mac_is_freed_of_only_the_pins_that_it_has_no_wheel_for(computer):
    (start.ROOT / "requirements.txt").write_text("numpy==2\ntorch==2\nopencv-python-headless==5\n")
    kept = [list(start.read_pins("requirements.txt", mac(version))) for version in (13, 14, 26)]
    assert kept == [["numpy"], ["numpy", "torch"], ["numpy", "torch", "opencv-python-headless"]]


@pytest.mark.parametrize(
    ("system", "cause"),
    [
        (mac(15, "x86_64"), "Intel"),
        (mac(12), "macOS 12"),
        (System("Linux", "x86_64", (2, 17)), "glibc 2.28"),
        (System("Linux", "x86_64", ()), "glibc 2.28"),
        (System("Linux", "armv7l", (2, 36)), "Arm64"),
    ],
)
def test_a_system_without_wheels_is_told_why_before_any_download(computer, system, cause):
    computer.system = system
    assert cause in refusal()
    assert computer.commands == []


@pytest.mark.parametrize(
    ("system", "minor", "build", "fits"),
    [
        (LINUX, 10, "linux-x86_64", False),
        (LINUX, 14, "linux-x86_64", True),
        (LINUX, 15, "linux-x86_64", False),
        (WINDOWS, 12, "win-amd64", True),
        (WINDOWS, 12, "win-arm64", False),
        (mac(14), 14, "macosx-10.15-universal2", True),
        (mac(13), 14, "macosx-10.15-universal2", False),
    ],
)
def test_which_pythons_fit(monkeypatch, system, minor, build, fits):
    with monkeypatch.context() as patch:
        patch.setattr(start.sysconfig, "get_platform", lambda: build)
        patch.setattr(start.platform, "machine", lambda: system.processor)
        patch.setattr(start.sys, "version_info", (3, minor))
        assert start.python_fits(system) is fits


@pytest.mark.parametrize(
    ("system", "newest", "next_newest"),
    [(LINUX, "python3.14", "python3.13"), (WINDOWS, "py -3.14", "py -3.13")],
)
def test_a_python_that_does_not_fit_finds_one_that_does(computer, monkeypatch, system, newest, next_newest):
    monkeypatch.setattr(start, "python_fits", lambda _: False)
    monkeypatch.setattr(start.shutil, "which", lambda name: name)
    computer.system, computer.failing = system, ["python_fits"]
    assert "Install Python 3.14" in refusal()
    computer.failing = ["python -c import start", newest]
    start.main([])
    assert computer.ran("-m venv")[0].startswith(next_newest)


def test_the_environment_finds_the_code_in_any_locale(computer, monkeypatch):
    packages = start.ENVIRONMENT / "lib/python3.11/site-packages"
    packages.mkdir(parents=True)
    path_file = packages / "_editable_impl_suanshu.pth"

    def install(command, **_):
        if "-e" in command:
            path_file.write_text(str(start.ROOT), encoding="utf-8")
        return 0

    monkeypatch.setattr(start.subprocess, "call", install)
    start.main([])
    assert path_file.read_bytes().isascii()
    monkeypatch.setattr(sys, "path", sys.path.copy())
    site.addsitedir(str(packages))
    assert sys.path[-1] == str(start.ROOT)


def test_an_old_python_can_read_the_script_and_its_sentences():
    ast.parse((ROOT / "start.py").read_text(encoding="utf-8"), feature_version=(3, 6))
    details = dict.fromkeys(["found", "oldest", "newest", "glibc", "folder", "index", "command"], "?")
    for key, texts in tomllib.loads(start.SENTENCES.read_text(encoding="utf-8")).items():
        assert start.say(key, **details) == "\n".join(texts.values()).format(**details)


@pytest.mark.skipif(os.name == "nt", reason="a shell script")
@pytest.mark.parametrize(
    ("python", "status", "said"),
    [('echo "$PWD/$1"', 0, "王老师/start.py"), ("exit 1", 1, f"Python 3.{start.NEWEST_PYTHON}")],
)
def test_the_mac_launcher_starts_in_its_own_folder_or_asks_for_python(tmp_path, python, status, said):
    folder = tmp_path / "my 王老师"
    (folder / "assets").mkdir(parents=True)
    for name in ("start-mac.command", "assets/no-python.txt"):
        shutil.copy(ROOT / name, folder / name)
    (tmp_path / "python3").write_text(f"#!/bin/sh\n{python}\n")
    (tmp_path / "python3").chmod(0o755)
    environment = {"PATH": f"{tmp_path}:{os.defpath}"}
    ended = subprocess.run(
        [folder / "start-mac.command"], env=environment, input="", capture_output=True, encoding="utf-8"
    )
    assert ended.returncode == status
    assert said in ended.stdout


def test_the_windows_launcher_reads_alike_in_every_code_page():
    content = (ROOT / "start-windows.bat").read_bytes()
    assert content.isascii()
    assert content.count(b"\n") == content.count(b"\r\n")


def test_the_server_is_private_and_quiet():
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    assert config["server"]["address"] == "127.0.0.1"
    assert config["browser"]["gatherUsageStats"] is False
    assert config["client"]["showErrorDetails"] == "none"
