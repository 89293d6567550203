from tests.ui.solving import key_of, press, widgets
from tests.ui.test_pages import PROBLEM, open_page, shown, solve

BOOK = "一本书120页，看了45页，还剩多少页？"
SHEET = f"练习\n1. 12+7=\n2. {BOOK}答案：85页\n3. 如下图，从家到学校要走多少米？"


def edit(app, place, button="save", **fields):
    if not widgets(app.button, "save"):
        press(app, "edit", place)
    for name, text in fields.items():
        widgets([*app.text_input, *app.text_area], name)[0].set_value(text)
    return press(app, button)


def answers(app):
    return [entry.solution.written_answer for entry in key_of(app).entries]


def another_tab(app):
    return open_page(paper=app.session_state["paper"])


def test_a_reviewed_card_stays_under_the_filter_until_it_is_set_again():
    app = solve(SHEET).toggle(key="only_to_check").set_value(True).run()
    assert "12＋7" not in shown(app)
    assert "75页" in shown(press(app, "accept"))
    for is_on in (False, True):
        app.toggle(key="only_to_check").set_value(is_on).run()
    assert "75页" not in shown(app) and "如下图" in shown(app)


def test_an_example_leaves_her_paper_and_her_unsolved_text_and_undo_goes_back():
    app = edit(solve(PROBLEM), 0, working="50-3")
    app.text_area(key="sheet_text").set_value("还没解的题").run().button(key="example_fraction").click().run()
    assert answers(app) == ["72页"]
    assert app.button(key="undo").click().run().text_area(key="sheet_text").value == "还没解的题"
    assert answers(app) == ["47元"]
    assert app.button(key="undo").label == "Undo the answer to 1"


def test_another_sheet_is_another_paper_and_an_edit_is_the_same_one():
    app = edit(solve(SHEET), 2, answer="300米")
    first = app.session_state["paper"]
    assert answers(solve(SHEET + "\n4. 5+6=", app)) == ["19", "75页", "300米", "11"]
    assert app.session_state["paper"] == first
    assert answers(solve(PROBLEM, app)) == ["14元"]
    assert len(app.session_state["library"].index.search()) == 2
    assert open_page(paper=first).text_area(key="sheet_text").value == SHEET + "\n4. 5+6="


def test_two_tabs_edit_by_id_and_keep_each_others_work():
    first = solve(SHEET)
    second = press(another_tab(first), "edit", 2)
    edit(first, 0, "remove")
    assert answers(edit(second, 2, answer="300米")) == ["75页", "300米"]


def test_a_tab_that_has_not_seen_a_correction_does_not_overwrite_it_unasked():
    first = solve(PROBLEM)
    second = press(another_tab(first), "edit")
    edit(first, 0, answer="15元")
    widgets(second.text_input, "answer")[0].set_value("16元")
    assert "another tab" in shown(widgets(second.button, "save")[0].click().run())
    assert (answers(second), widgets(second.text_input, "answer")[0].value) == (["15元"], "16元")
    assert answers(press(second.run(), "save")) == ["16元"]


def test_a_disagreement_is_shown_in_the_editor_until_she_keeps_her_answer():
    app = edit(solve(PROBLEM), 0, working="3×12=35\n50-35=15")
    assert "3×12=35" in shown(app).partition("doubts")[2] and key_of(app).entries[0].needs_review
    (entry,) = key_of(press(app, "keep_mine")).entries
    assert (entry.needs_review, entry.solution.answer, widgets(app.button, "save")) == (False, "15", [])


def test_the_editor_reopens_with_the_teachers_rounding():
    app = press(solve("26个人坐船，每条船坐4人，至少要几条船？"), "edit")
    widgets(app.selectbox, "finish")[0].set_value("down")
    assert answers(press(app, "save")) == ["6条"]
    assert widgets(press(app, "edit").selectbox, "finish")[0].value == "down"


def test_the_grade_is_shown_and_changing_it_changes_the_form_of_a_division():
    app = solve("三年级练习\n1. 527÷4=\n2. 3+4=")
    assert (app.selectbox(key="grade").value, answers(app)[0]) == (3, "131……3")
    assert answers(app.selectbox(key="grade").set_value(5).run())[0] == "131.75"


def test_a_new_sheet_starts_on_its_first_page():
    app = solve("\n".join(f"{n}. {n}+1=" for n in range(1, 46)))
    app = open_page(paper=app.session_state["paper"], page="3")
    assert len(widgets(app.button, "edit")) == 5
    assert len(widgets(solve("\n".join(f"{n}. {n}+2=" for n in range(1, 46)), app).button, "edit")) == 20


def test_an_address_that_is_no_paper_of_hers_says_so():
    assert "no paper of yours" in shown(open_page(paper="nonsense", page="x", edit="y"))


def test_a_library_that_cannot_be_opened_is_named_and_she_can_still_solve(tmp_path, monkeypatch):
    (tmp_path / "library").write_text("a file in the way")
    monkeypatch.setenv("SUANSHU_DATA", str(tmp_path))
    app = solve(PROBLEM)
    assert answers(app) == ["14元"] and "until this tab" in app.warning[0].value


def test_one_click_takes_the_other_reading_of_a_doubtful_label():
    app = solve("1 1/2+1/4=\n2 1/3+1/3=\n3 1/4+1/4=")
    other = key_of(app).entries[0].computed.question.other_reading
    entry = key_of(press(app, "reading")).entries[0]
    assert (entry.solution.question.text, entry.needs_review) == (other, False)


def test_a_card_gives_her_own_words_before_those_that_the_model_read():
    page = shown(solve("一、应用题（得数保留一位小数）\n1. 把7米长的绳子平均剪成3段，每段长多少米？"))
    hers, _, read = page.partition('class="question"')[2].partition("Read as")
    assert "把7米长的绳子" in hers and "保留" not in hers and "保留一位小数" in read


def test_a_tab_does_not_accept_an_answer_that_it_has_not_shown():
    first = solve(SHEET)
    second = another_tab(first)
    edit(first, 1, working="120-45=85")
    assert "another tab" in shown(widgets(second.button, "accept")[0].click().run())
    assert key_of(second).entries[1].needs_review
