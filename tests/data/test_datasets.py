import hashlib
import json
import threading
from fractions import Fraction
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from solver.data import catalogue
from solver.data.datasets import Row, load_rows, load_splits
from solver.data.download import install
from solver.data.overlap import safe_to_train_on
from solver.messages import SuanshuError


def math23k_rows(*rows):
    keys = ("id", "original_text", "equation", "ans")
    return "\n".join(json.dumps(dict(zip(keys, row, strict=True)), indent=4) for row in rows).encode()


TEST_ROW = ("3", "有8个，吃了25%，吃了几个？", "x=8*25%", "2")
FILES = {
    "all.json": math23k_rows(
        ("1", "4米的(1/3)是几米？", "x=[4*(1/3)]", "1((1)/(3))"),
        ("2", "边长3米，面积是多少？", "x=3^2", "9"),
        TEST_ROW,
        ("4", "每小时走5千米，速度是多少？", "x=5千米/小时", "5"),
    ),
    "test.json": math23k_rows(TEST_ROW),
    "valid.json": b'[{"id": "2"}]',
}


@pytest.fixture
def served(tmp_path, monkeypatch):
    """A small Math23K on a local server. Change the returned dictionary to change what it sends."""
    contents = dict(FILES)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            name = self.path.lstrip("/")
            self.send_response(200 if name in contents else 404)
            self.send_header("Content-Length", str(len(FILES[name])))
            self.end_headers()
            self.wfile.write(contents.get(name, b""))

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        files = tuple(
            catalogue.DataFile(
                name, f"http://127.0.0.1:{server.server_port}/{name}", hashlib.sha256(content).hexdigest()
            )
            for name, content in FILES.items()
        )
        monkeypatch.setitem(catalogue.DATASETS, "math23k", files)
        monkeypatch.setenv("SUANSHU_DATA", str(tmp_path / "data"))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield contents
        server.shutdown()


def installed(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_download_loads_whole_in_its_standard_split(served):
    assert installed(install("math23k")) == FILES
    splits = load_splits("math23k")
    assert {split: [row.id for row in rows] for split, rows in splits.items()} == {
        "train": ["1", "4"],
        "validation": ["2"],
        "test": ["3"],
    }
    assert splits["train"][0].answer == splits["train"][0].equation.value == Fraction(4, 3)
    assert splits["train"][1].equation is None


def test_files_that_are_already_right_are_not_fetched_again(served):
    install("math23k")
    served.clear()
    assert installed(install("math23k")) == FILES


@pytest.mark.parametrize(
    ("content", "words"),
    [(FILES["all.json"][::-1], "checksum"), (FILES["all.json"][:50], "Can't fetch"), (None, "Can't fetch")],
    ids=["changed", "cut short", "gone"],
)
def test_a_bad_download_leaves_nothing_behind(served, tmp_path, content, words):
    served["all.json"] = content
    if content is None:
        del served["all.json"]
    with pytest.raises(SuanshuError, match=words):
        install("math23k")
    assert installed(tmp_path / "data" / "math23k") == {}


def test_a_folder_installs_the_same_files(served, tmp_path):
    served.clear()
    with pytest.raises(SuanshuError, match=r"all\.json is in neither"):
        install("math23k", tmp_path / "copy")
    (tmp_path / "copy" / "math23k").mkdir(parents=True)
    for name, content in FILES.items():
        (tmp_path / "copy" / "math23k" / name).write_bytes(content)
    assert installed(install("math23k", tmp_path / "copy")) == FILES


def test_a_set_that_is_not_installed_names_the_command(served):
    with pytest.raises(SuanshuError, match="suanshu data get math23k"):
        load_rows("math23k", "test")


def test_held_out_problems_stay_out_of_training_in_any_script_or_punctuation():
    rows = [
        Row("a", "買3個, 共幾元?", None),
        Row("b", "买4个，共几元？", None),
        Row("1234", "别处留作验证的题", None),
    ]
    assert [row.id for row in safe_to_train_on("math23k", rows, [Row("v", "买3个，共几元？", None)])] == ["b"]
