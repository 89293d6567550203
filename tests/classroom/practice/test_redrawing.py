import re
from fractions import Fraction
from math import gcd
from typing import get_args

import pytest

from solver import SuanshuError
from solver.classroom.key import Entry
from solver.classroom.practice.offers import load_asker, offer_questions, offer_variants
from solver.classroom.practice.step_questions import label_entries
from solver.classroom.practice.variants import vary
from solver.core.answers import AnswerKind
from solver.core.expression import Operation
from solver.core.parser import parse
from solver.language.reader import read_problem
from solver.models.formulation import UNKNOWNS, Comparison, Formulation
from solver.papers.sheets import split_problem
from solver.solving.outcomes.worked import work_out
from solver.solving.story.text import Story
from solver.solving.wide_assembly import assemble_worked


def numbers(solution):
    return [Fraction(number) for number in re.findall(r"\d+(?:\.\d+)?", solution.question.text)]


def values(solution):
    return [answer.value for answer in solution.answers]


def renewed(original, count=4):
    found = [variant.solution for (variant,) in vary([original], count, 1)]
    assert len(found) > 1 and {each.status for each in found} == {"confident"}
    return found


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("47+38=", lambda a, b, total: total == a + b < 100 and a % 10 + b % 10 > 9),
        ("42+35=", lambda a, b, total: total == a + b < 100 and a % 10 + b % 10 < 10),
        ("503-268=", lambda a, b, rest: rest == a - b > 0 and a % 100 < 10 and a % 10 < b % 10),
        ("864÷27=", lambda a, b, quotient: quotient == a // b == a / b and 10 < b < 100),
        ("（ ）×7=91", lambda a, b, blank: blank * a == b and blank.denominator == 1),
        ("解方程：3x+8=29", lambda a, b, c, x: a * x + b == c and x.denominator == 1),
        ("83-29○54", lambda a, b, c, sign: a - b == c and sign == "="),
        ("4.05米=（ ）米（ ）厘米", lambda a, metres, rest: metres + rest / 100 == a and 0 < rest < 10),
        (
            "47+18○70",
            lambda a, b, c, sign: sign == ("<" if a + b < c else ">") and 0.8 <= (a + b) / c <= 1.25,
        ),
        ("4.5是（ ）个0.1合起来的。", lambda a, tenth, count: tenth == Fraction(1, 10) and count == 10 * a),
        ("3吨=（ ）千克", lambda a, kilograms: kilograms == 1000 * a),
        ("3.476保留两位小数是（ ）", lambda a, rounded: abs(a - rounded) <= Fraction(1, 200)),
        ("判断：804÷4=201。（ ）", lambda a, b, c, truth: a / b == c and truth == "true"),
        (
            "3/8+1/8=",
            lambda a, b, c, d, total: total == a / b + c / d and b == d and gcd(int(a), int(b)) == 1,
        ),
        ("□÷8=12……5，□是（ ）", lambda a, b, c, blank: blank == a * b + c and c < a),
    ],
)
def test_an_item_that_a_rule_solves_is_renewed_as_hard_as_it_was(pipeline, text, holds):
    for solution in renewed(Entry.of(next(pipeline.solve(split_problem(text))))):
        assert holds(*numbers(solution), *values(solution)), solution.question.text


def test_a_fact_is_not_renewed(pipeline):
    with pytest.raises(SuanshuError):
        vary([Entry.of(next(pipeline.solve(split_problem("1千米=（ ）米"))))], 1, 1)


def formulated(text, make):
    """As the generator would answer, given the story's numbers in order."""
    story = Story(read_problem(text))
    stated = [each for each in story.problem.numbers() if story.quantity_of(each).kind != "incidental"]
    worked = work_out(story, make(*stated).solved())
    return Entry(computed=assemble_worked(split_problem(text)[0], worked, 1, ()))


X, Y = UNKNOWNS.values()
LEGS = Operation("+", Operation("*", parse("2"), X), Operation("*", parse("4"), Y))
HENS = formulated(
    "鸡兔同笼，共有35个头，94条腿。鸡和兔各有多少只？",
    lambda heads, legs: Formulation((X, Y), ((Operation("+", X, Y), heads), (LEGS, legs))),
)
ENOUGH = formulated(
    "每本书8元，买6本，带53元够吗？",
    lambda price, count, money: Formulation((Comparison("<=", (Operation("*", price, count), money)),)),
)
BOTH = formulated(
    "男生有26人，女生有19人。一共有多少人？男生比女生多多少人？",
    lambda boys, girls: Formulation((Operation("+", boys, girls), Operation("-", boys, girls))),
)


def test_hens_and_rabbits_stay_whole_and_present():
    for solution in renewed(HENS, 8):
        hens, rabbits = values(solution)
        assert numbers(solution) == [hens + rabbits, 2 * hens + 4 * rabbits]
        assert min(hens, rabbits) > 0 and hens.denominator == 1


def test_a_comparison_is_decided_afresh():
    for solution in renewed(ENOUGH):
        price, count, money = numbers(solution)
        assert values(solution) == ["true" if price * count <= money else "false"]


def test_two_questions_are_both_answered_afresh():
    for solution in renewed(BOTH):
        boys, girls = numbers(solution)
        assert values(solution) == [boys + girls, boys - girls]


def test_every_kind_of_answer_passes_through_new_questions_variants_and_step_questions(pipeline):
    texts = (
        "判断：3×4=12。（ ）",
        "7○9",
        "化简比：12:18",
        "5a+3a=",
        "8:20过45分钟是（ ）",
        "3.5中的5在（ ）位",
    )
    entries = [*(Entry.of(next(pipeline.solve(split_problem(text)))) for text in texts), HENS, ENOUGH, BOTH]
    assert {answer.kind for entry in entries for answer in entry.solution.answers} == set(
        get_args(AnswerKind)
    )
    asker = load_asker(pipeline)
    for entry, labelled in zip(entries, label_entries(asker, entries), strict=True):
        assert labelled.solution == entry.solution
        for offers in (offer_questions(asker, [entry], 8), offer_variants([entry], [], 1, 1)):
            assert offers.found or offers.why_none
