"""benchmarks/school.py in small, without its timings."""

from contextlib import ExitStack

import pytest

from benchmarks.school import Teacher, all_at_once, arrive, watched_app
from benchmarks.tab import PageError


def test_teachers_at_once_each_get_their_own_key_and_nobody_elses_text():
    with watched_app() as app, ExitStack() as tabs:
        teachers = arrive(app.url, 4, tabs)
        all_at_once(teachers, 3)
        all_at_once(teachers[:2], 2, look_around=True)

        # The check can fail: this teacher sits down at a tab that has just shown another's sheet.
        teachers[3].tab.go_home()
        with pytest.raises(PageError, match=f"was sent the text of {teachers[3].name}"):
            Teacher(4, teachers[3].tab).solve(2)
