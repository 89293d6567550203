"""Files as each format version wrote them. Add to them; never regenerate them."""

from pathlib import Path

import pytest

from solver import Solver, Trace
from solver.downloads import key_file
from solver.explaining.answer_key import AnswerKey

HERE = Path(__file__).parent


def test_a_version_1_trace_opens():
    trace = Trace.from_json((HERE / "trace-v1.json").read_bytes())
    assert trace.expression().value == 135
    assert trace.problem.quantities[0].conversion.facts == ("1米＝100厘米",)


def test_a_version_1_key_opens_with_its_corrections_and_exports():
    key = AnswerKey.from_json((HERE / "answer-key-v1.json").read_bytes())
    assert [entry.solution.answer for entry in key.entries] == ["6", "75", None, "11/12"]
    assert [entry.needs_review for entry in key.entries] == [False, False, True, False]
    assert (key.entries[0].typed, key.entries[0].finish) == ("26÷4", "remainder")
    assert "11/12" in key_file(key, "csv", "en").decode()


def test_a_version_1_checkpoint_computes_what_it_did():
    trace = Solver.load(HERE / "checkpoint-v1", beam_width=1).trace("有3个和4个，共几个？")
    assert trace.candidates[0].probability == pytest.approx(5.11046e-06, rel=1e-5)


def test_a_version_1_ensemble_computes_what_it_did():
    trace = Solver.load(HERE / "ensemble-v1").trace("有9个，吃了2个，还剩多少个？")
    assert trace.candidates[0].member_probabilities == pytest.approx(
        (8.55106e-64, 1.603e-63), rel=1e-3, abs=0
    )


def test_a_version_1_trace_opens_with_its_reranking():
    trace = Trace.from_json((HERE / "reranked-trace-v1.json").read_bytes())
    assert (trace.expression().operator, trace.expression().value) == ("ceil", 8)
    assert "probability" in trace.reranking[0].reasons
