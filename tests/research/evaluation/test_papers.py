import json

import pytest

from solver.core.messages import SuanshuError
from solver.research.evaluation.keyed_papers import read_keyed_papers
from solver.research.evaluation.papers import score_papers

SUMS = "一、口算\n1. 3+4=\n2. 6×7=\n3. 9-5="


@pytest.fixture
def score(pipeline, tmp_path):
    def run(*records, lines="all"):
        path = tmp_path / "papers.jsonl"
        path.write_text("\n".join(map(json.dumps, records)))
        results = score_papers(pipeline, read_keyed_papers(path, lines))
        return [(each.is_right, each.is_confidently_wrong) for each in results]

    return run


def test_a_sure_answer_that_differs_from_the_key_is_confident_and_wrong(score):
    assert score({"text": SUMS, "answers": [["7"], ["41"], []]}) == [
        (True, False),
        (False, True),
        (False, True),
    ]


def test_an_item_counts_only_when_all_its_blanks_are_right(score):
    def paper(second):
        return {
            "text": SUMS,
            "items": [{"text": "3+4= 6×7=", "answers": ["7", second]}, {"text": "9-5=", "answers": ["4"]}],
        }

    assert score(paper("42")) == [(True, False), (True, False)]
    assert score(paper("43")) == [(False, True), (True, False)]


def test_a_lost_item_is_a_miss_and_does_not_shift_the_rest(score):
    found = score({"text": SUMS, "answers": [["7"], ["100"], ["42"], ["4"]]})
    assert found == [(True, False), (False, False), (True, False), (True, False)]


def test_one_half_of_the_lines_can_be_scored_alone(score):
    right, wrong = {"text": "3+4=", "answers": ["7"]}, {"text": "3+4=", "answers": ["8"]}
    assert score(right, wrong, right, lines="even") == [(True, False)] * 2
    assert score(right, wrong, right, lines="odd") == [(False, True)]


def test_a_line_without_answers_is_refused_by_its_number(score):
    with pytest.raises(SuanshuError, match="Line 2"):
        score({"text": "3+4=", "answers": ["7"]}, {"text": "3+4="})
