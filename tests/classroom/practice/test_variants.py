import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from solver import SuanshuError
from solver.classroom import editing
from solver.classroom.key import AnswerKey, Entry
from solver.classroom.practice.variants import vary
from solver.core.expression import operations
from solver.core.parser import parse
from solver.papers.sheets import split_problem
from tests.classroom.practice.made import CHANGE, entry, key_of

CLASSROOM = Path(__file__).parents[2] / "cases" / "classroom.jsonl"


def variants(text, expression, count=6):
    found = [variant.solution for (variant,) in vary([entry(text, expression)], count, 1)]
    assert len(found) >= min(count, 3)
    return found


def numbers(solution):
    return [Fraction(number) for number in re.findall(r"\d+(?:\.\d+)?", solution.question.text)]


def test_only_the_numbers_change_and_the_answer_follows_them():
    for solution in variants(CHANGE, "50-3*12"):
        price, count, paid = numbers(solution)
        assert re.sub(r"\d+", "", solution.question.text) == re.sub(r"\d+", "", CHANGE)
        assert 14 != solution.answers[0].value == paid - price * count > 0
        assert solution.workings["mainland"].sentence == f"答：应找回{solution.answer}元。"


def test_a_seed_gives_the_same_variants_however_many_are_asked_for():
    def texts(count, seed):
        return [each.solution.question.text for (each,) in vary([entry(CHANGE, "50-3*12")], count, seed)]

    assert texts(2, 7) == texts(5, 7)[:2] != texts(2, 8)
    assert len(set(texts(5, 7))) == 5


def test_nearly_every_classroom_problem_varies_with_steps_as_whole_and_positive_as_they_were():
    rows = [json.loads(line) for line in CLASSROOM.read_text(encoding="utf-8").splitlines()]
    varied = 0
    for row in rows:
        original = entry(row["text"], row["expression"])
        try:
            ((variant,),) = vary([original], 1, 1)
        except SuanshuError:
            continue
        varied += 1
        old, new = (operations(parse(each.solution.expression)) for each in (original, variant))
        assert all(step.value > 0 for step in new), row["id"]
        if len(old) == len(new):  # A fraction such as 3/7 is parsed as a step, and 1/2 is written as 0.5.
            assert all(b.value.denominator == 1 for a, b in zip(old, new, strict=True) if a.value % 1 == 0)
        assert variant.solution.answers != original.solution.answers
        assert variant.solution.unit == original.solution.unit
    assert varied >= 0.9 * len(rows)


@pytest.mark.parametrize(
    ("text", "expression", "kept"),
    [
        ("一周有7天，每天读12页，3周读多少页？", "7*12*3", "有7天"),
        ("蜘蛛有8条腿，5只蜘蛛有多少条腿？", "8*5", "8条腿"),
        ("圆的半径是5米，面积是多少平方米？（π取3.14）", "3.14*5*5", "3.14"),
        ("长方形长5米，宽2米，周长是多少米？", "(5+2)*2", "宽2米"),
        ("3月12日，四（1）班种了34棵杨树和29棵柳树，一共多少棵？", "34+29", "3月12日，四（1）班"),
        ("语文92分，数学97分，英语90分，这3门的平均分是多少分？", "(92+97+90)/3", "这3门"),
        ("买3千克苹果，每千克6元，付了30元，应找回多少元？", "30-3*6", "付了30元"),
        ("学校跑道一圈400米，跑3圈是多少米？", "400*3", "400米"),
        ("营业额是120万元，按5%缴纳营业税，应缴税多少万元？", "120*5%", "5%"),
        ("水结成冰，体积增加1/10。40立方分米的水结冰后是多少立方分米？", "40*(1+1/10)", "1/10"),
        ("教室长8米，宽6米，用面积0.25平方米的方砖铺地，要多少块？", "8*6/0.25", "0.25平方米"),
        ("每千克2.8元，带10元买3千克，应找回多少元？", "10-2.8*3", "带10元"),
        ("我国最长的河是长江，全长6300千米。一条河比它短840千米，长多少千米？", "6300-840", "6300千米"),
        ("47乘99的积是多少？", "47*99", "乘99"),
    ],
)
def test_facts_and_constants_stay(text, expression, kept):
    assert all(kept in solution.question.text for solution in variants(text, expression))


@pytest.mark.parametrize(
    ("text", "expression", "holds"),
    [
        ("语文考了92分，数学考了97分，一共多少分？", "92+97", lambda a, b: 80 < a < b <= 100),
        (
            "爷爷今年72岁，小翔8岁，爷爷的年龄是小翔的几倍？",
            "72/8",
            lambda a, b: 60 <= a < 85 and 6 <= b <= 10,
        ),
        ("汽车每小时行72千米，5小时行多少千米？", "72*5", lambda speed, _: 55 < speed <= 90),
        ("有236人，一辆车可以坐42人，至少要几辆车？", "ceil(236/42)", lambda a, b: 32 <= b <= 55 and a % b),
        (
            "学费每个月1450元，上了12个月，共多少元？",
            "1450*12",
            lambda fee, months: months <= 12 and not fee % 50,
        ),
        ("绳子长45米，剪去16米，又剪去13米，一共剪去多少米？", "16+13", lambda a, b, c: a > b + c),
        ("池塘里有6只鸭，又来了3只，现在有几只？", "6+3", lambda a, b: a + b <= 10),
        ("甲有14张，乙有9张，甲比乙多几张？", "14-9", lambda a, b: a % 10 < b % 10 and b < a <= 20),
        ("有47元，又存了2元，现在有几元？", "47+2", lambda a, b: a % 10 + b < 10),
        ("每人交385元，124人共交多少元？", "385*124", lambda a, b: 100 <= a < 1000 and 100 <= b < 1000),
        ("有10个饼，吃掉7个，还剩几个？", "10-7", lambda a, b: a - b != b),
        (
            "汽车每小时行80千米，6小时到达，返回用了4小时，每小时行多少千米？",
            "80*6/4",
            lambda a, b, c: a * b / c <= 120,
        ),
        ("上午有4节课，每节40分钟，一共多少分钟？", "4*40", lambda lessons, _: lessons <= 4),
        ("每支足球队有11人，6支球队有多少人？", "11*6", lambda team, _: team == 11),
        ("每辆出租车坐4人，7辆能坐多少人？", "4*7", lambda seats, _: seats <= 4),
        (
            "鸡兔同笼，共有35个头，94条腿，兔有多少只？",
            "(94-35*2)/2",
            lambda heads, legs: 2 * heads < legs < 4 * heads and not legs % 2,
        ),
        ("每盒5个，6盒共有几个？", "5*6", lambda a, b: a != b),
        ("有38个蛋，每6个装一盒，可以装几盒，还剩几个？", "38/6", lambda a, b: a % b),
        ("一件衣服80元，现价是原价的0.9，现价多少元？", "80*0.9", lambda _, share: share < 1),
    ],
)
def test_new_numbers_are_as_plausible_and_as_hard(text, expression, holds):
    assert [each.question.text for each in variants(text, expression, 10) if not holds(*numbers(each))] == []


@pytest.mark.parametrize(
    ("text", "expression", "pattern"),
    [
        ("一本书１２０页，看了４５页，还剩多少页？", "120-45", "一本书[０-９]{2,3}页，看了[０-９]{2}页"),
        (
            "樹上有十二隻鳥，飛走五隻，還剩幾隻？",
            "12-5",
            "樹上有十[一二三四五六七八]?隻鳥，飛走[兩三四五六七八九]隻",
        ),
        ("一本书320元，打八折后是多少元？", "320*0.8", r"一本书\d+0元，打[五六七八九]五?折"),
        ("步道全長5公里200公尺，走了900公尺，還剩幾公尺？", "5200-900", r"步道全長\d公里\d+公尺"),
        (
            "有48人，女生占八分之五，女生有多少人？",
            "48*(5/8)",
            r"有\d+人，女生占[二三四五六七八九十]分之[一二三四五六七八九]",
        ),
    ],
)
def test_a_number_is_written_the_way_that_the_teacher_wrote_it(text, expression, pattern):
    assert all(re.match(pattern, each.question.text) for each in variants(text, expression))


def test_the_parts_of_a_question_get_the_same_new_numbers():
    key = key_of(
        "1. 桃树120棵，梨树比桃树少30棵。\n(1) 梨树有多少棵？\n(2) 一共多少棵？", "120-30", "120-30+120"
    )
    for first, second in vary(key.entries, 3, 1):
        peaches, fewer = numbers(first.solution)
        assert numbers(second.solution) == [peaches, fewer] != [120, 30]
        assert second.solution.answers[0].value == 2 * peaches - fewer


def test_choices_are_renewed_so_that_exactly_one_is_right():
    key = key_of("1. 甲有24张，乙比甲多6张，两人共有多少张？（ ）\nA. 30 B. 54 C. 48 D. 18", "24+6+24")
    letters = set()
    for (variant,) in vary(key.entries, 8, 1):
        solution = variant.solution
        (right,) = (each for each in solution.question.choices if each.text == solution.answer)
        assert solution.written_answer.startswith(right.letter)
        assert len({each.text for each in solution.question.choices}) == 4
        letters.add(right.letter)
    assert len(letters) > 1


def test_a_variant_is_no_surer_than_its_original():
    doubtful = entry(CHANGE, "50-3*12", status="check")
    ((variant,),) = vary([doubtful], 1, 1)
    assert variant.needs_review and "needs checking" in variant.solution.reason
    ((accepted,),) = vary([doubtful.model_copy(update={"accepted": True})], 1, 1)
    assert not accepted.needs_review and accepted.generated == "variant"


def test_a_variant_follows_the_teachers_correction():
    key = AnswerKey(model="classroom", layout="mainland", entries=(entry(CHANGE, "50+3*12", status="check"),))
    ((variant,),) = vary(editing.correct(key, 0, "50－3×12").entries, 1, 1)
    price, count, paid = numbers(variant.solution)
    assert variant.solution.answers[0].value == paid - price * count and not variant.needs_review


def test_a_plain_sum_keeps_its_exact_division(pipeline):
    for (variant,) in vary([Entry.of(next(pipeline.solve(split_problem("36+48÷6"))))], 4, 1):
        a, b, c = numbers(variant.solution)
        assert b % c == 0 and variant.solution.answers[0].value == a + b / c


@pytest.mark.parametrize(
    ("text", "expression", "reason"),
    [
        (CHANGE, "14", "not_from_the_text"),
        (CHANGE, "50-36", "not_from_the_text"),
        ("把除数24抄成了42，得到商8，正确的商是多少？", "42*8/24", "puzzle"),
        ("7.68除以0.34，商是22时，余数是多少？", "7.68-0.34*22", "puzzle"),
        ("地球绕太阳一圈要365天，水星比它少277天，水星要多少天？", "365-277", "all_fixed"),
        ("体温是38.5度，比正常高1.5度，正常是多少度？", "38.5-1.5", "all_fixed"),
    ],
)
def test_a_problem_that_cannot_be_varied_says_why(text, expression, reason):
    with pytest.raises(SuanshuError) as refused:
        vary([entry(text, expression)], 1, 1)
    assert refused.value.message.key == f"practice.{reason}"


def test_the_library_varies_a_problem(solver):
    solutions = solver.vary(CHANGE, 2, seed=3)
    assert [each.answers[0].value for each in solutions] == [c - a * b for a, b, c in map(numbers, solutions)]
    assert len(solutions) == 2
    with pytest.raises(SuanshuError, match="0 to 20"):
        solver.vary(CHANGE, -1)
