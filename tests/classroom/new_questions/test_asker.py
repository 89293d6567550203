from types import SimpleNamespace

import pytest

from solver.classroom.new_questions import confirming
from solver.classroom.new_questions.asker import Asker
from solver.classroom.new_questions.confirming import Confirmer, Wanted
from solver.classroom.new_questions.stories import Told
from solver.core.parser import parse
from solver.papers.sheets import split_problem

SHOPPING = "一支笔3元，买12支，付50元，应找回多少元？"


@pytest.fixture(scope="module")
def asker(pipeline):
    return Asker(pipeline)


@pytest.mark.parametrize(
    "text",
    [
        SHOPPING,
        "果园里有桃树120棵，梨树比桃树多30棵。",
        "修路队要修1500米的路，已经修了660米，剩下的7天修完，每天修多少米？",
    ],
)
def test_each_new_question_solves_confidently_to_a_new_answer_easy_ones_first(asker, solver, text):
    found = asker.more_questions(text)
    again = [solver.solve(each.text) for each in found]
    assert found and {each.status for each in again} == {"confident"}
    assert [each.answers[0].value for each in again] == [parse(each.target).value for each in found]
    answers = [each.answer for each in again]
    assert len(set(answers)) == len(answers)
    assert not text.endswith("？") or solver.solve(text).answer not in answers
    assert [len(each.steps) for each in again] == sorted(len(each.steps) for each in again)


def test_a_step_gets_a_question_for_what_it_finds(asker, solver):
    ((label,), plain) = asker.label_steps(
        [solver.solve(SHOPPING), solver.solve("有8个梨，吃了3个，还剩几个？")]
    )
    assert (label.expression, label.value, plain) == ("3*12", 36, ())
    assert "元" in label.question and "找回" not in label.question


@pytest.mark.parametrize(
    ("drafts", "kept"),
    [
        ([("一共 有 多少 个", 0.6), ("哥哥 比 弟弟 多 几 个", 0.3)], "哥哥比弟弟多几个？"),
        ([("一共 有 多少 个", 0.9)], "哥哥比弟弟多多少个苹果？"),
        ([("哥哥 比 弟弟 多 几 个", 0.001)], "哥哥比弟弟多多少个苹果？"),
    ],
)
def test_a_plain_question_stands_in_where_the_writer_has_no_true_and_likely_one(
    pipeline, monkeypatch, drafts, kept
):
    def write(_, passages):
        return [
            [SimpleNamespace(words=w.split(), probability=p, passage=each) for w, p in drafts]
            for each in passages
        ]

    monkeypatch.setattr(confirming, "write_questions", write)
    told = Told(pipeline.read("哥哥有12个苹果，弟弟有5个苹果。"))
    (found,) = Confirmer(pipeline, "writer").confirm([Wanted(told, told.bind(parse("12-5")))])
    assert found.worded.question == kept and (found.worded.draft is None) == ("多少" in kept)


def test_a_question_that_the_solver_answers_otherwise_is_not_kept(pipeline, monkeypatch):
    solve = pipeline.solve
    monkeypatch.setattr(pipeline, "solve", lambda items: solve([split_problem("12+5=")[0] for _ in items]))
    told = Told(pipeline.read("哥哥有12个苹果，弟弟有5个苹果。"))
    assert Confirmer(pipeline, "writer").confirm([Wanted(told, told.bind(parse("12-5")))]) == [None]


def test_a_story_that_reads_alike_in_both_scripts_is_asked_about_in_the_one_given(asker):
    assert any(
        "幾倍" in each.question for each in asker.more_questions("哥哥有12支，弟弟有4支。", script="zh-Hant")
    )
