import json
from pathlib import Path

import pytest

from solver.classroom.key import AnswerKey
from tests.classroom.practice.made import CHANGE, COST, NEW_QUESTIONS, STORY, missing_writer, writer_replaced

EGGS = "每盒有6个鸡蛋，7盒一共有多少个？"


@pytest.fixture(autouse=True)
def _made_writer(monkeypatch, pipeline):
    monkeypatch.setattr("solver.solving.pipeline.Pipeline", lambda *_, **__: pipeline)
    with writer_replaced():
        yield


def records(out):
    return [json.loads(line) for line in out.splitlines()]


def read(name):
    return Path(name).read_text(encoding="utf-8")


def test_every_record_is_a_new_question_and_a_row_without_any_is_named_on_standard_error(run):
    rows = [json.dumps({"id": "pens", "text": CHANGE}), json.dumps({"id": 7, "text": EGGS}), "{broken"]
    Path("rows.jsonl").write_text("\n".join(rows))
    status, out, err = run("ask", "--file", "rows.jsonl", "--format", "jsonl")
    first, second = records(out)
    expected = {"id": "pens", "question": COST, "text": STORY + COST, "expression": "3*12", "answer": "36"}
    assert (status, first | expected, first["generated"]) == (0, first, "question")
    assert (second["id"], second["answer"]) == ("pens", "22")
    assert err.startswith("7: No new question") and len(err.splitlines()) == 2


def test_the_text_has_each_question_worked_and_marked(run):
    _, out, _ = run("ask", CHANGE, "--questions", "1")
    lines = [f"1. {STORY}{COST}", "3×12＝36（元）", "答：一共花了36元。", "[Generated question]"]
    assert [line.strip() for line in out.splitlines() if line] == [f"# {CHANGE}", *lines]


def test_questions_and_variants_go_into_a_key(run):
    run("ask", CHANGE, "--variants", "2", "--output", "more.json")
    entries = AnswerKey.from_json(read("more.json")).entries
    assert [(each.solution.question.label, each.generated) for each in entries] == [
        *(("1", "question"), ("2", "question")),
        *(("3", "variant"), ("4", "variant")),
    ]
    assert entries[1].solution.question.text.endswith(list(NEW_QUESTIONS)[1])


def test_paper_b_is_what_was_printed_and_needs_no_writer(run):
    sheet, flags = f"3. {CHANGE}\n4. {EGGS}", ("--questions", "0", "--variants", "1", "--format", "jsonl")
    with writer_replaced(missing_writer):
        status, out, _ = run("ask", sheet, *flags, "--seed", "4", "--output", "b.html", "--for-pupils")
    printed = records(out)
    assert (status, [each["label"] for each in printed]) == (0, ["3", "4"])
    assert all(each["text"] in read("b.html") for each in printed)
    assert printed[0]["question"] == "应找回多少元？" and "B卷" in read("b.html")
    assert run("ask", sheet, *flags, "--seed", "4")[1] == out != run("ask", sheet, *flags)[1]


def test_no_file_is_made_of_nothing(run):
    status, _, err = run("ask", EGGS, "--output", "more.docx")
    assert status == 0 and "wasn't made" in err and not Path("more.docx").exists()


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (("ask", CHANGE, "--questions", "0"), "Add --variants 1"),
        (("ask", "--file", "absent.txt"), "absent.txt"),
        (("solve", CHANGE, "--guided", "--output", "key.csv"), ".docx or .html"),
    ],
)
def test_a_request_that_cannot_be_met_is_one_line_and_status_2(run, arguments, remedy):
    status, out, err = run(*arguments)
    assert (status, out, len(err.splitlines())) == (2, "", 1) and remedy in err


@pytest.mark.parametrize(
    ("flags", "is_printed", "is_in_the_file"),
    [
        ((), False, True),
        (("--step-questions",), True, True),
        (("--no-step-questions",), False, False),
        (("--guided",), False, True),
        (("--for-pupils",), False, False),
    ],
)
def test_where_solve_says_what_a_step_finds(run, flags, is_printed, is_in_the_file):
    _, out, _ = run("solve", CHANGE, "--output", "key.html", *flags)
    assert (f"先求：{COST}◇" in out, f"先求：{COST}" in read("key.html")) == (is_printed, is_in_the_file)


def test_ask_prints_step_questions_on_request(run):
    _, out, _ = run("ask", CHANGE, "--step-questions", "--format", "jsonl")
    assert records(out)[1]["working"][:2] == [f"先求：{COST}◇", "3×12＝36（元）"]


def test_a_key_is_written_without_the_writer(run):
    with writer_replaced(missing_writer):
        status, _, err = run("solve", CHANGE, "--output", "key.html")
    assert status == 0 and "left without questions" in err and "14" in read("key.html")
