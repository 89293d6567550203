import re

import pytest
from streamlit.testing.v1 import AppTest

from solver.classroom.practice.shelves import Shelves
from solver.core.paths import ROOT
from tests.classroom.practice.made import CHANGE, COST, STORY, missing_writer, writer_replaced
from tests.ui.solving import key_of, press, widgets

EGGS = "每盒有6个鸡蛋，7盒一共有多少个？"


@pytest.fixture(autouse=True)
def _made_writer():
    with writer_replaced():
        yield


def submit(page, box, button, text):
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120).switch_page(f"pages/{page}.py").run()
    app.text_area(key=box).set_value(text)
    return app.button(key=button).click().run()


def write(text):
    return submit("more_questions", "story_text", "write", text)


def solve_and_label(text):
    app = submit("solve", "sheet_text", "solve", text).run()  # The writer starts at the second look.
    if "labelling_job" in app.session_state:
        app.session_state["labelling_job"].exception()
    return app.run()


def shown(app):
    assert not app.exception
    alerts = (alert.value.replace("\\", "") for alert in (*app.error, *app.info, *app.warning))
    return " ".join([*(element.proto.body for element in app.get("html")), *alerts])


def texts(items):
    return [item.entries[0].solution.question.text for item in items]


def shelf_of(app):
    return Shelves(app.session_state["library"].store).find(app.session_state["shelf"])


def reloaded():
    return (
        AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
        .switch_page("pages/more_questions.py")
        .run()
    )


def edit(app, item, field, text, button):
    app.button(key=f"edit_{item.name}").click().run()
    widgets([*app.text_area, *app.text_input], field)[0].set_value(text)
    return press(app, button)


def test_chosen_questions_and_variants_reach_the_solve_page_marked_as_generated():
    app = write(CHANGE)
    shelf = shelf_of(app)
    assert f"<b>{COST}</b>" in shown(app) and "3×12＝36（元）" in shown(app)
    assert app.button(key="send").disabled
    chosen = [shelf.of_kind("question")[0], shelf.of_kind("variant")[1]]
    for item in chosen:
        app.checkbox(key=f"tick_{item.name}").check().run()
    app.button(key="send").click().run()
    assert [each.solution.question.text for each in key_of(app).entries] == texts(chosen)
    assert "◇ Generated question" in shown(app) and "◇ Generated with new numbers" in shown(app)
    assert "own odds" not in shown(app).partition("◇ Generated question")[2]


def test_another_number_set_keeps_the_chosen_variant():
    app = write(CHANGE)
    chosen, passed_over = shelf_of(app).of_kind("variant")
    app.checkbox(key=f"tick_{chosen.name}").check().run()
    app.number_input(key="variant_seed").set_value(2).run()
    names = [each.name for each in shelf_of(app).offers]
    assert chosen.name in names and passed_over.name not in names and "Chosen: 1" in shown(app)


def test_an_edit_is_solved_again_outlives_a_reload_and_can_be_undone():
    app = write(CHANGE)
    edit(app, shelf_of(app).of_kind("question")[0], "text", EGGS, "rewrite")
    again = reloaded()
    assert "6×7＝42（个）" in shown(again) and again.text_area(key="story_text").value == CHANGE
    again.button(key="undo").click().run()
    assert texts(shelf_of(again).of_kind("question"))[0] == STORY + COST


def test_an_empty_edit_changes_nothing():
    app = write(CHANGE)
    item = shelf_of(app).of_kind("question")[0]
    edit(app, item, "text", " ", "rewrite")
    assert shelf_of(app).of_kind("question")[0] == item


def test_neither_writing_again_nor_an_example_loses_her_work():
    app = write(CHANGE)
    app.checkbox(key=f"tick_{shelf_of(app).offers[0].name}").check().run()
    assert "Chosen: 1" in shown(app.button(key="write").click().run())
    app.text_area(key="story_text").set_value("写到一半").run()
    assert "Chosen: 1" not in shown(app.button(key="example_1").click().run())
    app.button(key="go_back").click().run()
    assert "Chosen: 1" in shown(app) and app.text_area(key="story_text").value == "写到一半"


def test_two_tabs_keep_each_others_ticks():
    first, second = write(CHANGE), reloaded()
    for app, item in zip((first, second), shelf_of(first).offers, strict=False):
        app.checkbox(key=f"tick_{item.name}").check().run()
    assert "Chosen: 2" in shown(second) and "Chosen: 2" in shown(first.run())


def test_a_chosen_variant_follows_a_correction_of_the_original():
    app = write(CHANGE)
    shelf = shelf_of(app)
    variant = shelf.of_kind("variant")[0]
    app.checkbox(key=f"tick_{variant.name}").check().run()
    edit(app, shelf.of_kind("original")[0], "working", "50+3*12", "save")
    ((followed,),) = shelf_of(app).chosen
    price, count, paid = map(int, re.findall(r"\d+", texts([variant])[0]))
    assert followed.solution.answer == str(paid + price * count)


def test_a_researcher_steps_through_a_questions_decode():
    app = write(CHANGE)
    app.button(key=f"decode_{shelf_of(app).of_kind('question')[0].name}").click().run()
    first = shown(app)
    assert "Generated 12%, copied 75%" in first and "× Front number" in first and "&lt;b&gt;笔" in first
    assert len(app.get("plotly_chart")) == 4
    app.button(key="next_word").click().run()
    assert "Word 2 of 2" in shown(app) and "Generated 50%, copied &lt;1%" in shown(app)


@pytest.mark.parametrize(
    ("text", "words"),
    [(EGGS, "No new question"), (f"1. {CHANGE}\n2. {EGGS}", "has 2 problems"), (" ", "Type")],
)
def test_the_page_says_what_it_could_not_do_and_keeps_the_text(text, words):
    app = write(text)
    assert words in shown(app) and app.text_area(key="story_text").value == text


def test_without_the_writer_there_are_still_variants_and_keys():
    with writer_replaced(missing_writer):
        assert len(shelf_of(write(CHANGE)).of_kind("variant")) == 2
        page = shown(solve_and_label(CHANGE))
    assert "left without questions" in page and "50－36＝14" in page


def test_paper_b_is_a_paper_of_its_own_and_follows_a_correction_of_paper_a():
    app = solve_and_label(f"1. {CHANGE}\n2. {EGGS}")
    app.button(key="paper_b").click().run().run()
    before = key_of(app).entries
    assert [each.generated for each in before] == ["variant"] * 2
    app.button(key="first_paper").click().run().run()
    assert [each.solution.answer for each in key_of(app).entries] == ["14", "42"]
    press(app, "edit")
    widgets([*app.text_area, *app.text_input], "working")[0].set_value("50+3*12")
    press(app, "save")
    after = key_of(app.button(key="paper_b").click().run().run()).entries
    price, count, paid = map(int, re.findall(r"\d+", before[0].solution.question.text))
    assert [each.solution.answer for each in after] == [str(paid + price * count), before[1].solution.answer]


def test_step_questions_appear_on_the_solve_page_and_can_be_reworded_or_hidden():
    app = solve_and_label(CHANGE)
    assert f"先求：{COST}" in shown(app) and "◇ generated" in shown(app)
    press(app, "edit")
    next(box for box in app.text_input if box.value == COST).set_value("<i>笔</i>要多少元？")
    press(app, "use_labels")
    assert "先求：&lt;i&gt;笔&lt;/i&gt;要多少元？" in shown(app) and "◇" not in shown(app)
    assert "先求" not in shown(app.toggle(key="shows_labels").set_value(False).run())
