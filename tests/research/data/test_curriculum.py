import random
import re

import pytest

from solver.core.expression import operations
from solver.models.generator.gold import Inexpressible
from solver.research.data.curriculum import draw_rows, load_stories
from solver.research.data.curriculum.drawing import draw
from solver.research.evaluation.expressible import express
from solver.research.training.recipe import load_recipe

STORIES = """
@果 = 苹果/个 香蕉/根
## comparing, grade 1
<人1>有{15}<果.2><果>，<人2>比<人1>[a:多|少]{6}<果.2>。
  <人2>有几<果.2>？ => 15[a:+|-]6
## sharing, grade 2
{24}人坐船，每条坐{5}人，至少要几条？ => ceil(24/5)
"""


@pytest.fixture
def stories(tmp_path):
    (tmp_path / "mine.txt").write_text(STORIES, encoding="utf-8")
    return load_stories([tmp_path / "mine.txt"])


def test_wording_words_numbers_and_expression_change_together(stories):
    seen = set()
    for row in draw_rows(stories[:1], 40, seed=1):
        first, a, unit, fruit, second, way, b = re.fullmatch(
            r"(\D+)有(\d+)(.)(..)，(\D+)比\1(.)(\d+)\3。\5有几\3？", row.text
        ).groups()
        assert row.answer == int(a) + (int(b) if way == "多" else -int(b)) > 0
        assert first != second and unit + fruit in ("个苹果", "根香蕉")
        seen |= {way, fruit, a}
    assert len(seen) > 8


def test_a_division_that_left_something_over_still_does(stories):
    equations = [row.equation for row in draw_rows(stories[1:], 40, seed=1)]
    assert all(each.front.value % each.back.value for each in equations)
    assert len(set(equations)) > 10


def test_a_seed_decides_everything(stories):
    first, again, other = (list(draw_rows(stories, 6, seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_a_stray_line_is_named(tmp_path):
    (tmp_path / "bad.txt").write_text("## adding, grade 1\n  几个？ => 1+2", encoding="utf-8")
    with pytest.raises(ValueError, match="bad:2"):
        load_stories([tmp_path / "bad.txt"])


def test_every_shipped_question_draws_as_plain_text():
    rng = random.Random(0)
    for story in load_stories():
        assert story.asks, story.id
        for ask in story.asks:
            text, equation = draw(story, ask, rng, new_numbers=False)
            assert not re.search(r"[{}\[\]<>|]", text), story.id
            assert "℃" in text or all(step.value >= 0 for step in operations(equation)), story.id


def test_the_classroom_generator_can_write_nearly_all_shipped_stories():
    config, refused = load_recipe("classroom").generator, []
    for row in draw_rows(load_stories(), 1000, seed=0):
        try:
            express(row, config, restating=True)
        except Inexpressible:
            refused.append(row.id)
    assert len(refused) < 20, refused
