"""Files as each format version wrote them. Add to them; never regenerate them."""

import json
import re
from pathlib import Path

import pytest
from torch import nn

import solver
from solver import Solver, Trace
from solver.classroom.files import key_file
from solver.classroom.key import VERSION, AnswerKey
from solver.classroom.marking.classes import ClassAnswers, Ruling
from solver.classroom.new_questions.stories import Told
from solver.classroom.practice.shelf import Shelf
from solver.core.parser import parse
from solver.language.reader import read_problem
from solver.models.writer.checkpoint import load_writer, write_questions
from solver.models.writer.passage import Passage
from solver.research.data.labels import load_labels
from solver.research.training.optimizer import make_optimizer
from solver.research.training.recipe import TrainingSettings
from solver.research.training.run_folder import RunFolder

HERE = Path(__file__).parent


def test_every_version_of_every_format_has_a_sample():
    source = "".join(path.read_text("utf-8") for path in Path(solver.__file__).parent.rglob("*.py"))
    formats = re.findall(r'^FORMAT = "suanshu-(.+)"\nVERSION = (\d+)', source, re.MULTILINE)
    assert len(formats) == source.count('FORMAT = "suanshu-') >= 7
    wanted = {f"{name}-v{version}" for name, latest in formats for version in range(1, int(latest) + 1)}
    assert wanted <= {path.stem for path in HERE.iterdir()}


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


@pytest.mark.parametrize("name", ["answer-key-v1.json", "labelled-answer-key-v1.json"])
def test_a_version_1_key_loses_nothing_in_its_migration(name):
    def holds(new, old):
        if isinstance(old, dict):
            return all(holds(new[field], part) for field, part in old.items())
        return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old

    stored = json.loads((HERE / name).read_bytes())
    key = AnswerKey.from_json(json.dumps(stored))
    for entry, old in zip(key.entries, stored["entries"], strict=True):
        for field in ("computed", "correction"):
            if old[field]:
                solution = getattr(entry, field)
                assert solution.expression == old[field].pop("expression")
                assert solution.source == old[field].pop("source").replace("arithmetic", "rule")
    assert holds(json.loads(key.to_json()), stored | {"version": VERSION})
    assert len({entry.uid for entry in key.entries} - {""}) == len(key.entries)
    assert AnswerKey.from_json(key.to_json()) == key


def test_a_version_2_key_opens_with_its_typed_answers_and_programs():
    key = AnswerKey.from_json((HERE / "answer-key-v2.json").read_bytes())
    assert [entry.solution.answers[0].kind for entry in key.entries] == ["number", "time", "truth"]
    assert key.entries[0].solution.program.outputs[0].value == 14
    assert key.entries[1].solution.workings["mainland"].sentence == "答：16时15分结束。"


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


def test_a_version_1_writer_computes_what_it_did():
    told = Told(read_problem("小明有12个苹果，小红有5个苹果。"))
    passage = Passage.for_target(told.problem, told.cut.story_end, told.bind(parse("12-5")))
    ((draft, *_),) = write_questions(load_writer(HERE / "writer-v1"), [passage])
    assert draft.probability == pytest.approx(3.100615e-06, rel=1e-4)


def test_a_version_1_run_gives_back_its_progress_weights_and_moments():
    models = nn.ModuleDict({name: nn.Linear(2, 1) for name in ("current", "averaged", "best")})
    optimizer = make_optimizer(models["current"], TrainingSettings())
    folder = RunFolder(HERE / "run-v1")
    state = folder.restore(folder.saved(), "sample", models, optimizer)
    assert (state.step, state.best.validation, state.best.losses) == (3, 0.25, {"operator": 0.7})
    assert models["best"].weight[0].tolist() == pytest.approx([0.44451717, 0.2875343])
    assert optimizer.state[models["current"].weight]["exp_avg"][0].tolist() == pytest.approx([0.271, 0.542])


def test_version_1_labels_open():
    assert load_labels(HERE / "labels-v1.json") == {"own.jsonl": {"12": "50-3*12", "7": "ceil(26/4)"}}


def test_a_version_2_checkpoint_computes_what_it_did_in_its_second_pass():
    trace = Solver.load(HERE / "checkpoint-v2").trace("有9个，吃了2个，还剩多少个？")
    assert trace.is_second_pass and "equals" in trace.operators
    assert trace.candidates[0].member_probabilities == pytest.approx((0.0186352, 0.0159825), rel=1e-3, abs=0)


def test_a_version_2_trace_opens_with_its_equation():
    trace = Trace.from_json((HERE / "trace-v2.json").read_bytes())
    assert (trace.program().plain, trace.expression().value) == ("x+2=9", 7)


def test_a_version_1_class_opens_with_its_rulings():
    answers = ClassAnswers.from_json((HERE / "class-v1.json").read_bytes())
    [pupil] = answers.pupils
    assert (answers.items, pupil.name, pupil.answers) == ({"a/1": "一.1"}, "王小明", {"a/1": "20"})
    assert pupil.rulings == {"a/1": Ruling(mark="wrong", points=1.5)}


def test_a_version_1_set_of_questions_opens_with_its_ticks_and_typing():
    shelf = Shelf.from_json((HERE / "more-questions-v1.json").read_bytes())
    assert [each.kind for each in shelf.offers] == ["original", "question", "variant"]
    assert [entry.solution.answer for (entry,) in shelf.chosen] == ["36"] and shelf.draft == "还没写完"
