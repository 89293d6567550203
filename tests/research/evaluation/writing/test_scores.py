import json

import pytest

from solver.core.messages import SuanshuError
from solver.core.parser import parse
from solver.research.evaluation.writing.pairs import cut_pair, load_pairs
from solver.research.evaluation.writing.retrieval import borrow_questions
from solver.research.evaluation.writing.scores import bleu_interval, repeated_rate, rouge_l, score


def test_bleu_and_rouge_count_characters_whatever_the_words():
    assert score([["还剩", "多少", "个"]], [["还", "剩多少个"]])[:2] == pytest.approx((100, 100))
    assert score([["一共有多少个"]], [["一共有多少本"]]).bleu == pytest.approx(
        100 * (5 / 6 * 4 / 5 * 3 / 4 * 2 / 3) ** 0.25
    )
    assert rouge_l("abcd", "axcyd") == pytest.approx(2 * 3 / 9)
    assert repeated_rate([["梨", "比", "梨", "多"], ["梨"]]) == 20


def test_the_interval_holds_the_score_and_narrows_with_more_questions():
    written, references = [["一共有多少个"], ["还剩下几只鸟"]], [["一共有多少个"], ["飞走了几只鸟"]]
    (low, high), (near_low, near_high) = (bleu_interval(written * n, references * n) for n in (5, 50))
    assert low < near_low < score(written, references).bleu < near_high < high


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("有8个梨，吃了3个，请问还剩多少个？（列式计算）", "还剩多少个"),
        ("一个数比8少3，求这个数。", "这个数是多少"),
        ("有8个梨，吃了3个，还剩多少个？吃了几分之几？", None),
        ("8比3多多少？", None),
    ],
)
def test_a_pair_is_a_story_and_one_question(text, question):
    pair = cut_pair(text, parse("8-3"))
    assert (pair and "".join(pair.question)) == question


def test_the_baseline_borrows_the_question_of_the_nearest_passage():
    training = [
        cut_pair("树上有8只鸟，飞走3只，还剩多少只？", parse("8-3")),
        cut_pair("每盒有8支笔，买了3盒，一共多少支？", parse("8*3")),
    ]
    new = cut_pair("每盒有6支铅笔，买了5盒，有几支？", parse("6*5"))
    assert borrow_questions(training, [new.passage]) == [training[1].question]


def test_a_passage_row_whose_answer_is_not_in_it_is_named_by_line(tmp_path):
    rows = [
        {"passage": "Tea grows on hills.", "answer": answer, "question": "Where?"}
        for answer in ("hills", "sea")
    ]
    path = tmp_path / "rows.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    with pytest.raises(SuanshuError, match="Line 2"):
        load_pairs(str(path), "train")
