import json
from pathlib import Path

import pytest

from solver.language.reader import read_problem
from solver.ui.steps.headline import conversion_notes
from solver.ui.steps.saved import save_place
from solver.ui.steps.words import odds
from tests.ui.solving import key_of
from tests.ui.test_pages import PROBLEM, open_page, shown, solve

STORED = Path(__file__).parents[2] / "stored"
PAPER = """四年级数学
一、脱式计算
1. 125－(18＋7)×4＝
二、选择
2. 一盒有6个月饼，4盒有多少个？ A. 10个 B. 24个 C. 2个
三、列方程解应用题
3. 果园里有梨树40棵，比桃树的3倍多4棵，桃树有多少棵？
"""


def steps(text=PROBLEM, **parameters):
    return open_page("step_by_step", text=text, **parameters)


def uploaded(content):
    app = steps()
    app.session_state["uploaded_trace"] = content
    return app.run()


@pytest.mark.parametrize(
    "text",
    [
        "163本书平均分给7个班，每班分几本，还剩几本？",
        "全班有50人，其中10人戴眼镜，戴眼镜的占百分之几？",
        "下图中圆的半径是8厘米，阴影部分的面积是多少平方厘米？",
        "小明有25元，一本书18元，一支笔9元，他的钱够不够？",
        "小明有5个苹果，小红的苹果比小明多，小红有几个苹果？",
    ],
)
def test_the_answer_status_and_reason_are_solves(text):
    solution = key_of(solve(text)).entries[0].solution
    page = shown(steps(text, step="20"))
    verdict = page.split('class="verdict"')[1]
    assert f"status {solution.status}" in verdict and solution.written_answer in verdict
    assert all(str(doubt)[:20] in verdict for doubt in solution.doubts)


def test_an_item_of_a_paper_keeps_its_heading_grade_and_options_in_its_link():
    app = solve(PAPER)
    paper, entries = app.session_state["paper"], key_of(app).entries
    assert len(entries) == 3
    for entry in entries:
        place = open_page("step_by_step", paper=paper, entry=entry.uid).session_state["place"]
        again = open_page("step_by_step", **place.parameters()).session_state["place"]
        for each in (place, again):
            assert each.shows_answer and each.item.grade == 4
            assert each.solution.written_answer == entry.solution.written_answer
            assert each.solution.workings == entry.solution.workings
            assert (each.trace is None) == (entry.solution.source == "rule")


def test_an_item_solved_by_rule_says_so_and_steps_through_its_working():
    app = steps("125－(18＋7)×4＝")
    first = shown(app).split('class="narration"')[1]
    assert "by rule" in shown(app) and "18＋7＝25" in first and "＝100" not in first
    assert "25×4＝100" in shown(app.button(key="next").click().run())


def test_another_candidate_keeps_the_step_and_says_that_the_answer_is_not_its():
    app = steps(model="thesis", step="2", tab="candidates")
    page = shown(app.button(key="candidate_1").click().run())
    assert "Candidate 2 of 5" in page and "Step 2 of" in page
    assert "<strong>14元" in page and "not the one that gave the answer" in page
    assert "not the one" not in shown(app.button(key="unforce").click().run())


def test_each_choice_has_its_words_and_its_runner_up():
    page = shown(steps(model="thesis"))
    assert page.count('class="bars contest"') == 3 and page.count("runner-up") == 3
    assert "without “" in page


def test_two_wordings_say_where_they_part():
    text = "果园里有梨树48棵，桃树比梨树多15棵，桃树有多少棵？"
    page = shown(steps(text, model="thesis", tab="wordings", other=text.replace("多15", "少15")))
    assert "part at step 1" in page and "<mark>少</mark>" in page and page.count("<strong>") == 3
    assert "same steps" in shown(steps(text, model="thesis", tab="wordings", other=text.replace("48", "50")))
    assert "no steps to compare" in shown(steps(text, model="thesis", tab="wordings", other="3+4="))


def test_similar_problems_name_the_sets_that_are_not_installed():
    assert "Math23K" in shown(steps(model="thesis", tab="similar")).split("installed")[1]


def test_a_saved_trace_reopens_at_its_step_candidate_and_reranking_setting():
    saved = steps(model="thesis", step="2", candidate="3", rerank="off").session_state["place"]
    app = uploaded(save_place(saved).encode())
    place = app.session_state["place"]
    assert (place.step, place.candidate, place.address.reranking) == (1, 2, False)
    assert place.solution == saved.solution and app.selectbox(key="steps_model").value == "thesis"


def test_a_trace_opens_with_its_answer_where_its_model_is_missing():
    content = save_place(steps(model="thesis").session_state["place"]).replace('"thesis"', '"gone"')
    app = uploaded(content.encode())
    assert "<strong>14元" in shown(app) and "gone isn" in shown(app)
    assert app.selectbox(key="steps_model").value == "gone"
    damaged = json.loads(content)
    damaged["on_show"]["link"] = {}
    assert "damaged" in shown(uploaded(json.dumps(damaged).encode()))


@pytest.mark.parametrize("name", ["trace-v1", "reranked-trace-v1", "trace-v2", "trace-on-show-v2"])
def test_a_stored_trace_opens_on_the_page(name):
    assert 'class="narration"' in shown(uploaded((STORED / f"{name}.json").read_bytes()))


def test_the_model_box_follows_the_address():
    app = steps(model="thesis")
    app.query_params["model"] = "classroom"
    assert app.run().selectbox(key="steps_model").value == "classroom"


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("8时30分出发，9时10分到达，用了多少分钟？", ["8时30分＝510分钟", "9时10分＝550分钟"]),
        ("绳子长2米，剪去30厘米，还剩多少厘米？", ["2米＝200厘米"]),
    ],
)
def test_a_conversion_note_names_each_unit_once(text, notes):
    assert list(conversion_notes(read_problem(text))) == notes


def test_odds_are_finer_near_the_ends():
    assert list(map(odds, (0.5, 0.9945, 0.99985, 1, 0))) == ["50%", "99.4%", "99.98%", ">99.99%", "<0.01%"]
