"""The models that the pages may use, each loaded once."""

import streamlit as st

from solver.classroom.key import AnswerKey
from solver.core.messages import SuanshuError
from solver.models.shipped import offered_models
from solver.solving.pipeline import Pipeline
from solver.solving.warming import shared_pipeline
from solver.ui.language import t


def model_names() -> list[str]:
    """The default comes first."""
    return offered_models()


def pipeline_for(model: str | None = None) -> Pipeline:
    names = model_names()
    # A link or a file may name any model, and must not make the server open a folder of its choosing.
    if model is not None and model not in names:
        raise SuanshuError("page.unknown_model", model=model, known=", ".join(names))
    with st.spinner(t("page.loading_model")):
        return shared_pipeline(model or names[0])


def pipeline_of(key: AnswerKey) -> Pipeline:
    """The model that solved it, if that is still on offer. It shows nothing, so a callback may ask."""
    names = model_names()
    return shared_pipeline(key.model if key.model in names else names[0])
