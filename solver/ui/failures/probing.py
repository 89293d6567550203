"""The probes: how the figures move when the rows are rewritten, and the rows that moved."""

import streamlit as st

from solver.research.data.rows import Row, write_answers
from solver.research.evaluation.metrics import write_share
from solver.research.evaluation.probes import UNANSWERABLE, Probed, ProbeResult, rewrite, run_probes
from solver.research.evaluation.report import RowResult
from solver.research.failures.analysis import Predictor
from solver.research.failures.study import Study
from solver.ui.failures import address
from solver.ui.failures.case_view import status_mark
from solver.ui.failures.running import may_run, predicting, remembered
from solver.ui.failures.words import write_interval
from solver.ui.language import t
from solver.ui.markup import Html, show, tag

_COLUMNS = ("right_before", "right", "confident_errors")
_EXAMPLES = 20


def show_probes(study: Study) -> None:
    predictor = Predictor(study.model, owner=study.source.owner)
    key = ("probes", predictor.digest, study.source.digest, study.part)
    if (results := remembered(key, lambda: _run(study, predictor))) is None:
        return
    header = tag("tr", (tag("th", t(f"failures.probes_{name}")) for name in ("name", "rows", *_COLUMNS)))
    show(tag("table", tag("thead", header), tag("tbody", map(_line, results))), css="probes scrolls")
    show(tag("small", t("failures.probes_key"), css="quiet"))
    by_name = {result.probe: result for result in results}
    chosen = address.choose(
        st.selectbox,
        "probe",
        t("failures.probes_examples"),
        list(by_name),
        lambda probe: t(f"failures.probe_{probe}"),
        width=320,
    )
    _show_examples(by_name[chosen])


def _run(study: Study, predictor: Predictor) -> list[ProbeResult] | None:
    rows = [case.row for case in study.analysis.cases]
    rewritten = [list(changed.values()) for changed in rewrite(rows).values()]
    if not may_run(study.model, sum(predictor.rows_to_score(each) for each in rewritten), "probes"):
        return None
    with predicting(study.model, sum(map(len, rewritten))) as on_rows:
        done = 0

        def score(changed: list[Row]) -> list[RowResult]:
            nonlocal done
            results = predictor.score(changed, lambda count: on_rows(done + count))
            done += len(changed)
            return results

        return run_probes(rows, study.analysis.report.results, score)


def _line(result: ProbeResult) -> Html:
    counts = result.counts()
    rows = counts["rows"]
    cells = [
        tag(
            "td",
            write_share(counts[name], rows),
            tag("small", write_interval(counts[name], rows) * bool(rows)),
        )
        for name in _COLUMNS
    ]
    return tag("tr", tag("th", t(f"failures.probe_{result.probe}")), tag("td", f"{rows:,}"), cells)


def _show_examples(result: ProbeResult) -> None:
    def has_moved(case: Probed) -> bool:
        if result.probe in UNANSWERABLE:
            return result.is_confident_error(case)
        return case.before.answer_is_right and not case.after.answer_is_right

    moved = sorted(filter(has_moved, result.cases), key=lambda case: -case.after.confidence)
    kind = "sure" if result.probe in UNANSWERABLE else "broken"
    caption = t(f"failures.probes_{kind}", count=f"{len(moved):,}")
    cut = [tag("small", t("failures.probes_surest", count=_EXAMPLES), css="quiet")] * bool(moved[_EXAMPLES:])
    show(tag("div", caption, css="caption"), cut, tag("div", map(_example, moved[:_EXAMPLES]), css="probed"))


def _example(case: Probed) -> Html:
    def version(text: str, result: RowResult) -> Html:
        answer = t("failures.answer", answer=write_answers(result.answers) or "–")
        return tag("p", text, " ", tag("b", answer), " ", status_mark(result.status, result.confidence))

    heading = tag("small", t("failures.row", id=case.row.id), css="quiet")
    return tag("div", heading, version(case.row.text, case.before), version(case.text, case.after))
