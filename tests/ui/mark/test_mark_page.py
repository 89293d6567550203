from solver.classroom.library import Library, library_path
from solver.core.messages import message
from tests.classroom.marking.made import GRID, key_of
from tests.ui.solving import press
from tests.ui.test_pages import open_page, shown


def marked(key, grid=GRID):
    paper = Library(library_path()).papers.add(key, message("solve.did_solve")).id
    app = open_page("mark", paper=paper)
    app.text_area[0].set_value(grid)
    return app.button(key="mark_them").click().run()


def go(app, view):
    return open_page("mark", **dict(app.query_params) | {"view": view})


def test_without_a_paper_it_points_to_solve():
    assert "Mark a class" in shown(open_page("mark"))


def test_a_refused_grid_stays_in_the_box(pipeline):
    app = marked(key_of(pipeline), grid := "姓名,1\n王小明,40")
    assert "could mean any of" in shown(app)
    assert go(app, "scores").text_area[0].value == grid


def test_confirming_an_answer_marks_its_column(pipeline):
    key = key_of(pipeline)
    doubtful = key.entries[0].computed.model_copy(update={"status": "check"})
    app = go(marked(key.replacing(0, 1, key.entries[0].model_copy(update={"computed": doubtful}))), "check")
    assert "still to check: 4" in shown(app)
    assert "still to check: 1" in shown(press(app, "accept"))
    assert "2 × Worked from left to right" in shown(go(app, "items"))


def test_a_mark_is_overruled_and_the_ruling_taken_back(pipeline):
    app = go(marked(key_of(pipeline), "姓名,一.1\n<b>李</b>,20"), "pupils")
    assert "Mean 0" in shown(app)
    assert "Mean 5" in shown(press(app, "right"))
    assert "&lt;b&gt;李" in shown(go(app, "scores"))
    assert "Mean 0" in shown(press(app, "back"))
