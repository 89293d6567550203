"""Writes that are killed, that find the disk full, and that race."""

import hashlib
import json
import os
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from openpyxl import load_workbook

from solver.classroom.files import key_file
from solver.classroom.key import AnswerKey
from solver.core.storage import write_atomically
from solver.research.browsing.export import export_rows
from solver.research.browsing.index import Index
from solver.research.data.datasets import own_source

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs file size limits, links and pipes")

KEY = Path(__file__).parents[1] / "stored" / "labelled-answer-key-v1.json"
ROOM = 1000
DATA = json.dumps({"input": "3个加4个是几个？", "golden": "7", "grade": 1}).encode() + b" " * 9 * ROOM
# Past the limit a write fails as on a full disk, or the system kills the writer in the middle of it.
COMMAND = f"""
import resource, signal, sys, threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from solver.cli.main import main
from solver.research.data import catalogue

class Publisher(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response_only(200)
        self.end_headers()
        self.wfile.write({DATA!r})

server = HTTPServer(("127.0.0.1", 0), Publisher)
threading.Thread(target=server.serve_forever, daemon=True).start()
url = f"http://127.0.0.1:{{server.server_port}}/rows"
catalogue.DATASETS["cmath"] = (catalogue.DataFile("rows", url, "{hashlib.sha256(DATA).hexdigest()}"),)

fate = sys.argv.pop(1)
if fate != "spared":
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, ({ROOM}, {ROOM}))
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL if fate == "killed" else signal.SIG_IGN)
main()
"""


@posix_only
@pytest.mark.parametrize(
    ("arguments", "name", "written"),
    [
        (["data", "get", "cmath"], "rows", DATA),
        (["solve", "--file", str(KEY), "--output", "cmath/key.html", "--force"], "key.html", b"</html>"),
    ],
    ids=["download", "export"],
)
def test_a_killed_write_and_a_full_disk_damage_nothing_and_a_rerun_recovers(
    tmp_path, arguments, name, written
):
    def run(fate):
        return subprocess.run(
            [sys.executable, "-B", "-c", COMMAND, fate, *arguments],
            cwd=tmp_path,
            env=os.environ | {"SUANSHU_DATA": str(tmp_path), "NO_PROXY": "127.0.0.1"},
            capture_output=True,
            text=True,
        )

    def litter():
        return [each.stat().st_size for each in tmp_path.rglob("*") if each not in (path, path.parent)]

    path = tmp_path / "cmath" / name
    path.parent.mkdir()
    path.write_bytes(b"earlier")

    full = run("full")
    assert full.returncode == 2 and "room" in full.stderr and len(full.stderr.splitlines()) == 1
    assert (path.read_bytes(), litter()) == (b"earlier", [])

    assert run("killed").returncode == -signal.SIGXFSZ
    assert (path.read_bytes(), litter()) == (b"earlier", [ROOM])

    assert run("spared").returncode == 0
    assert written in path.read_bytes() and litter() == []


def test_a_workbook_needs_no_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    index = Index(own_source("mine", "mine.jsonl", '{"text": "3个加4个是几个？", "answer": "7"}'.encode()))
    for content, text in (
        (key_file(AnswerKey.from_json(KEY.read_bytes()), "xlsx", "en"), "足球"),
        (export_rows(index, np.ones(1, dtype=bool), "xlsx"), "3个加4个"),
    ):
        assert text in str(list(load_workbook(BytesIO(content)).active.values))


def test_writers_that_race_all_succeed_and_a_reader_never_sees_a_part(tmp_path):
    path, contents = tmp_path / "entry", [bytes([number]) * 100_000 for number in range(40)]

    def write_and_read(content):
        write_atomically(path, content)
        return path.read_bytes()

    with ThreadPoolExecutor(8 if os.name == "posix" else 1) as pool:  # Windows can't replace an open file.
        assert set(pool.map(write_and_read, contents)) <= set(contents)
    assert list(tmp_path.iterdir()) == [path]


def test_a_write_leaves_another_files_write_alone(tmp_path, monkeypatch):
    def write_another(_):
        monkeypatch.undo()
        (partial,) = tmp_path.iterdir()
        write_atomically(tmp_path / "b", b"b")
        assert partial.exists()

    monkeypatch.setattr(os, "fsync", write_another)
    write_atomically(tmp_path / "a", b"a")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "a", "b": "b"}


@posix_only
def test_a_private_file_stays_private_and_a_link_stays_a_link(tmp_path):
    path, link = tmp_path / ("k" * 255), tmp_path / "link"
    path.touch(0o600)
    link.symlink_to(path)
    write_atomically(link, b"new")
    assert (link.is_symlink(), path.read_bytes(), path.stat().st_mode & 0o777) == (True, b"new", 0o600)


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(pipe, b"rows")
        assert reader.read() == b"rows" and pipe.is_fifo()
