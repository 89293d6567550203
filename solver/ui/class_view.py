"""The button that opens the class view. What it shows is the very file that can be saved."""

from collections.abc import Callable

import streamlit as st

from solver.classroom.files import key_file
from solver.classroom.key import AnswerKey, Entry
from solver.core.solution import Layout, Solution
from solver.ui.language import current_language, t
from solver.ui.markup import browser_script

_WANTED = "class_view_wanted"


@st.fragment
def offer_class_view(latest_key: Callable[[], AnswerKey | None], label: str = "name") -> None:
    """`latest_key` is called at the click, so that the class sees her last correction.

    `label` names the button's words among the class view's sentences.
    """

    def want(is_wanted: bool = True) -> None:
        st.session_state[_WANTED] = is_wanted

    st.button(t(f"class_view.{label}"), key="for_class", icon=":material/co_present:", on_click=want)
    key = latest_key() if st.session_state.get(_WANTED) else None
    document = key_file(key, "html", current_language(), style="class").decode() if key else None
    browser_script("class_view")(
        key="unseen_class_view",
        data={"title": t("class_view.name"), "document": document},
        on_wanted_change=want,
        on_shown_change=lambda: want(False),
    )


def offer_solution(solution: Solution, layout: Layout) -> None:
    offer_class_view(lambda: AnswerKey(model="", layout=layout, entries=(Entry(computed=solution),)))
