import pytest
from streamlit.testing.v1 import AppTest

from solver.core.messages import LANGUAGES
from solver.core.paths import ROOT
from solver.models.generator.checkpoint import load_checkpoint, save_checkpoint
from solver.models.generator.config import Judgement
from solver.models.shipped import APP_MODEL_VARIABLE
from solver.ui.examples import examples
from solver.ui.language import language_for
from tests.ui.solving import key_of, press

PROBLEM = "一支笔3元，买12支，付50元，应找回多少元？"


def open_page(name="solve", **parameters):
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120).switch_page(f"pages/{name}.py")
    app.query_params.update(parameters)
    return app.run()


def solve(text, app=None):
    app = app or open_page()
    app.text_area(key="sheet_text").set_value(text)
    return app.button(key="solve").click().run()


def shown(app):
    assert not app.exception
    return " ".join(
        [
            *(element.proto.body for element in app.get("html")),
            *(error.value.replace("\\", "") for error in app.error),
        ]
    )


@pytest.mark.parametrize(
    ("locale", "language"),
    [
        ("zh-TW", "zh-Hant"),
        ("zh-HK", "zh-Hant"),
        ("zh-Hans-HK", "zh-Hans"),
        ("zh", "zh-Hans"),
        ("ja", "en"),
        (None, "en"),
    ],
)
def test_the_language_starts_from_the_browsers(locale, language):
    assert language_for(locale) == language


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_example_fills_the_box_and_is_solved(language):
    app = open_page(lang=language)
    answers = {}
    for name, text in examples(language).items():
        app.button(key=f"example_{name}").click().run()
        assert app.text_area(key="sheet_text").value == text
        answers[name] = [entry.solution.answer for entry in key_of(app).entries]
    assert not press(app, "edit", 3).exception
    sheet = ["30", "11/12", "13", "64", "8", "7", "135", None]
    assert answers == {
        "shopping": ["14"],
        "fraction": ["72"],
        "journey": ["3"],
        "rounding": ["9"],
        "sheet": sheet,
    }


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" ", "There is no text"),
        ("小明有苹果，他有多少个？", "No number"),
        ("Tom has 3 apples and buys 5. How many?", "in Chinese"),
        ("小明有3个" + "很" * 1000 + "大的梨，吃了1个，还剩几个？", "limit is 1,000"),
        ("小明每天看" + "、".join(f"{n}页" for n in range(2, 33)) + "，共看几页？", "limit is 30"),
    ],
    ids=["empty", "no numbers", "no Chinese", "too long", "too many numbers"],
)
def test_bad_input_is_explained_on_both_pages_and_stays_typed(text, words):
    app = solve(text)
    assert words in shown(app)
    assert app.text_area(key="sheet_text").value == text
    app = open_page("step_by_step", text=text)
    assert words in shown(app)
    assert app.text_area(key="steps_text").value == text


def test_a_sheet_over_the_limit_is_refused():
    assert "the page takes 2,000" in shown(
        solve("\n".join(f"{n}. 有{n}个梨，吃了1个，还剩几个？" for n in range(1, 2002)))
    )


def test_a_damaged_model_is_explained(tmp_path, monkeypatch):
    (tmp_path / "config.json").write_text("{")
    monkeypatch.setenv(APP_MODEL_VARIABLE, str(tmp_path))
    app = solve(PROBLEM)
    assert "can't be loaded" in shown(app)
    assert app.text_area(key="sheet_text").value == PROBLEM


@pytest.mark.parametrize(
    ("parameters", "words"),
    [
        ({"step": "99", "candidate": "x"}, "Step 3 of 3"),
        ({"candidate": "2", "model": "thesis"}, "Candidate 2 of 5"),
        ({"force": "+,0,1;=,5,", "model": "thesis"}, "3＋12＝15"),
        ({"force": "nonsense"}, "link is incomplete"),
        ({"force": "+,77,"}, "Choose another"),
        ({"force": "ceil,2,1;=,25,"}, "round up"),
        ({"model": "checkpoints/thesis"}, "isn't installed here"),
    ],
)
def test_a_link_opens_its_place_or_says_why_not(parameters, words):
    assert words in shown(open_page("step_by_step", text=PROBLEM, **parameters))


def test_reranking_says_what_it_overruled_and_can_be_switched_off(tmp_path, monkeypatch):
    contrary = Judgement(reranker={"probability": -1.0, "length": 0.1})
    save_checkpoint(load_checkpoint("thesis").generators, tmp_path, contrary)
    monkeypatch.setenv(APP_MODEL_VARIABLE, str(tmp_path))
    app = open_page("step_by_step", text="咕噜是24，呼啦是6，啪嗒是多少？", tab="candidates")
    chosen = app.session_state["place"].trace.chosen
    assert chosen > 0 and f"Candidate {chosen + 1} of 5" in shown(app)
    assert "summed probability" in app.info[0].value and "After reranking" in shown(app)
    app.toggle[0].set_value(False).run()
    assert "Candidate 1 of 5" in shown(app) and not app.info
    assert app.query_params["rerank"] in ("off", ["off"])


def test_a_constant_is_named_and_the_idle_ones_share_a_row():
    page = shown(open_page("step_by_step", text="三角形的底是9米，高是14米，面积是多少平方米？", step="2"))
    assert "triangle" in page.split("constant-names")[1].split("</div>")[0].lower()
    assert "others" in page and ">365<" not in page


def test_the_thesis_model_can_be_chosen_for_a_sheet():
    app = open_page()
    assert key_of(solve(PROBLEM, app)).model == "classroom"
    app.radio(key="sheet_model").set_value("thesis")
    assert key_of(solve(PROBLEM, app)).entries[0].trace.model == "thesis"


def test_step_by_step_follows_its_address_back_and_offers_each_of_two_questions():
    app = open_page("step_by_step", text=PROBLEM)
    assert "Step 2 of 3" in shown(app.button(key="next").click().run())
    app.query_params["step"] = "1"
    assert "Step 1 of 3" in shown(app.run())
    app.text_area(key="steps_text").set_value("有5个苹果，吃了2个，还剩几个？又买3个，现在几个？")
    picker = app.button(key="decode").click().run().selectbox(key="steps_question")
    assert "2 questions" in picker.label and "<strong>3个" in shown(app)
    assert "又买3个" in picker.set_value(1).run().session_state["place"].item.body
