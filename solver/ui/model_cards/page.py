"""The Models page. `/models` is the reproduction, and `/models?model=NAME` is that model's card."""

import streamlit as st

from solver.models.shipped import shipped_writers
from solver.ui.address import forget_place, keep_place
from solver.ui.language import t
from solver.ui.markup import plain, show, tag
from solver.ui.model_cards.cards import show_model
from solver.ui.model_cards.reproduction import show_reproduction
from solver.ui.models import model_names


def show_models_page() -> None:
    keep_place("models")
    names, linked = [*model_names(), *shipped_writers()], st.query_params.get("model")
    views = {"reproduction": t("models.reproduction"), "cards": t("models.cards")}
    st.session_state["models_view"] = "reproduction" if linked is None else "cards"
    with st.container(horizontal=True, vertical_alignment="center"):
        show(tag("h1", t("page.models")), tag("p", t("models.intro"), css="quiet"), css="intro")
        st.segmented_control(
            t("models.view"),
            list(views),
            format_func=views.__getitem__,
            required=True,
            key="models_view",
            on_change=_change_view,
            label_visibility="collapsed",
        )
    if linked is None:
        show_reproduction()
        return

    # A link may name any folder, and must not make the server open it.
    if linked not in names:
        st.warning(plain(t("models.unknown", model=linked)), icon=":material/info:")
    model = st.session_state["models_model"] = linked if linked in names else names[0]
    st.pills(
        t("models.model"),
        names,
        format_func=plain,
        required=True,
        key="models_model",
        on_change=_change_model,
        label_visibility="collapsed",
    )
    show_model(model)
    show(t("models.own_model"), css="quiet small")


def _change_view() -> None:
    if st.session_state["models_view"] == "cards":
        st.query_params["model"] = model_names()[0]
    else:
        st.query_params.pop("model", None)
        forget_place("models")


def _change_model() -> None:
    st.query_params["model"] = st.session_state["models_model"]
