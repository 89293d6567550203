"""One printable HTML file, with no script and nothing to fetch."""

import re
from collections.abc import Container, Sequence
from html import escape
from importlib.resources import files
from itertools import starmap

from solver.classroom.exports.answer_lines import AnswerLines, Line
from solver.classroom.exports.blanks import FILL
from solver.classroom.exports.column_sums import draw_column_sum
from solver.classroom.exports.drawing import Drawing, svg
from solver.classroom.exports.groups import Group, drill_text, grouped, remarks_on, row_length, short_answers
from solver.classroom.exports.printout import Guide, PrintedItem, Printout
from solver.classroom.exports.typesetting import RECURRING, blocks, fronts, pieces, serif_width, shown_label
from solver.core.paper import PICTURE, Figure

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_DOTTED = re.compile(f"([0-9]){RECURRING}")
_SIZE = 10.5
_LINE_WIDTHS = {False: 44, True: 38}
"""In characters, beside the labels: on the key, and on the pupil's copy."""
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
        f'</header>\n<main class="{"pupils" if printout.for_pupils else printout.style}">',
        *(
            starmap(_answers, short_answers(printout.entries))
            if printout.style == "short"
            else map(_group, grouped(printout.entries))
        ),
        "</main>\n</body>\n</html>\n",
    ]
    return "\n".join(filter(None, parts)).encode()


def _answers(heading: str, answers: list[tuple[str, str]]) -> str:
    cells = (_tag("span", _typeset(f"{label} {FILL}{answer}{FILL}".lstrip())) for label, answer in answers)
    return _tag("h2", escape(heading)) + _tag("p", " ".join(cells), "answers")


def _group(group: Group) -> str:
    heading = _tag("h2", escape(group.heading))
    label = "" if group.stem else group.label
    entries = "".join(
        _drills(label, run) if are_drills else "".join(map(_entry, run)) for are_drills, run in group.runs
    )
    if not group.stem:
        return heading + entries
    stem = _labelled(group.label, _pictured(_question(group.stem, group.entries[0].fractions), group.figures))
    parts = _tag("div", entries, "parts" if group.label else "")
    return heading + _tag("section", _tag("div", stem, "item") + parts, "group")


def _drills(label: str, drills: list[PrintedItem]) -> str:
    def cell(entry: PrintedItem) -> str:
        content, answered = (
            _tag("p", _typeset(drill_text(entry), entry.fractions), "question"),
            entry.answered,
        )
        if not answered:
            return _tag("div", content + _room(entry.room))
        lines = _lines([*map(Line, answered.beneath)])
        working = lines + _column_sums(answered) + _tag("p", _typeset("；".join(answered.notes)), "notes")
        return _tag("div", content + _tag("div", "" if entry.is_quick else working, "working"))

    count = row_length(drills, _LINE_WIDTHS[not drills[0].answered])
    rows = f'<div class="drills" style="--count: {count}">{"".join(map(cell, drills))}</div>'
    remarks = "".join(_remarks(entry, is_named=True) for entry in drills)
    return _tag("article", _labelled(label, rows + remarks), "item row") + "\n"


def _entry(entry: PrintedItem) -> str:
    choices = "".join(_tag("span", _typeset(choice)) for choice in entry.choices)
    content = _pictured(
        _question(entry.question, entry.fractions) + _tag("p", choices, "choices"), entry.figures
    )
    if entry.answered:
        content += _answer(entry, entry.answered) + _remarks(entry)
    else:
        for question, room in entry.guides or [Guide("", entry.room)]:
            content += _tag("p", _typeset(question, entry.fractions), "guide") + _room(room)
        content += _tag("p", "答：" if entry.is_word_problem else "", "reply")
    return _tag("article", _labelled(entry.label, content), "item") + "\n"


def _pictured(content: str, figures: tuple[Figure, ...]) -> str:
    for each in figures:
        picture = f'<img src="data:image/jpeg;base64,{each.jpeg}" style="width: {each.width:.0f}pt" alt="">'
        content = content.replace(PICTURE, picture, 1)
    return content


def _room(lines: int) -> str:
    return f'<div class="room" style="--lines: {lines}"></div>'


def _labelled(label: str, content: str) -> str:
    return f'<span class="label">{escape(shown_label(label))}</span>' + _tag("div", content, "content")


def _question(text: str, fractions: Container[str]) -> str:
    def row(cells: list[str]) -> str:
        return _tag("tr", "".join(f"<td>{_typeset(cell, fractions)}</td>" for cell in cells))

    return "".join(
        _tag("p", _typeset(block, fractions), "question")
        if isinstance(block, str)
        else _tag("table", "".join(map(row, block)))
        for block in blocks(text)
    )


def _answer(entry: PrintedItem, answered: AnswerLines) -> str:
    working = _figure(answered.diagram) if answered.diagram else ""
    if entry.is_quick:
        working += _tag("p", "" if entry.is_drill else _typeset(answered.outline), "outline")
    else:
        columns = _lines(answered.captioned_steps) + _lines([*map(Line, answered.combined)], "chain")
        working += _tag("p", _typeset("；".join(answered.notes)), "notes") + _tag("div", columns, "columns")
    working += _column_sums(answered) + _tag("p", _typeset(answered.conclusion), "conclusion")
    return _tag("div", working, "working")


def _lines(lines: Sequence[Line], kind: str = "") -> str:
    starts = fronts([line.text for line in lines])
    opening = f'<span class="front" style="min-width: {max(map(serif_width, starts), default=0):.2f}em">'

    def paragraph(line: Line, front: str) -> str:
        markup = (front and f"{opening}{_typeset(front)}</span>") + _typeset(line.text.removeprefix(front))
        return _tag("p", markup, "finds" if line.is_caption else "next" if line.text[:1] in "＝≈" else "")

    return _tag("div", "".join(map(paragraph, lines, starts)), kind)


def _remarks(entry: PrintedItem, is_named: bool = False) -> str:
    warning, *others = map(escape, remarks_on(entry, is_named))
    return _tag("p", warning, "warning") + "".join(_tag("p", remark, "legend") for remark in others)


def _column_sums(answered: AnswerLines) -> str:
    return _tag("div", "".join(_figure(draw_column_sum(each, _SIZE)) for each in answered.columns), "sums")


def _figure(drawing: Drawing) -> str:
    return svg(drawing, f'width="{drawing.width:.1f}pt"')


def _typeset(text: str, fractions: Container[str] | None = None) -> str:
    return "".join(
        _tag("b", _stacked(part), "answer") if place % 2 else _stacked(part, fractions)
        for place, part in enumerate(text.split(FILL))
    )


def _stacked(text: str, fractions: Container[str] | None = None) -> str:
    # The unseen 又 and slash keep a fraction right when it is copied or read aloud.
    return "".join(
        _DOTTED.sub(rf'<span class="dotted number">\1<i>{RECURRING}</i></span>', escape(piece))
        if isinstance(piece, str)
        else f'<span class="number">{piece.whole}{"<i>又</i>" if piece.whole else ""}<span class="fraction">'
        f"<span>{piece.top}</span><i>/</i><span>{piece.bottom}</span></span></span>"
        for piece in pieces(text, fractions)
    )


def _tag(name: str, markup: str, classes: str = "") -> str:
    """Nothing at all where there is no content. `markup` is already escaped."""
    attribute = f' class="{classes}"' if classes else ""
    return f"<{name}{attribute}>{markup}</{name}>" if markup else ""
