"""The Failures page: which model on which rows, its figures, a view of them, and the cases."""

import streamlit as st

from solver.core.messages import SuanshuError
from solver.models.shipped import shipped_models
from solver.research.data.catalogue import SAMPLE
from solver.research.data.datasets import Source
from solver.research.failures.parts import THESIS, part_sizes
from solver.research.failures.study import Study
from solver.ui.address import one_of
from solver.ui.failures import address
from solver.ui.failures.case_list import show_cases
from solver.ui.failures.comparing import choose_rival, find_rival, show_comparison
from solver.ui.failures.overview import show_classes, show_figures, show_slices
from solver.ui.failures.probing import show_probes
from solver.ui.failures.running import analysis_of
from solver.ui.failures.tagging import current_tags
from solver.ui.language import t
from solver.ui.markup import plain, show_error
from solver.ui.models import model_names
from solver.ui.sources import pick_source

_VIEWS = ("classes", "slices", "operators", "confidence", "probes", "compare")


def show_failures_page() -> None:
    if (source := pick_source("failures")) is None:
        return
    try:
        _show_source(source)
    except SuanshuError as error:
        show_error(error)


def _show_source(source: Source) -> None:
    with st.container():
        part, model = _choose_part_and_model(source)
        analysis = analysis_of(model, source, part)
    if analysis is None:
        return
    show_figures(analysis.report)
    view = address.choose(
        st.segmented_control,
        "view",
        t("failures.view"),
        _VIEWS,
        lambda name: t(f"failures.view_{name}"),
        required=True,
        label_visibility="collapsed",
    )
    with st.container(key="view"):
        if view == "compare":
            choose_rival(model, analysis)
        rival = find_rival(model, source, part, analysis)
        # It counts only in the views that show which one is chosen.
        is_measured = view == "slices" or (view == "compare" and st.query_params.get("against"))
        measure = one_of("measure", analysis.measures) if is_measured else "solve"
        study = Study(source, part, model, analysis, current_tags(), measure, rival)
        _show_view(view, study)
    show_cases(study)


def _choose_part_and_model(source: Source) -> tuple[str, str]:
    with st.spinner(t("failures.reading_data")):
        sizes = part_sizes(source)
    names = model_names()

    def title(part: str) -> str:
        name = t(f"failures.split_{part}") if source.is_divided else t("failures.split_whole")
        return f"{name} ({sizes[part]:,})"

    first, second, _ = st.columns([1, 1, 2])
    part = address.choose(first.selectbox, "split", t("failures.split"), list(sizes), title)
    model = address.choose(second.selectbox, "model", t("failures.model"), names)
    # Only the models on offer are opened, so a link can't name a path.
    for linked in dict.fromkeys(map(st.query_params.get, ("model", "against"))):
        if linked and linked not in (*names, "file"):
            st.warning(plain(t("failures.unknown_model", model=linked, known=", ".join(names))))
    is_unseen = source.name == SAMPLE and model in shipped_models()
    if part in ("train", THESIS) and not is_unseen:
        st.info(plain(t(f"failures.about_{part}", model=model)), icon=":material/info:")
    # A link should show the same figures to someone whose defaults differ.
    if (st.query_params.get("split"), st.query_params.get("model")) != (part, model):
        st.query_params.update(split=part, model=model)
    return part, model


def _show_view(view: str, study: Study) -> None:
    match view:
        case "classes":
            show_classes(study.analysis)
        case "slices":
            show_slices(study)
        case "probes":
            show_probes(study)
        case "compare":
            show_comparison(study)
        case _:
            from solver.ui.failures import charts  # brings plotly's figures, which are slow to load

            if view == "operators":
                charts.show_confusion(study.analysis)
            else:
                charts.show_confidence(study.analysis.report)
