"""The class view: one offline HTML file that shows a key in large type, a step at a time."""

from html import escape
from itertools import groupby

from solver.classroom.exports.answer_lines import REVIEW_SIGN
from solver.classroom.exports.class_view.slides import slide
from solver.classroom.exports.handout import Handout
from solver.classroom.exports.printout import PrintedItem, prepare
from solver.classroom.exports.web_pieces import document, tag, typeset
from solver.core.messages import Language, translate

_LONGEST_LISTED = 60
_ICONS = {
    "contents": "M4 6h2M10 6h10M4 12h2M10 12h10M4 18h2M10 18h10",
    "earlier": "M17 6l-6 6 6 6M7 6v12",
    "back": "M15 6l-6 6 6 6",
    "on": "M9 6l6 6-6 6",
    "later": "M7 6l6 6-6 6M17 6v12",
    "save": "M12 4v11M7 10l5 5 5-5M5 20h14",
    "full": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
    "close": "M6 6l12 12M18 6L6 18",
}


def write_class_view(handout: Handout) -> bytes:
    printout, language = prepare(handout, with_figures=True), handout.language
    slides = (
        slide(entry, item.solution, language)
        for entry, item in zip(printout.entries, handout.items, strict=True)
    )
    title = f"{printout.title} · {translate('class_view.name', language)}"
    body = [
        tag("nav", _contents(printout.title, printout.entries, language)),
        tag("main", "\n".join(slides)),
        tag("footer", _controls(language)),
    ]
    return document(title, printout.script, "\n".join(body), "class_view/view.css", "class_view/view.js")


def _contents(title: str, entries: list[PrintedItem], language: Language) -> str:
    def words(name: str) -> str:
        return escape(translate(f"class_view.{name}", language))

    heading = tag("div", tag("h1", escape(title)) + tag("p", words("choose")))
    start = f'<button class="start" data-does="start">{words("start")}</button>'
    sections = (
        tag("section", _tick("h2", escape(section)) + tag("ul", "".join(map(_listed, members))))
        for section, members in groupby(entries, lambda entry: entry.section)
    )
    listed = tag("div", "".join(sections) + tag("p", words("keys"), "keys"), "listed")
    return tag("header", heading + _tick("p", words("all")) + start) + listed


def _tick(name: str, markup: str) -> str:
    return tag(name, markup and f'<label><input type="checkbox" checked>{markup}</label>')


def _listed(entry: PrintedItem) -> str:
    # Parts share their opening, so a part is known by its end.
    lines = entry.bare_question.split("\n")
    text = " ".join(lines[-1].split()) if len(lines) > 1 and entry.label[-1:] in ")）" else " ".join(lines)
    label, sign = escape(entry.label), tag("span", REVIEW_SIGN * entry.needs_review, "sign")
    words = typeset(text[:_LONGEST_LISTED] + "…" * (len(text) > _LONGEST_LISTED), ())
    tick = f'<label><input type="checkbox" checked aria-label="{label}"></label>'
    return tag("li", f'{tick}<button data-does="open">{tag("b", label)}{sign}<span>{words}</span></button>')


def _controls(language: Language) -> str:
    def button(name: str) -> str:
        words = escape(translate(f"class_view.{name}", language))
        content = f'<svg viewBox="0 0 24 24"><path d="{_ICONS[name]}"/></svg><span>{words}</span>'
        return f'<button data-does="{name}" title="{words}" aria-label="{words}">{content}</button>'

    moves = "".join(map(button, ("contents", "earlier", "back", "on", "later")))
    others = "".join(map(button, ("save", "full", "close")))
    return f'{moves}<output></output><div class="dots"></div>{others}'
