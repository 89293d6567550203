from fractions import Fraction
from io import BytesIO

import pytest
from docx import Document
from openpyxl import load_workbook

from solver.classroom.library import Library
from solver.classroom.marking.classes import Classes, Ruling
from solver.classroom.marking.columns import columns_of
from solver.classroom.marking.report import Report
from solver.classroom.marking.word import write_word
from solver.classroom.marking.workbook import write_workbook
from solver.core.messages import SuanshuError
from tests.classroom.marking.made import GRID, PAPER, key_of, report_of


def test_scores_follow_the_papers_marks_and_mistakes_are_grouped(key):
    report = report_of(key)
    assert (report.total, [pupil.score for pupil in report.pupils], report.to_check) == (19, [19, 0, 8], 1)
    assert [item.error_rate for item in report.items] == [Fraction(n, 6) for n in (4, 2, 2, 4, 3)]
    [(said, cells)] = report.items[0].mistakes()
    assert "left to right" in str(said)
    assert [cell.pupil for cell in cells] == ["李小华", "陈小丽"]


def test_a_ruling_holds_until_the_answer_changes(key):
    answers, uid = report_of(key).answers, key.entries[0].uid
    everyone = [pupil.id for pupil in answers.pupils]
    ruled = answers.ruled(everyone, uid, "20", Ruling(mark="wrong", points=1.5))
    assert [pupil.cells[0].points for pupil in Report(key, ruled).pupils] == [5, 1.5, 1.5]
    retyped = ruled.typed({everyone[1]: {uid: "21"}, "new": {"": "张三", uid: "40"}}, columns_of(key))
    assert [pupil.cells[0].points for pupil in Report(key, retyped).pupils] == [5, 0, 1.5, 5]
    assert ruled.ruled(everyone, uid, "20", None) == answers


def test_answers_follow_an_item_that_was_reworded(key, pipeline):
    mended = key_of(pipeline, PAPER.replace("25+75÷5", "(25+75)÷5"))
    marks = [pupil.cells[0].mark for pupil in Report(mended, report_of(key).answers).pupils]
    assert marks == ["wrong", "right", "right"]


def test_a_deleted_class_can_be_restored(key):
    classes, answers = Classes(Library(None), "paper"), report_of(key).answers
    classes.delete(class_id := classes.add(answers))
    with pytest.raises(SuanshuError, match="deleted"):
        classes.change(class_id, lambda each: each)
    assert classes.open(classes.restore()) == answers


def test_the_workbook_has_scores_as_numbers_and_answers_as_text(key):
    report = report_of(key, GRID + "=SUM(A1),=1+1,\x0b,,,")
    workbook = load_workbook(BytesIO(write_workbook(report, "en")))
    assert workbook.sheetnames == ["Scores", "Items", "Answers", "Missed"]
    assert ("陈小丽", 8, 1, 0, 5, 3, "–", "?") in workbook["Scores"].values
    assert not any(cell.data_type == "f" for sheet in workbook for row in sheet for cell in row)
    assert "2 × Worked from left to right" in workbook["Items"]["J2"].value


def test_a_pupils_sheet_has_what_she_missed_and_new_versions(key):
    def text(**choices):
        document = Document(BytesIO(write_word(report_of(key), "en", **choices)))
        return "\n".join(paragraph.text for paragraph in document.paragraphs), len(document.tables)

    sheets, tables = text(for_pupils=True)
    hers = sheets[sheets.index("陈小丽") : sheets.index("教师用")]
    assert all(words in hers for words in ("8 / 19", "25+75÷5", "没有先乘除", "再练一题", "尚未批改：二.3"))
    assert ("703" in hers, "李小华" in hers, tables) == (False, False, 0)
    whole, tables = text()
    assert ("Error rate 67%" in whole, sheets in whole, tables) == (True, True, 1)
