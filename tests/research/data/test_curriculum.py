import json
import random
import re
from pathlib import Path

import pytest

from solver.core.expression import operations
from solver.models.generator.gold import Inexpressible
from solver.research.data.curriculum import KINDS, draw_rows, load_stories
from solver.research.data.curriculum.drawing import draw
from solver.research.data.curriculum.stories import read_stories
from solver.research.data.overlap import NearMatches
from solver.research.evaluation.expressible import express
from solver.research.training.recipe import load_recipe

CASES = Path(__file__).parents[2] / "cases"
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
    return read_stories(tmp_path / "mine.txt")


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


def test_a_new_story_leaves_the_texts_of_the_others(stories):
    alone, together = (
        {row.text for row in draw_rows(some, 5 * len(some), 1)} for some in (stories[:1], stories)
    )
    assert alone < together


def test_a_stray_line_is_named(tmp_path):
    (tmp_path / "bad.txt").write_text("## adding, grade 1\n  几个？ => 1+2", encoding="utf-8")
    with pytest.raises(ValueError, match="bad:2"):
        read_stories(tmp_path / "bad.txt")


def cases():
    files = (CASES / f"{name}.jsonl" for name in ("classroom", "forms", "pairs", "unanswerable"))
    return [json.loads(line)["text"] for file in files for line in file.read_text("utf-8").splitlines()]


def test_a_case_is_found_in_other_words_and_another_story_of_its_kind_is_not():
    near = NearMatches(["26名同学去划船，每条船最多坐4人，至少要租几条船？"])
    assert near.find("26個小朋友去划船，每條船最多坐4人，他們至少要租幾條船？")
    assert not near.find("有53个鸡蛋，每个盒子最多装8个，至少要几个盒子？")


def test_the_numbers_of_a_system_are_drawn_so_that_its_answers_stay_whole(tmp_path):
    story = "## puzzles, grade 4\n鸡兔共{35}只，有{94}条腿，各几只？ => x+y=35; 2*x+4*y=94; x; y"
    (tmp_path / "mine.txt").write_text(story, encoding="utf-8")
    rows = list(draw_rows(read_stories(tmp_path / "mine.txt"), 20, seed=1))
    for row in rows:
        heads, legs = map(int, re.findall("[0-9]+", row.text))
        hens, rabbits = (answer.value for answer in row.answers)
        assert (hens + rabbits, 2 * hens + 4 * rabbits) == (heads, legs)
        assert min(hens, rabbits) > 0 and hens.denominator == 1
    assert len({row.text for row in rows}) > 5


@pytest.mark.parametrize("kind", KINDS)
def test_every_shipped_question_draws_as_plain_text_and_is_no_test_case(kind):
    near = NearMatches(cases())
    for story in load_stories(kind):
        assert story.asks, story.id
        for ask in story.asks:
            rng = random.Random(story.text + ask.question)
            text, formulation = draw(story._replace(asks=[]), ask, rng, new_numbers=False)
            assert not near.find(text), story.id
            steps = (step for tree in formulation.solved().trees() for step in operations(tree))
            assert not re.search(r"[{}\[\]<>|]", text), story.id
            assert "℃" in text or all(step.value >= 0 for step in steps), story.id


def test_the_classroom_generator_can_write_nearly_all_shipped_stories():
    config, refused = load_recipe("classroom").generator, []
    for row in draw_rows(load_stories(), 1000, seed=0):
        try:
            express(row, config, restating=True)
        except Inexpressible:
            refused.append(row.id)
    assert len(refused) < 20, refused
