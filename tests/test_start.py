import shutil
import tomllib

import pytest

import start
from solver.core.paths import ROOT


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """What start.py would run, in a copy of the project that already has an environment."""
    for name in ("pyproject.toml", "requirements.txt", "requirements-dev.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "python").touch()
    for name, path in {"ROOT": tmp_path, "ENVIRONMENT": tmp_path, "PYTHON": tmp_path / "python"}.items():
        monkeypatch.setattr(start, name, path)
    run = []
    monkeypatch.setattr(
        start.subprocess, "call", lambda command, **_: run.append(" ".join(command[2:4])) or 0
    )
    return run


def test_the_install_is_skipped_until_a_requirement_changes(commands, tmp_path):
    start.main([])
    start.main([])
    assert (commands.count("pip install"), commands.count("solver app")) == (1, 2)
    (tmp_path / "requirements.txt").write_text("numpy")
    start.main([])
    assert commands.count("pip install") == 2


def test_the_server_is_private_and_quiet():
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    assert config["server"]["address"] == "127.0.0.1"
    assert config["browser"]["gatherUsageStats"] is False
    assert config["client"]["showErrorDetails"] == "none"
