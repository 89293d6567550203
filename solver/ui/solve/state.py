"""The answer key under review. It belongs to the session, so it outlives a change of page or language."""

import streamlit as st

from solver.explaining.answer_key import AnswerKey
from solver.messages import SuanshuError

MAX_QUESTIONS = 2000


def current_key() -> AnswerKey | None:
    key: AnswerKey | None = st.session_state.get("answer_key")
    return key


def store_key(key: AnswerKey) -> None:
    check_size(len(key.entries))
    st.session_state["answer_key"] = key


def check_size(questions: int) -> None:
    if questions > MAX_QUESTIONS:
        raise SuanshuError("input.too_many_questions", count=f"{questions:,}", limit=f"{MAX_QUESTIONS:,}")
