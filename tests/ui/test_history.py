from pathlib import Path

import pytest
import streamlit as st

from solver.classroom import editing
from solver.classroom.key import AnswerKey
from solver.ui.solve import state

SAVED = AnswerKey.from_json((Path(__file__).parents[1] / "stored" / "answer-key-v1.json").read_bytes())


@pytest.fixture(autouse=True)
def session(monkeypatch):
    monkeypatch.setattr(st, "session_state", {})


def solve(title, count):
    entries = tuple(SAVED.entries[1].with_item(label=str(n), section=None, id=None) for n in range(count))
    state.replace_key(SAVED.model_copy(update={"title": title, "entries": entries}))


def undo_all():
    titles = []
    while state.can_undo():
        state.undo()
        titles.append(state.current_key().title)
    return "".join(titles)


def test_a_session_keeps_only_its_last_few_sheets():
    for title in "abcdefgh":
        solve(title, 50)
    assert undo_all() == "gfed"


def test_the_longest_sheet_comes_back_even_after_changes_to_the_next():
    for title in "abc":
        solve(title, state.MAX_QUESTIONS)
    for index in range(3):
        state.change_key(lambda key, index=index: editing.accept(key, index))
    assert undo_all() == "cccb"
