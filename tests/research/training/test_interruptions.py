"""A run that is killed, or finds the disk full, at each of its writes."""

import errno
import os
import shutil
from itertools import count
from pathlib import Path

import pytest
from typer.testing import CliRunner

from solver.cli.main import commands
from solver.core.messages import SuanshuError
from solver.research.training.recipe import load_recipe
from solver.research.training.run import run_recipe

EARLIER = {"weights.safetensors": b"earlier", "config.json": b"{}", "notes/mine.txt": b"the user's"}


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.*")}


def timeless(folder):
    return {
        name: content
        for name, content in files_in(folder).items()
        if name not in ("README.md", "curves.jsonl")
    }


@pytest.fixture
def recipe(tiny_recipe):
    path = tiny_recipe(epochs=2)
    path.write_text(path.read_text().replace("[generator]", "limit = 4\n[generator]\nmax_operations = 2"))
    return path


def with_earlier_checkpoint(run):
    (run / "checkpoint" / "notes").mkdir(parents=True)
    for name, content in EARLIER.items():
        (run / "checkpoint" / name).write_bytes(content)
    return run


def assert_it_recovers(recipe, run, expected):
    run_recipe(load_recipe(recipe), run, resume=True)
    assert timeless(run / "checkpoint") == expected
    assert sorted(path.name for path in run.iterdir()) == ["checkpoint", "curves.jsonl", "state.safetensors"]
    for folder in (run, run / "checkpoint"):
        assert len((folder / "curves.jsonl").read_text().splitlines()) == 2


def test_a_kill_in_any_write_leaves_a_whole_checkpoint_and_a_rerun_recovers(recipe, tmp_path, monkeypatch):
    run, remains = with_earlier_checkpoint(tmp_path / "run"), []

    def after_a_copy(operation):
        # A killed process tidies nothing, so it leaves the folder as it is at that moment.
        def copy_first(*arguments, **options):
            remains.append(shutil.copytree(run, tmp_path / f"killed-{len(remains)}"))
            return operation(*arguments, **options)

        return copy_first

    with monkeypatch.context() as patch:
        for owner, name in ((os, "fsync"), (Path, "rename"), (shutil, "rmtree")):
            patch.setattr(owner, name, after_a_copy(getattr(owner, name)))
        finished = timeless(run_recipe(load_recipe(recipe), run))

    assert finished["notes/mine.txt"] == EARLIER["notes/mine.txt"]
    assert sum(not (killed / "checkpoint").exists() for killed in remains) == 1
    for killed in remains:
        kept = killed / "checkpoint" if (killed / "checkpoint").exists() else killed / ".checkpoint.old"
        assert timeless(kept) in (EARLIER, finished)
        assert_it_recovers(recipe, killed, finished)


@pytest.mark.parametrize("writes", [0, 2, 7, 10], ids=["first state", "next state", "vocabulary", "card"])
def test_a_full_disk_is_explained_damages_nothing_and_a_rerun_recovers(recipe, tmp_path, monkeypatch, writes):
    run, made = with_earlier_checkpoint(tmp_path / "run"), count()
    expected = timeless(run_recipe(load_recipe(recipe), with_earlier_checkpoint(tmp_path / "whole")))

    def fill_up(descriptor):
        if next(made) >= writes:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fill_up)
        result = CliRunner().invoke(commands, ["train", str(recipe), "--output", str(run)])
    last_line = result.output.splitlines()[-1]
    assert result.exit_code == 2
    assert "No space left on device" in last_line and "--resume" in last_line
    assert files_in(run / "checkpoint") == EARLIER
    assert not list(run.glob(".*"))
    assert_it_recovers(recipe, run, expected)


@pytest.mark.parametrize("kept_bytes", [0, 5, 5000])
def test_a_cut_state_file_is_named_and_not_trained_over(recipe, tmp_path, kept_bytes):
    run_recipe(load_recipe(recipe), tmp_path / "run")
    os.truncate(tmp_path / "run" / "state.safetensors", kept_bytes)
    with pytest.raises(SuanshuError, match="damaged"):
        run_recipe(load_recipe(recipe), tmp_path / "run", resume=True)
