from fractions import Fraction

import pytest

from solver.classroom import editing
from solver.classroom.exports import export
from solver.classroom.files import _handout
from solver.classroom.key import AnswerKey, Entry
from solver.cli.records import Printing, as_printed
from solver.core.messages import SuanshuError
from solver.core.paper import Item
from solver.core.paths import ROOT
from solver.core.printer import write_plain
from solver.language.reader import read_problem
from solver.papers.sheets import split_sheet
from solver.research.data.own_files import read_own_file
from solver.solving.corrections import explain_correction

BOOK = "一本书120页，看了45页，还剩多少页？"


def key_of(*texts):
    """With a wrong answer to each question, as yet unreviewed."""
    solutions = [explain_correction(Item(text=text, body=text), read_problem(text), "1+1") for text in texts]
    return AnswerKey(model="thesis", layout="mainland", entries=[Entry(computed=each) for each in solutions])


def rows_of(content):
    own = read_own_file("key.json", content.encode())
    assert own.remarks == ()
    return [
        (row.id, row.equation and write_plain(row.equation), row.answers[0].value)
        for row in own.splits["validation"]
    ]


def test_only_what_the_teacher_corrected_or_accepted_becomes_a_row():
    key = editing.accept(editing.correct(key_of(BOOK, BOOK, BOOK), 1, "120-45"), 2)
    assert rows_of(key.to_json()) == [("2", "120-45", 75), ("3", "1+1", 2)]


@pytest.mark.parametrize(
    ("text", "typed", "equation", "answer"),
    [
        ("26人坐船，每条船坐4人，至少要几条船？", "26÷4", "ceil(26/4)", "7"),
        ("26个苹果，每盘放4个，可以放几盘，还剩几个？", "26÷4", "floor(26/4)", "6"),
        ("10米分3段，每段几米？（保留两位小数）", "10÷3", "10/3", "3.33"),
        ("一条路长2千米，修了500米，还剩多少米？", "2000-500", "2000-500", "1500"),
        (BOOK, "75", None, "75"),
    ],
)
def test_a_correction_has_an_equation_that_gives_its_final_answer(text, typed, equation, answer):
    assert rows_of(editing.correct(key_of(text), 0, typed).to_json()) == [("1", equation, Fraction(answer))]


def test_a_key_of_the_first_version_loads():
    content = (ROOT / "tests" / "stored" / "answer-key-v1.json").read_text(encoding="utf-8")
    assert rows_of(content) == [("1", "floor(26/4)", 6), ("2", "120-45", 75)]


def test_a_key_of_the_version_that_is_saved_today_loads_and_a_later_one_is_refused():
    key = editing.accept(key_of(BOOK), 0)
    assert len(rows_of(key.to_json())) == 1
    with pytest.raises(SuanshuError, match="newer Suanshu"):
        rows_of(key.model_copy(update={"version": key.version + 1}).to_json())


def test_an_unreviewed_key_says_what_to_do():
    with pytest.raises(SuanshuError, match="Review it on the Solve page"):
        rows_of(key_of(BOOK).to_json())


def test_what_solve_printed_has_only_the_sheets_own_answers_as_gold(pipeline):
    sheet = split_sheet("1. 树上有9只鸟，飞走2只，还剩几只？答：6只\n2. 树上有8只鸟，飞走3只，还剩几只？")
    lines = as_printed(editing.make_key(pipeline, sheet).entries, "jsonl", Printing("mainland", "en", False))
    own, bare = read_own_file("out.jsonl", "\n".join(lines).encode()).splits["validation"]
    assert (own.answer, own.program, own.columns, bare.fault.key) == (6, None, (), "data.only_solved")


@pytest.mark.parametrize(
    ("file_format", "language"), [("csv", "en"), ("csv", "zh-Hans"), ("xlsx", "zh-Hant")]
)
def test_a_key_exported_as_a_table_has_no_gold(file_format, language):
    table = export(_handout(key_of(BOOK), language, False), file_format)
    with pytest.raises(SuanshuError, match="can't stand as gold"):
        read_own_file(f"key.{file_format}", table)
