"""The model against another, or against a file of another system's predictions."""

import hashlib

import streamlit as st

from solver.core.messages import SuanshuError
from solver.research.data.datasets import Source
from solver.research.evaluation.metrics import write_p_value
from solver.research.failures.analysis import Analysis
from solver.research.failures.comparison import CHANGES, Comparison
from solver.research.failures.predictions import Predictions, read_predictions
from solver.research.failures.study import Rival, Study
from solver.ui.address import one_of
from solver.ui.failures import address
from solver.ui.failures.bars import show_bars
from solver.ui.failures.overview import choose_measure, figure
from solver.ui.failures.running import analysis_of, remembered
from solver.ui.failures.svg import Bar
from solver.ui.kept_files import KeptFiles
from solver.ui.language import t
from solver.ui.markup import plain_message, show, show_error, tag
from solver.ui.models import model_names

_FILE = "file"
_FILES = KeptFiles("predictions", lambda: address.put("change", None))


def choose_rival(model: str, analysis: Analysis) -> None:
    titles = {"": t("failures.against_nothing"), _FILE: t("failures.against_file")}
    with st.container(horizontal=True, vertical_alignment="bottom", gap="large"):
        against = address.choose(
            st.selectbox,
            "against",
            t("failures.against"),
            _rivals(model),
            lambda n: titles.get(n, n),
            width=320,
        )
        if against:
            choose_measure(analysis.measures)
    if against == _FILE:
        _FILES.pick(t("failures.predictions_file"), "predictions_file")
        st.code('{"id": "1", "expression": "50-3*12"}\n{"id": "2", "answer": "14"}', "json", width="content")


def find_rival(model: str, source: Source, part: str, analysis: Analysis) -> Rival | None:
    against = one_of("against", _rivals(model))
    try:
        if against == _FILE:
            return _from_file(source, part, analysis)
        theirs = analysis_of(against, source, part) if against else None
    except SuanshuError as error:
        show_error(error)
        return None
    return Rival(against, theirs.report.results) if theirs else None


def show_comparison(study: Study) -> None:
    if study.rival and study.comparison:
        _show_changes(study.model, study.rival.name, study.comparison)
    elif study.rival:
        st.info(t("failures.rival_has_no_equations"), icon=":material/info:")


def _show_changes(model: str, rival: str, comparison: Comparison) -> None:
    rows, counts = len(comparison.changes), comparison.counts
    verdict = t(f"failures.verdict_{comparison.verdict}", model=model, rival=rival)
    test = t(
        "failures.test",
        changed=f"{counts['fixed'] + counts['broken']:,}",
        p_value=write_p_value(comparison.p_value),
    )
    summary, changes = st.columns(2, gap="large")
    with summary:
        ours, theirs = comparison.right
        show(tag("div", figure(model, ours, rows), figure(rival, theirs, rows), css="figures"))
        show(tag("b", verdict), tag("p", test), css="narration")
    with changes:
        bars = [
            Bar(
                change,
                counts[change] / max(counts.values()),
                f"{counts[change]:,}",
                {"fixed": t("failures.only", name=model), "broken": t("failures.only", name=rival)}.get(
                    change, ""
                ),
                colour="accent" if change in ("fixed", "both_right") else "red",
            )
            for change in CHANGES
        ]
        show_bars("change", bars)


def _rivals(model: str) -> list[str]:
    return ["", *(name for name in model_names() if name != model), _FILE]


def _from_file(source: Source, part: str, analysis: Analysis) -> Rival | None:
    if (name := _FILES.chosen()) is None:
        return None
    content = _FILES.content(name)
    predictions: Predictions | None = remembered(
        (hashlib.sha256(content).hexdigest(), source.digest, part),
        lambda: read_predictions(name, content, [case.row for case in analysis.cases]),
    )
    assert predictions is not None
    if notices := [plain_message(notice) for notice in predictions.notices()]:
        st.warning("  \n".join(notices), icon=":material/warning:")
    return Rival(name, predictions.results)
