"""One case as an HTML file, with no script and nothing to fetch."""

from solver.core.paths import ASSETS
from solver.ui.failures.case_view import CaseView
from solver.ui.failures.svg import tree_svg
from solver.ui.failures.words import name_cause
from solver.ui.language import current_language, t
from solver.ui.markup import Html, tag

_STYLES = ("style.css", "styles/failures.css", "styles/failures-case.css")
_SETTINGS = Html(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
)


def write_web_page(view: CaseView) -> bytes:
    study, own = view.study, view.study.tags.of(view.row)
    title = " · ".join([study.model, study.source.name, t("failures.row", id=view.row.id)])
    style = Html("\n".join((ASSETS / name).read_text(encoding="utf-8") for name in _STYLES))
    sides = [
        tag("section", heading, tag("div", tree_svg(drawing), css="drawn-tree") if drawing else "")
        for heading, drawing in view.sides()
    ]
    notes = {t("failures.causes"): " · ".join(map(name_cause, own.causes)), t("failures.note"): own.note}
    body = tag(
        "body",
        tag("h1", title),
        view.heading(),
        view.parting() or "",
        tag("div", sides, css="sides"),
        tag(
            "dl",
            (part for name, text in notes.items() if text for part in (tag("dt", name), tag("dd", text))),
        ),
    )
    head = tag("head", _SETTINGS, tag("title", title), tag("style", style))
    return f"<!DOCTYPE html>\n{tag('html', head, body, lang=current_language())}\n".encode(errors="replace")
