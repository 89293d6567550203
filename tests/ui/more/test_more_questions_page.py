import pytest
from streamlit.testing.v1 import AppTest

from solver.core.paths import ROOT
from tests.classroom.practice.made import CHANGE, COST, STORY, missing_writer, writer_replaced
from tests.ui.solving import key_of, press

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
    app = submit("solve", "sheet_text", "solve", text)
    if "labelling_job" in app.session_state:
        app.session_state["labelling_job"].exception()
    return app.run()


def shown(app):
    assert not app.exception
    alerts = (alert.value.replace("\\", "") for alert in (*app.error, *app.info, *app.warning))
    return " ".join([*(element.proto.body for element in app.get("html")), *alerts])


def texts(items):
    return [item.entries[0].solution.question.text for item in items]


def test_chosen_questions_and_variants_reach_the_solve_page_marked_as_generated():
    app = write(CHANGE)
    shelf = app.session_state["shelf"]
    assert f"<b>{COST}</b>" in shown(app) and "3×12＝36（元）" in shown(app)
    assert app.button(key="send").disabled
    chosen = [shelf.questions[0], shelf.variants[1]]
    for item in chosen:
        app.checkbox(key=f"tick_{item.name}").check().run()
    app.button(key="send").click().run()
    assert [each.solution.question.text for each in key_of(app).entries] == texts(chosen)
    assert "◇ Generated question" in shown(app) and "◇ Generated with new numbers" in shown(app)
    assert "own odds" not in shown(app).partition("◇ Generated question")[2]


def test_another_number_set_keeps_the_chosen_variant():
    app = write(CHANGE)
    shelf = app.session_state["shelf"]
    chosen, passed_over = shelf.variants
    app.checkbox(key=f"tick_{chosen.name}").check().run()
    app.number_input(key="variant_seed").set_value(2).run()
    assert chosen in shelf.items and passed_over not in shelf.items and "Chosen: 1" in shown(app)


def test_an_edited_question_is_solved_again_and_an_empty_edit_changes_nothing():
    app = write(CHANGE)
    item = app.session_state["shelf"].questions[0]
    app.button(key=f"edit_{item.name}").click().run()
    app.text_area[1].set_value(" ")
    app.button(key="rewrite").click().run()
    assert app.error and texts([item]) == [STORY + COST]
    app.text_area[1].set_value(EGGS)
    app.button(key="rewrite").click().run()
    assert "6×7＝42（个）" in shown(app) and item.written is None


def test_a_researcher_steps_through_a_questions_decode():
    app = write(CHANGE)
    app.button(key=f"decode_{app.session_state['shelf'].questions[0].name}").click().run()
    first = shown(app)
    assert "Generated 12%, copied 75%" in first and "*:front" in first and "&lt;b&gt;笔" in first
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
        assert len(write(CHANGE).session_state["shelf"].variants) == 2
        page = shown(solve_and_label(CHANGE))
    assert "left without questions" in page and "50－36＝14" in page


def test_paper_b_opens_from_the_solve_page_and_undo_brings_back_paper_a():
    app = solve_and_label(f"1. {CHANGE}\n2. {EGGS}")
    app.button(key="paper_b").click().run()
    app.switch_page("pages/more_questions.py").run().button(key="send").click().run()
    assert [each.generated for each in key_of(app).entries] == ["variant"] * 2
    app.switch_page("pages/solve.py").run().button(key="undo").click().run()
    assert [each.solution.answer for each in key_of(app).entries] == ["14", "42"]


def test_step_questions_appear_on_the_solve_page_and_can_be_reworded_or_hidden():
    app = solve_and_label(CHANGE)
    assert f"先求：{COST}" in shown(app) and "◇ generated" in shown(app)
    press(app, "edit")
    next(box for box in app.text_input if box.value == COST).set_value("<i>笔</i>要多少元？")
    press(app, "use_labels")
    assert "先求：&lt;i&gt;笔&lt;/i&gt;要多少元？" in shown(app) and "◇" not in shown(app)
    assert "先求" not in shown(app.toggle(key="shows_labels").set_value(False).run())
