"""The answer key under review. It belongs to the session, so it outlives a change of page or language."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from solver.classroom.key import AnswerKey

MAX_QUESTIONS = 2000
_CHANGES_KEPT = 100
_EARLIER_QUESTIONS_KEPT = 200
"""Besides those of the key under review. With its trace, each takes about 50 kB."""


class _Earlier(NamedTuple):
    key: AnswerKey | None
    text: str | None
    """What the text box held, where the change replaced the whole sheet."""


def current_key() -> AnswerKey | None:
    key: AnswerKey | None = st.session_state.get("answer_key")
    return key


def change_key(change: Callable[[AnswerKey], AnswerKey]) -> None:
    """Takes a function, since a second quick click comes from a page drawn before the first."""
    if key := current_key():
        changed = change(key)
        _remember(_Earlier(key, None), changed)
        st.session_state.update(answer_key=changed, editing=None)


def amend_key(change: Callable[[AnswerKey], AnswerKey]) -> None:
    """For a change that isn't the teacher's, which leaves nothing to undo and closes no editor."""
    if key := current_key():
        st.session_state["answer_key"] = change(key)


def replace_key(key: AnswerKey) -> None:
    earlier = current_key()
    text = st.session_state.pop("overwritten_text", None) or st.session_state.get("solved_text")
    if earlier or text:
        _remember(_Earlier(earlier, text), key)
    st.session_state["lost_corrections"] = earlier is not None and not _reviewed(earlier) <= _reviewed(key)
    _show(key, st.session_state.get("sheet_text", ""))


def can_undo() -> bool:
    return bool(_history())


def undo() -> None:
    """For a callback, the only place from which the text box can be set."""
    if not can_undo():
        return
    key, text = _history().pop()
    st.session_state.update(answer_key=key, editing=None, lost_corrections=False)
    if text is not None:
        st.session_state["sheet_text"] = text
        _show(key, text)


def _show(key: AnswerKey | None, text: str) -> None:
    st.session_state.update(answer_key=key, solved_text=text, editing=None, only_to_check=False, list_page=1)


def _history() -> deque[_Earlier]:
    history: deque[_Earlier] = st.session_state.setdefault("history", deque(maxlen=_CHANGES_KEPT))
    return history


def _remember(latest: _Earlier, now: AnswerKey) -> None:
    """The sheet that reaches the limit still stays, so replacing even the longest can be undone."""
    history = _history()
    history.append(latest)
    # By identity: keys share the questions that a change left alone, and those cost nothing.
    held = {id(entry.computed) for entry in now.entries}
    limit, kept = len(held) + _EARLIER_QUESTIONS_KEPT, 0
    for key, _ in reversed(history):
        held.update(id(entry.computed) for entry in (key.entries if key else ()))
        kept += 1
        if len(held) >= limit:
            break
    while len(history) > kept:
        history.popleft()


def _reviewed(key: AnswerKey) -> set[tuple[str, str]]:
    return {(e.solution.question.body, e.solution.written_answer) for e in key.entries if e.is_touched}
