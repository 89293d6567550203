"""One printable HTML file, with no script and nothing to fetch."""

from collections.abc import Container, Iterable
from html import escape
from importlib.resources import files
from itertools import starmap

from solver.classroom.exports.answer_lines import AnswerLines, Line
from solver.classroom.exports.printout import Group, Guide, PrintedItem, Printout, grouped
from solver.classroom.exports.typesetting import blocks, pieces, shown_label
from solver.core.messages import translate

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_LANGUAGE_TAGS = {"zh-Hant": "zh-Hant-TW", "zh-Hans": "zh-Hans-CN", "en": "en"}


def write_web_page(printout: Printout) -> bytes:
    style = files("solver.classroom.exports").joinpath("web_page.css").read_text(encoding="utf-8")
    title = printout.title if printout.for_pupils else f"{printout.title} · {printout.subtitle}"
    summary_class = "summary review" if printout.review_count else "summary"
    parts = [
        f'<!DOCTYPE html>\n<html lang="{_LANGUAGE_TAGS[printout.script]}">\n<head>\n<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(title)}</title>\n<style>\n{style}</style>\n</head>\n<body>\n<header>",
        _tag("h1", escape(printout.title)),
        _tag("p", escape(printout.subtitle), "name-line" if printout.for_pupils else "subtitle"),
        _tag("p", escape(printout.summary), summary_class),
        _tag("p", escape(printout.legend), "legend"),
        "</header>\n<main>",
        *(_group(group, printout) for group in grouped(printout.entries)),
        "</main>\n</body>\n</html>\n",
    ]
    return "\n".join(filter(None, parts)).encode()


def _group(group: Group, printout: Printout) -> str:
    heading = _tag("h2", escape(group.heading))
    entries = "".join(_entry(entry, printout) for entry in group.entries)
    if not group.stem:
        return heading + entries
    stem = _labelled(group.label, _question(group.stem, group.entries[0].fractions))
    return heading + _tag("section", _tag("div", stem, "item") + _tag("div", entries, "parts"), "group")


def _entry(entry: PrintedItem, printout: Printout) -> str:
    choices = "".join(_tag("span", _typeset(choice)) for choice in entry.choices)
    content = _question(entry.question, entry.fractions) + _tag("p", choices, "choices")
    if entry.answered:
        content += _answered(entry.answered, printout)
    else:
        for question, room in entry.guides or [Guide("", entry.room)]:
            content += _tag("p", _typeset(question, entry.fractions), "guide")
            content += f'<div class="room" style="--lines: {room}"></div>'
        content += _tag("p", "答：" if entry.is_word_problem else "", "reply")
    needs_review = entry.answered and entry.answered.needs_review
    return _tag("article", _labelled(entry.label, content), "item review" if needs_review else "item") + "\n"


def _labelled(label: str, content: str) -> str:
    return _tag("span", escape(shown_label(label)), "label") + _tag("div", content, "content")


def _question(text: str, fractions: Container[str]) -> str:
    def row(cells: list[str]) -> str:
        return _tag("tr", "".join(f"<td>{_typeset(cell, fractions)}</td>" for cell in cells))

    return "".join(
        _tag("p", _typeset(block, fractions), "question")
        if isinstance(block, str)
        else _tag("table", "".join(map(row, block)))
        for block in blocks(text)
    )


def _answered(answered: AnswerLines, printout: Printout) -> str:
    def line(text: str, is_caption: bool) -> str:
        return _tag("p", _typeset(text), "finds" if is_caption else "next" if text[:1] in "＝≈" else "")

    def column(caption: str, lines: Iterable[Line], kind: str = "") -> str:
        has_both = answered.steps and answered.combined
        equations = "".join(starmap(line, lines))
        return _tag("div", _tag("p", escape(caption) if has_both else "", "caption") + equations, kind)

    language = printout.language
    columns = column(translate("exports.steps", language), answered.captioned_steps)
    columns += column(translate("exports.combined", language), map(Line, answered.combined), "chain")
    working = _tag("p", _typeset("；".join(answered.notes)), "notes") + _tag("div", columns, "columns")
    working += _tag("p", _typeset(answered.conclusion), "conclusion")
    remarks = ""
    if answered.needs_review:
        remarks = _tag(
            "p", _tag("strong", escape(answered.status)) + "\u3000" + escape(" ".join(answered.reasons))
        )
    remarks += _tag("p", escape(answered.remark))
    generated = _tag("p", escape(answered.generated), "legend")
    return _tag("div", working, "working") + _tag("div", remarks, "remarks") + generated


def _typeset(text: str, fractions: Container[str] | None = None) -> str:
    # The unseen 又 and slash keep a fraction right when it is copied or read aloud.
    return "".join(
        escape(piece)
        if isinstance(piece, str)
        else f'<span class="number">{piece.whole}{"<i>又</i>" if piece.whole else ""}<span class="fraction">'
        f"<span>{piece.top}</span><i>/</i><span>{piece.bottom}</span></span></span>"
        for piece in pieces(text, fractions)
    )


def _tag(name: str, markup: str, classes: str = "") -> str:
    """Nothing at all where there is no content. `markup` is already escaped."""
    attribute = f' class="{classes}"' if classes else ""
    return f"<{name}{attribute}>{markup}</{name}>" if markup else ""
