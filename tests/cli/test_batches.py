import io
import json
import os
import sys
from pathlib import Path

import pytest

from solver.cli import batches
from solver.papers.files import streaming

SOLVE = ("solve", "--model", "thesis")


def sums(count):
    return "".join(f"{n}+{n}=\n" for n in range(100, 100 + count)).encode()


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(streaming, "LONGEST_WHOLE", 200)
    monkeypatch.setattr(streaming, "_CHARACTERS_A_PART", 150)
    monkeypatch.setattr(batches, "_QUESTIONS_AT_ONCE", 7)


@pytest.fixture
def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w", encoding="utf-8") as pipe:
        yield pipe


@pytest.mark.parametrize("style", ["text", "jsonl"])
def test_batches_print_what_a_whole_key_does(run, tmp_path, style):
    (tmp_path / "sums.txt").write_bytes(sums(50))
    command = (*SOLVE, "--file", "sums.txt", "--format", style)
    assert run(*command)[:2] == run(*command, "--output", "key.json")[:2]


def test_standard_input_streams_too(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(sums(50))))
    _, out, _ = run(*SOLVE, "--format", "jsonl")
    assert [json.loads(line)["answer"] for line in out.splitlines()] == [str(2 * n) for n in range(100, 150)]


def test_a_closed_pipe_ends_the_reading_quietly(run, monkeypatch, closed_pipe):
    source = io.BytesIO(sums(100_000))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", io.TextIOWrapper(source))
        patch.setattr(sys, "stdout", closed_pipe)
        assert run(*SOLVE) == (0, "", "")
        assert source.tell() < 50_000


def test_a_key_is_written_though_the_pipe_closed(run, monkeypatch, closed_pipe, tmp_path):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", closed_pipe)
        assert run(*SOLVE, "12+30=", "--output", "key.csv")[0] == 0
    assert "42" in (tmp_path / "key.csv").read_text(encoding="utf-8")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_results_that_fill_the_disk_are_one_line_and_status_two(run, monkeypatch):
    with Path("/dev/full").open("w", encoding="utf-8") as full, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", full)
        status, _, err = run(*SOLVE, "12+30=")
    assert (status, len(err.splitlines())) == (2, 1)
    assert "No space left" in err
