import re
from collections import defaultdict
from dataclasses import replace
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from streamlit.testing.v1 import AppTest

from solver.classroom.library import Library, library_path
from solver.core.paths import ROOT
from solver.research.failures.tags import Tags
from solver.ui.failures import running
from tests.research.failures.made import BIRDS, CHANGE, ROWS, lines, script, source_of  # noqa: F401

pytestmark = pytest.mark.usefixtures("script")


def open_page(records=ROWS, **parameters):
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120).switch_page("pages/failures.py")
    Library(library_path()).store.put("upload", "own.jsonl", lines(records))
    app.query_params.update({"data": "upload", "model": "thesis", **parameters})
    return app.run()


def markup(app):
    assert not app.exception
    return " ".join(element.proto.body for element in app.get("html"))


def shown(app):
    alerts = [alert.value.replace("\\", "") for alert in (*app.error, *app.warning, *app.info, *app.success)]
    return " ".join([re.sub("<[^>]*>", "", markup(app)), *alerts]).replace("\u2060", "")


def listed(app):
    assert not app.exception
    return [int(button.key[5:]) for button in app.button if button.key.startswith("open_")]


def address(app, name):
    value = app.query_params.get(name)
    return value[0] if isinstance(value, list) else value


def test_a_class_filters_the_cases_and_the_address_brings_them_back():
    app = open_page()
    assert "Final answer right40.0%11.8–76.9% · 2 of 5" in shown(app)
    app.button(key="bar_class_wrong_operator").click().run()
    app.button(key="open_4").click().run()
    assert (listed(app), address(app, "class"), address(app, "case")) == ([0, 4], "wrong_operator", "=sweets")
    linked = open_page(**app.query_params)
    assert listed(linked) == [0, 4]
    assert "Row =sweets" in shown(linked)
    assert len(listed(linked.button(key="unfilter_class").click().run())) == 5


def test_a_slices_bar_filters_the_cases():
    app = open_page(view="slices").button(key="bar_grade_1").click().run()
    assert (listed(app), address(app, "grade")) == ([4, 2], "1")


def test_a_case_shows_both_trees_and_where_they_part():
    app = open_page(case="change")
    assert "They part at step 2, on the operator.The model gave the gold choice 10.0%." in shown(app)
    pictures = (ElementTree.fromstring(unquote(svg)) for svg in re.findall('utf-8,([^"]+)"', markup(app)))
    gold, ours = ("|".join(picture.itertext()) for picture in pictures)
    assert gold.startswith("★ Differs here|－|14") and ours.startswith("★ Differs here|＋|86")


def test_a_rules_answer_is_not_shown_as_the_models(script):  # noqa: F811
    script.beams["17+25="] = {"17*25": 0.9}
    app = open_page([{"text": "17+25=", "expression": "17+25", "answer": "42"}])
    assert "A rule gave this answer" in shown(app)


def test_a_rows_text_stays_text():
    page = markup(open_page(case="=sweets"))
    assert "&lt;img src=x&gt;" in page and "<img src=x" not in page


@pytest.mark.parametrize(
    ("view", "lang"),
    [("slices", "zh-Hant"), ("operators", "zh-Hans"), ("confidence", "en"), ("compare", "zh-Hant")],
)
def test_each_view_bears_rows_without_equations_or_answers(view, lang):
    records = [{"text": BIRDS, "answer": "12"}, {"text": "还剩多少？", "answer": "3"}, {"text": CHANGE}]
    assert len(listed(open_page(records, view=view, lang=lang))) == 3


def test_a_link_with_nonsense_opens_no_path_and_says_what_is_wrong():
    app = open_page(model="../x", split="none", view="none", case="none", measure="none", grade="**x**")
    assert "“../x”, which isn't installed" in shown(app)
    assert "No case fits" in shown(app)


def test_a_long_run_waits_to_be_asked(script, monkeypatch):  # noqa: F811
    monkeypatch.setattr(running, "_MOST_ROWS_UNASKED", 4)
    app = open_page()
    assert script.asked == []
    assert len(listed(app.button(key="run_thesis").click().run())) == 5
    assert len(listed(open_page())) == len(script.asked) == 5


@pytest.mark.parametrize("is_public", [True, False])
def test_sessions_share_a_public_sets_analysis_but_never_an_uploads(is_public, monkeypatch):
    monkeypatch.setattr(running, "DATASETS", [source_of(ROWS).name] * is_public)
    running._shared_analysis.clear()
    _, second, third = ([*open_page().session_state["failures_kept"].values()] for _ in range(3))
    assert second[0].cases == third[0].cases
    assert (second[0] is third[0]) == is_public


def test_a_tag_filters_and_outlasts_a_bad_file_and_joins_a_good_one():
    app = open_page(case="change")
    app.multiselect[0].select("misreading").run()
    assert listed(app.selectbox(key="failures_tag").select("misreading").run()) == [0]
    assert "tags file" in shown(app.file_uploader(key="tags_file").upload("tags.json", b"oops").run())
    row = source_of().splits["validation"][2]
    saved = Tags().with_tag(row, ["misreading"], "").with_tag(replace(row, id="elsewhere"), [], "a note")
    app.file_uploader(key="tags_file").upload("tags.json", saved.to_json().encode()).run()
    assert "Tags loaded: 2. Of those, on these rows: 1." in shown(app)
    assert listed(app) == [0, 2]


def test_an_edit_is_decoded_beside_the_original(script):  # noqa: F811
    edited = CHANGE.replace("50", "70")
    script.beams[edited] = {"70-3*12": 0.9}
    app = open_page(case="change")
    app.text_area[-1].set_value(edited)
    page = shown(app.button(key="decode_edit").click().run())
    assert "The model changes its method.The new equation follows" in page
    assert "As written50＋3×12＝86" in page and "Edited70－3×12＝34" in page


def test_another_systems_file_is_compared_and_its_bad_line_named():
    app = open_page(view="compare", against="file")
    content = lines([{"id": "change", "answer": 14}]) + b"\noops"
    app.file_uploader(key="predictions_file").upload("gts.jsonl", content).run()
    assert "(lines 2)" in shown(app) and "thesis and gts.jsonl lies within noise" in shown(app)
    assert listed(app.button(key="bar_change_broken").click().run()) == [0]
    assert "gts.jsonl gave 14 ✓" in shown(app)


def test_tags_and_another_systems_file_outlast_the_session():
    app = open_page(view="compare", against="file", case="change")
    app.file_uploader(key="predictions_file").upload(
        "gts.jsonl", lines([{"id": "change", "answer": 14}])
    ).run()
    app.text_area[0].set_value("看錯題").run()
    again = open_page(**app.query_params)
    assert (again.text_area[0].value, "gts.jsonl gave 14 ✓" in shown(again)) == ("看錯題", True)


def test_two_tabs_keep_each_others_tags():
    first, second = open_page(case="change"), open_page(case="change")
    first.multiselect[0].select("misreading").run().text_area[0].set_value("one").run()
    second.multiselect[0].select("wrong_label").run()
    assert (second.multiselect[0].value, second.text_area[0].value) == (["misreading", "wrong_label"], "one")


def test_an_edit_is_in_the_address(script):  # noqa: F811
    edited = CHANGE.replace("50", "70")
    script.beams[edited] = {"70-3*12": 0.9}
    app = open_page(case="change", edit=edited)
    assert "Edited70－3×12＝34" in shown(app)
    assert address(app.button(key="open_1").click().run(), "edit") is None


def test_the_list_counts_by_the_measure_on_show():
    app = open_page(view="slices", measure="strict")
    assert "5 listed, 4 without the gold equation" in shown(app)
    assert len(listed(app.selectbox(key="failures_answer").select("wrong").run())) == 4
    assert "3 listed, 3 wrong" in shown(open_page(measure="strict", answer="wrong"))


DIVIDED = [row | {"split": "test" if row["id"] == "birds" else "validation"} for row in ROWS]


def test_a_filter_that_another_split_or_model_leaves_empty_is_dropped():
    app = open_page(DIVIDED, **{"class": "wrong_operator", "grade": "1"})
    app.selectbox(key="failures_split").select("test").run()
    assert (listed(app), address(app, "class"), address(app, "grade")) == ([0], None, "1")


def test_other_data_starts_without_the_old_filters():
    app = open_page(case="change", **{"class": "wrong_operator"})
    app.file_uploader(key="source_file").upload("other.jsonl", lines(ROWS[2:3])).run()
    assert "1 listed" in shown(app) and "Row birds" in shown(app)


def test_a_link_to_a_case_of_another_split_says_so_and_leads_there():
    app = open_page(DIVIDED, case="birds")
    assert "is in another split" in shown(app) and "Row " not in shown(app)
    assert "Row birds" in shown(app.button(key="case_in_test").click().run())
    assert "this data doesn't have" in shown(open_page(case="nowhere"))


def test_the_headers_link_leads_back_to_her_place():
    app = open_page(view="slices", grade="1").button(key="open_2").click().run()
    app.query_params.clear()
    assert (listed(app.run()), address(app, "case"), address(app, "view")) == ([4, 2], "birds", "slices")


@pytest.mark.parametrize(("data", "is_warned"), [("sample", False), ("upload", True)])
def test_only_rows_that_the_model_may_have_seen_carry_a_warning(data, is_warned, monkeypatch):
    monkeypatch.setattr(running, "_MOST_ROWS_UNASKED", 0)
    page = shown(open_page([row | {"split": "train"} for row in ROWS], data=data, split="train"))
    assert ("it has seen their answers" in page) == is_warned


def test_a_users_own_column_is_a_slice():
    records = [row | {"來源": "} html {" if row["grade"] == 1 else "翰林"} for row in ROWS]
    app = open_page(records, view="slices")
    assert "來源" in shown(app) and "} html {" not in markup(app)
    assert listed(next(button for button in app.button if "翰林" in button.label).click().run()) == [1, 0, 3]


def test_each_signed_in_user_has_her_own_uploads_tags_and_results(script, monkeypatch):  # noqa: F811
    def open_as(user, **parameters):
        monkeypatch.setattr("solver.ui.library.path_for", lambda *_: library_path(user))
        app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120).switch_page("pages/failures.py")
        app.query_params.update({"data": "upload", "model": "thesis", **parameters})
        return app.run()

    lin = open_as("lin").file_uploader(key="source_file").upload("own.jsonl", lines(ROWS)).run()
    lin.text_area[0].set_value("private").run()
    wang = open_as("wang", **{name: address(lin, name) for name in ("upload", "split")})
    assert "isn't among yours" in shown(wang) and listed(wang) == []
    wang.file_uploader(key="source_file").upload("own.jsonl", lines(ROWS)).run()
    assert (wang.text_area[0].value, len(script.asked)) == ("", 2 * len(ROWS))
    assert (open_as("lin").text_area[0].value, len(script.asked)) == ("private", 2 * len(ROWS))


def test_the_probes_list_the_rows_that_a_rewriting_broke(script):  # noqa: F811
    script.beams = defaultdict(lambda: {"1+1": 0.5}, script.beams)
    page = shown(open_page(view="probes", probe="question_first"))
    assert "Question first540.0%" in page and "wrong rewritten: 2" in page
    assert "还剩几只？已知树上有19只鸟" in page


def test_a_case_with_unknowns_shows_both_systems_and_every_answer(script):  # noqa: F811
    text = "甲乙两数的和是35，差是7，甲乙各是多少？"
    script.beams[text] = {"x+y=35;y-x=7;x;y": 0.9}
    page = shown(open_page([{"text": text, "expression": "x+y=35;x-y=7"}]))
    assert "Goldx+y=35;x-y=7;x;yAnswer: 21；14" in page and "y-x=7;x;y" in page
    assert "Equation accuracy0.0%" in page and "an operation that the model lacks" in page
