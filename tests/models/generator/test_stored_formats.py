import json

import pytest
import safetensors.torch
import torch

from solver import SuanshuError, Trace
from solver.core.paths import CHECKPOINTS
from solver.language.reader import read_problem
from solver.models.generator.checkpoint import load_checkpoint, save_checkpoint
from solver.models.generator.config import Judgement
from solver.models.generator.decoding import decode
from solver.models.generator.search import Beam

PROBLEM = read_problem("每个3元，买12个，共多少元？")


@pytest.fixture
def folder(untrained, tmp_path):
    save_checkpoint([untrained()], tmp_path)
    return tmp_path


def test_a_checkpoint_decodes_as_its_half_precision_weights_did(untrained, folder):
    assert {
        tensor.dtype for tensor in safetensors.torch.load_file(folder / "weights.safetensors").values()
    } == {torch.float16}
    loaded = load_checkpoint(folder).generators
    assert decode(loaded, "", [PROBLEM], Beam(3)) == decode(
        [untrained().half().float()], "", [PROBLEM], Beam(3)
    )


def test_an_ensemble_comes_back_with_its_members_and_its_judgement(untrained, wide, tmp_path):
    members = [untrained(seed, **wide).half().float() for seed in (0, 1)]
    judgement = Judgement(
        beam_width=3, reranker={"whole": 1.5}, calibration={"bias": -1}, confident_above=0.7
    )
    save_checkpoint(members, tmp_path, judgement)
    loaded = load_checkpoint(tmp_path)
    assert loaded.judgement == judgement
    assert decode(loaded.generators, "", [PROBLEM], Beam(3)) == decode(members, "", [PROBLEM], Beam(3))


@pytest.mark.parametrize(
    ("file", "change", "words"),
    [
        ("weights.safetensors", lambda content: content[:-1] + bytes([content[-1] ^ 1]), "damaged: weights"),
        ("vocabulary.json", lambda content: b"[]", "damaged: vocabulary"),
        ("config.json", lambda content: content[:40], "not complete JSON"),
        ("config.json", lambda content: content.replace(b'"version": 2', b'"version": 3'), "Update Suanshu"),
        ("config.json", lambda content: content.replace(b'"width": 16', b'"width": 32'), "damaged: config"),
        ("config.json", lambda content: content.replace(b'"digits"', b'"runes"'), "quantity_kinds"),
    ],
)
def test_a_changed_checkpoint_is_refused_with_the_cause(folder, file, change, words):
    (folder / file).write_bytes(change((folder / file).read_bytes()))
    with pytest.raises(SuanshuError, match=words):
        load_checkpoint(folder)


def test_a_missing_checkpoint_or_file_is_named(folder):
    with pytest.raises(SuanshuError, match=r"no model “nowhere”.*thesis"):
        load_checkpoint("nowhere")
    (folder / "weights.safetensors").unlink()
    with pytest.raises(SuanshuError, match="no readable weights"):
        load_checkpoint(folder)


def test_the_configuration_decides_which_quantities_enter_the_pool(untrained):
    (trace,) = decode(
        [untrained(quantity_kinds=("digits",))], "", [read_problem("有40个，买了25%，还剩几个？")], Beam(1)
    )
    assert [entry.written for entry in trace.pool] == ["40", "1", "π"]


def test_shipped_checkpoints_fit_their_budget():
    assert 0 < sum(path.stat().st_size for path in CHECKPOINTS.rglob("*")) < 100e6
    assert max(path.stat().st_size for path in CHECKPOINTS.rglob("*")) < 60e6
    assert 0 < sum(path.stat().st_size for path in (CHECKPOINTS / "classroom").rglob("*")) < 30e6


def test_a_trace_survives_json(untrained, wide):
    (trace,) = decode([untrained(seed, **wide) for seed in (0, 1)], "m", [PROBLEM], Beam(8))
    assert Trace.from_json(trace.to_json()) == trace


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda trace: trace.update(version=3), "newer"),
        (lambda trace: trace.update(format="other"), "not a Suanshu trace"),
        (lambda trace: trace["candidates"][0]["steps"][0].update(front=99), "steps"),
        (lambda trace: trace["candidates"][0]["steps"].pop(), "steps"),
        (lambda trace: trace.update(operators=["^", "gcd", "lcm", "mod", "floor"]), "steps"),
        (
            lambda trace: trace.update(reranking=[{"candidates": [9], "probability": 1, "reasons": {}}]),
            "reranking",
        ),
        (lambda trace: trace["tokens"].pop(), "attention"),
        (lambda trace: trace["pool"][0].update(quantity=7), "pool"),
        (lambda trace: trace["pool"][0].update(value="1e999999999"), "exact number"),
    ],
)
def test_a_damaged_trace_is_refused_with_the_cause(untrained, damage, words):
    fields = json.loads(decode([untrained()], "m", [PROBLEM], Beam(3))[0].to_json())
    damage(fields)
    with pytest.raises(SuanshuError, match=words):
        Trace.from_json(json.dumps(fields))
