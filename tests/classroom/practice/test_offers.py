import pytest

from solver.classroom.editing import make_key
from solver.classroom.practice.offers import Offer, load_asker, offer_questions, offer_variants
from solver.classroom.practice.step_questions import label_key
from solver.language.script import simplify, traditionalise
from solver.papers.sheets import split_sheet
from tests.classroom.practice.made import CHANGE, NEW_QUESTIONS, STORY, MadeAsker, entry, key_of

ORCHARD = "果园有桃树120棵，梨树是桃树的3/4。两种树一共多少棵？"
SHOP = "文具店有彩色筆48盒，上午賣出15盒，下午賣出21盒。"


def asked(offers):
    return [offer.written.question for offer in offers.found]


def test_what_a_part_of_the_problem_already_asks_is_not_offered_again():
    key = key_of(f"1. {STORY}\n(1) 买笔用去多少元？\n(2) 应找回多少元？", "3*12", "50-3*12")
    assert asked(offer_questions(MadeAsker(), key.entries, 8)) == list(NEW_QUESTIONS)[1:]


def test_the_limit_keeps_the_easier_questions():
    assert (
        asked(offer_questions(MadeAsker(), key_of(CHANGE, "50-3*12").entries, 1)) == list(NEW_QUESTIONS)[:1]
    )


def test_a_bare_story_is_varied_through_the_hardest_question_that_can_be(pipeline):
    parts = make_key(pipeline, split_sheet(STORY[:-1] + "。")).entries
    questions = offer_questions(MadeAsker(), parts, 8).found
    change, in_the_head = (Offer((entry(CHANGE, typed),)) for typed in ("50-3*12", "14"))
    (variant,) = offer_variants(parts, [questions[0], change, in_the_head], 1, 1).found
    assert variant.entries[0].solution.question.text.endswith("应找回多少元？")
    assert "no worked answer" in str(offer_variants(parts, [], 1, 1).why_none)


@pytest.mark.parametrize(("text", "reason"), [("36+48÷6", "plain sum"), ("Tom has 3 pens.", "no Chinese")])
def test_a_text_without_a_story_gets_its_reason(pipeline, text, reason):
    found, why_none, _ = offer_questions(
        load_asker(pipeline), make_key(pipeline, split_sheet(text)).entries, 8
    )
    assert found == [] and reason in str(why_none)


def test_the_shipped_writers_questions_differ_and_solve_to_their_answers_in_the_teachers_script(solver):
    solutions = solver.ask(SHOP)
    assert len({each.answer for each in solutions}) == len(solutions) > 1
    assert [len(each.steps) for each in solutions] == sorted(len(each.steps) for each in solutions)
    for solution in solutions:
        again = solver.solve(solution.question.text)
        assert (again.status, again.answer) == ("confident", solution.answer)
        assert solution.question.text == traditionalise(simplify(solution.question.text))


def test_the_shipped_writer_says_what_a_first_step_finds(pipeline, solver):
    (labelled,) = label_key(load_asker(pipeline), key_of(ORCHARD, "120*(3/4)+120")).entries
    first = labelled.labels[0]
    assert (first.line, first.source) == (0, "writer")
    assert solver.solve(ORCHARD.partition("两种")[0] + first.question).answer == "90"
