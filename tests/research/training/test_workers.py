"""Two workers on loopback, against one process."""

import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
import safetensors.torch
import torch

from solver.core.messages import SuanshuError
from solver.core.parser import parse
from solver.models.vocabulary import SPECIAL_SYMBOLS, Vocabulary
from solver.models.writer.checkpoint import save_writer
from solver.models.writer.config import WriterConfig
from solver.models.writer.network import WriterNetwork
from solver.research.training.loop import best_device
from solver.research.training.workers import Workers, refuse_workers
from tests.research.training import as_workers

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="names Linux's loopback interface")

PROBLEMS = [
    ("篮里有{}个梨，又放进3个，现在有几个？", "{}+3"),
    ("树上有{}只鸟，飞走4只，还剩几只？", "{}-4"),
    ("每个5元，买2个，付{}元，售货员应该找回多少元？", "{}-5*2"),
]
# Batches of 5, 5 and 1: parts of unequal size, and a worker with none. Few rows are taught.
SHARED = """
[data]
train = {train}
validation = {validation}
min_character_count = 1
[training]
epochs = {epochs}
batch_size = 5
max_gradient_norm = 1e9
learning_rate = 1e-4
"""
GENERATOR = "[generator]\nwidth = 16\nembedding_width = 8\ndropout = {}\n"
RECIPES = {
    "generator": (1, GENERATOR.format(0) + '[teacher]\nmodel = "made-up"\nrows = 3'),
    "writer": (1, "[writer]\nwidth = 16\nembedding_width = 8\ndropout = 0\nword_dropout = 0"),
    "dropout": (3, GENERATOR.format(0.2)),
}


def write_rows(path, numbers, opening=""):
    lines = []
    for number in numbers:
        text, expression = (each.format(number) for each in PROBLEMS[number % 3])
        row = {
            "id": number,
            "text": opening + text,
            "expression": expression,
            "answer": str(parse(expression).value),
        }
        lines.append(json.dumps(row))
    path.write_text("\n".join(lines))
    return json.dumps(str(path))


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    """The folders in which one process, the leader and the other worker ran the same commands."""
    inputs, alone, together = (tmp_path_factory.mktemp(name) for name in ("inputs", "alone", "together"))
    files = {
        "train": write_rows(inputs / "train.jsonl", range(20, 31)),
        "validation": write_rows(inputs / "rows.jsonl", range(50, 55), "今天"),
    }
    for name, (epochs, sections) in RECIPES.items():
        (inputs / f"{name}.toml").write_text(SHARED.format(epochs=epochs, **files) + sections)
    torch.manual_seed(0)
    symbols = Vocabulary([*SPECIAL_SYMBOLS, *"几个只元？"])
    config = WriterConfig(width=16, embedding_width=8)
    save_writer(WriterNetwork(config, symbols, symbols), inputs / "writer")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(torch.cuda, "is_available", lambda: False)
        patch.setenv("SUANSHU_DATA", str(alone / "data"))
        patch.chdir(alone)
        as_workers.run_all(inputs)
    settings = {"GLOO_SOCKET_IFNAME": "lo", "CUDA_VISIBLE_DEVICES": "", "SUANSHU_DATA": "data"}
    finished = subprocess.run(
        [sys.executable, as_workers.__file__, inputs],
        cwd=together,
        env=os.environ | settings,
        capture_output=True,
        text=True,
        timeout=600,
        check=False,
    )
    assert finished.returncode == 0, finished.stderr
    return SimpleNamespace(alone=alone, leader=together / "0", other=together / "1", stdout=finished.stdout)


@pytest.mark.parametrize("model", ["generator", "writer"])
def test_each_worker_has_one_processs_gradients_at_every_step(ran, model):
    alone, *workers = (
        safetensors.torch.load_file(folder / f"{model}.gradients")
        for folder in (ran.alone, ran.leader, ran.other)
    )
    assert len({name.split("/")[0] for name in alone}) >= 3
    for gradients in workers:
        torch.testing.assert_close(gradients, alone, rtol=1e-3, atol=1e-5)


@pytest.mark.parametrize("model", ["generator", "writer"])
def test_the_curves_and_weights_are_one_processs(ran, model):
    alone, together = (folder / model / "checkpoint" for folder in (ran.alone, ran.leader))
    ours, theirs = (json.loads((folder / "curves.jsonl").read_text()) for folder in (alone, together))
    assert theirs["losses"] == pytest.approx(ours["losses"], rel=1e-5)
    assert theirs["validation"] == ours["validation"]
    weights = (safetensors.torch.load_file(folder / "weights.safetensors") for folder in (alone, together))
    torch.testing.assert_close(*weights, rtol=1e-3, atol=1e-4)
    assert "2 workers" in (together / "README.md").read_text(encoding="utf-8")


def test_workers_resume_from_the_leaders_state_to_the_same_bytes(ran):
    assert (ran.leader / "resumed.steps").read_text() == "[7, 8, 9]"
    unbroken, resumed = (
        ran.leader / run / "checkpoint/weights.safetensors" for run in ("unbroken", "resumed")
    )
    assert resumed.read_bytes() == unbroken.read_bytes()


@pytest.mark.parametrize(
    "output", ["solve-text.out", "solve-jsonl.out", "eval.out", "eval.jsonl", "asked.out", "asked.jsonl"]
)
def test_solve_and_eval_give_one_processs_output(ran, output):
    assert (ran.leader / output).read_bytes() == (ran.alone / output).read_bytes() != b""


def test_rows_are_shared_out_and_come_back_in_order(ran):
    records = (ran.leader / "solve-jsonl.out").read_text(encoding="utf-8").splitlines()
    assert [json.loads(record)["id"] for record in records] == [50, 51, 52, 53, 54]
    assert [len(list(each.glob("data/cache/results/*"))) for each in (ran.leader, ran.other)] == [2, 1]


def test_a_leader_that_stops_reading_lets_the_others_go(ran):
    assert (ran.leader / "dealt").read_text() == "[(0, 0), (1, 1), (2, 0)]"
    assert (ran.other / "dealt").read_text() == "[]"


def test_only_the_leader_prints_and_writes(ran):
    assert {path.read_bytes() for path in ran.other.glob("*.out")} == {b""}
    assert [path.name for path in ran.other.iterdir() if path.is_dir() or path.suffix == ".jsonl"] == ["data"]
    assert ran.stdout == ""


def test_a_worker_with_other_files_is_refused(ran):
    assert [(folder / "agreed").exists() for folder in (ran.leader, ran.other)] == [True, False]


def test_only_torchrun_makes_workers_and_some_commands_refuse_them(monkeypatch):
    for name, value in {"RANK": "3", "WORLD_SIZE": "4", "LOCAL_RANK": "1"}.items():
        monkeypatch.setenv(name, value)
    assert Workers.launched() == Workers(rank=0, count=1)
    monkeypatch.setenv("TORCHELASTIC_RUN_ID", "none")
    assert Workers.launched() == Workers(rank=3, count=4, local_rank=1)
    with pytest.raises(SuanshuError, match="without torchrun"):
        refuse_workers("ask")


def test_more_workers_than_gpus_are_refused(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    with pytest.raises(SuanshuError, match="more workers than GPUs"):
        best_device(Workers(rank=1, count=2, local_rank=1))
