import re

import pytest
from lxml import html

from solver.classroom import editing
from solver.classroom.exports import export
from solver.classroom.exports.class_view.stages import story_pieces
from solver.classroom.files import key_file, open_text
from solver.core.messages import SuanshuError
from solver.core.paper import PICTURE, Figure
from tests.classroom.exports.papers import TEST, corrected, place_of, squeezed


@pytest.fixture(scope="module")
def key(pipeline):
    more = "\n六、解决问题。\n1. 果园里有桃树120棵，梨树是桃树的3倍，两种树一共有多少棵？"
    return editing.make_key(pipeline, open_text(TEST + more))


def slides(content):
    return html.fromstring(content).xpath("//main/section")


def slide_of(key, words):
    return slides(key_file(key, "html", "zh-Hans", style="class"))[place_of(key, words)]


def added(slide):
    """The words that each step adds, under the slide's heading."""
    steps = {}
    for text in slide.xpath("div//text()"):
        holder = text.getparent().getparent() if text.is_tail else text.getparent()
        step = max(map(int, holder.xpath("ancestor-or-self::*/@data-step")), default=0)
        steps[step] = steps.get(step, "") + squeezed(text)
    return [steps[step] for step in sorted(steps)]


def test_a_story_comes_a_fact_at_a_time_then_its_bars_its_working_and_its_answer(key):
    steps = added(slide_of(key, "桃树"))
    assert steps[:3] == ["果园里有桃树120棵，", "梨树是桃树的3倍，", "两种树一共有多少棵？"]
    assert steps[3:6] == ["桃树120棵", "梨树3倍", "?棵"]
    assert "＝480" in steps[-2] and re.fullmatch("答：.*480棵。", steps[-1])


@pytest.mark.parametrize(
    ("words", "steps"),
    [
        ("600÷3", ["600÷3＝", "200"]),
        ("96÷3", ["96÷330", "96÷3＝32", "＞"]),
        ("的解是", ["方程3x+6=18的解是（）。A.x=8B.x=4C.x=6", "B"]),
        ("738÷6", ["738÷6＝", "6738", "1613", "21218", "3180", "123"]),
    ],
)
def test_the_answer_waits_for_the_last_step(key, words, steps):
    assert added(slide_of(key, words)) == steps


def test_an_equation_heads_its_own_working(key):
    steps = added(slide_of(key, "4x-2.4"))
    assert (steps[0], steps[2], steps[-1]) == ("4x－2.4＝9.6", "4x＝12", "答案：x＝3")


def test_the_right_option_is_ringed_with_the_answer(key):
    slide = slide_of(key, "的解是")
    [ring] = slide.xpath(".//mark")
    assert ring.getparent().text == "B. x=4" and ring.get("data-step") == "1"


def test_the_class_sees_her_correction(key):
    steps = "".join(added(slide_of(corrected(key, "桃树", "120×3"), "桃树")))
    assert "120×3＝360" in steps and "480" not in steps


def test_an_item_to_check_says_so_from_the_start_and_at_its_answer(handout, item):
    sure, doubtful, unsolved = slides(
        export(handout(item(), item(doubtful=True), item(doubtful=True, answer="")), "html", style="class")
    )
    assert "▲" not in sure.text_content() and "to-check" not in sure.classes
    for slide in (doubtful, unsolved):
        assert "to-check" in slide.classes and "▲ 待核对" in slide.find("header").text_content()
    assert added(doubtful)[-1].startswith("▲答：应找回14元。")
    assert "答" not in "".join(added(unsolved))


def test_a_picture_stands_in_its_question(handout, item):
    pictured = item(f"看图{PICTURE}，还剩几个？", figures=(Figure(jpeg="/9j/AAAA", width=90),))
    [slide] = slides(export(handout(pictured), "html", style="class"))
    assert slide.xpath(".//p//img/@src") == ["data:image/jpeg;base64,/9j/AAAA"]


def test_her_text_stays_text_and_nothing_is_fetched(handout, item):
    odd = "\"'></title></style><script src=x></script><img src=x>\x02"
    paper = handout(item(odd, label=odd, section=odd, answer=odd, uid=odd), item(f"和{odd}"), title=odd)
    content = export(paper, "html", style="class")
    page = html.fromstring(content)
    assert len(page.xpath("//script")) == 1 and not page.xpath("//@src | //@href")
    assert "<img src=x>" in slides(content)[1].text_content()
    assert not re.search(r"url\(|@import|https?:", content.decode())


def test_it_comes_as_a_web_page_alone(handout, item):
    with pytest.raises(SuanshuError, match="html"):
        export(handout(item()), "docx", style="class")


@pytest.mark.parametrize(
    "pieces",
    [
        ["为了布置教室，小明买了1,200个气球，", "还剩几个？（列方程解答）"],
        ["一班有42人，每人做6面；", "二班有45人，每人做5面。", "用去15面，还剩多少面？"],
        ["没有标点的一句话"],
    ],
)
def test_a_story_is_cut_at_its_facts_and_a_long_one_at_its_sentences(pieces):
    assert story_pieces("".join(pieces)) == pieces
