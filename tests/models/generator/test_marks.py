import numpy as np
import pytest
import torch

from solver.language.reader import read_problem
from solver.models.generator.config import GeneratorConfig
from solver.models.generator.inputs import ASKED_UNIT, NO_UNIT, read_tokens
from solver.models.generator.ledger import Ledger
from solver.models.generator.pool_marks import pair_marks, step_marks
from solver.models.layers import Dropout
from solver.models.token_marks import MARK_COUNT


@pytest.fixture
def config(wide):
    return GeneratorConfig(**wide)


def take(ledger, operator, front, back, result):
    return ledger.after(*(np.array([part]) for part in (operator, front, back, result)))


def test_words_keep_their_places_in_the_teachers_text(config):
    problem = read_problem("緞帶長3公尺5公分，剪掉120公分長的一段，還剩幾公分？")
    words = {token.symbol: problem.text[token.start : token.end] for token in read_tokens(problem, config)}
    assert (words["缎带"], words["厘米"]) == ("緞帶", "公分")


def test_a_clause_is_marked_by_how_much_of_the_question_it_shares(config, text_of):
    text = text_of(read_problem("红花有7朵，蓝气球有9朵，红花有多少朵？"), config)
    red, blue = (text.marks[place] for place, symbol in enumerate(text.symbols) if symbol == "<NUM>")
    assert red[2] > blue[2]
    assert list(np.delete(red, 2)) == list(np.delete(blue, 2))
    assert text.marks.max() < MARK_COUNT


def test_equal_numbers_are_used_up_together(config, text_of):
    ledger = Ledger.start([text_of(read_problem("有3米，又有3米和8米，共几米？"), config)], config)
    once = take(ledger, "+", 0, 2, 11.0)
    twice = take(once, "+", 8, 0, 14.0)
    assert [np.flatnonzero(step_marks(each)[1]).tolist() for each in (ledger, once, twice)] == [
        [0, 1, 2],
        [0, 1],
        [],
    ]


def test_results_keep_the_units_that_are_plain(config, text_of):
    ledger = Ledger.start([text_of(read_problem("有12米，用去4米，还剩几米？"), config)], config)
    units = [
        take(ledger, operator, 0, back, 1.0).units[0, -1] for operator, back in [("-", 1), ("/", 1), ("/", 3)]
    ]
    assert units == [ASKED_UNIT, NO_UNIT, ASKED_UNIT]


def test_a_back_number_is_marked_by_the_value_that_it_would_make(config, text_of):
    ledger = Ledger.start([text_of(read_problem("有12个、5个和20个，共几个？"), config)], config)
    minus, over = (pair_marks(ledger, np.array([sign]), np.array([0]))[0, :3] for sign in "-/")
    assert (minus[:, 0].tolist(), over[:, 4].tolist()) == ([0, 0, 1], [1, 0, 0])


def test_the_words_mark_the_constants_that_they_imply(config, text_of):
    text = text_of(read_problem("家到学校800米，来回一趟走多少米？"), config)
    assert [name for name, is_implied in zip(config.constants, text.implied, strict=True) if is_implied] == [
        "2"
    ]


def test_dropout_drops_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    dropped = Dropout(0.25)(torch.ones(301, 333))
    assert ((dropped == 0).float().mean().item(), dropped.mean().item()) == pytest.approx((0.25, 1), abs=0.01)
