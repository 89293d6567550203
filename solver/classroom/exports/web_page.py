"""One printable HTML file, with no script and nothing to fetch."""

from collections.abc import Container, Sequence
from html import escape
from itertools import starmap

from solver.classroom.exports.answer_lines import AnswerLines, Line
from solver.classroom.exports.blanks import FILL
from solver.classroom.exports.column_sums import draw_column_sum
from solver.classroom.exports.drawing import Drawing, svg
from solver.classroom.exports.groups import Group, drill_text, grouped, remarks_on, row_length, short_answers
from solver.classroom.exports.printout import Guide, PrintedItem, Printout
from solver.classroom.exports.typesetting import shown_label
from solver.classroom.exports.web_pieces import aligned, document, pictured, question, tag, typeset

_SIZE = 10.5
_LINE_WIDTHS = {False: 44, True: 38}
"""In characters, beside the labels: on the key, and on the pupil's copy."""


def write_web_page(printout: Printout) -> bytes:
    title = printout.title if printout.for_pupils else f"{printout.title} · {printout.subtitle}"
    summary_class = "summary review" if printout.review_count else "summary"
    parts = [
        "<header>",
        tag("h1", escape(printout.title)),
        tag("p", escape(printout.subtitle), "name-line" if printout.for_pupils else "subtitle"),
        tag("p", escape(printout.summary), summary_class),
        tag("p", escape(printout.legend), "legend"),
        f'</header>\n<main class="{"pupils" if printout.for_pupils else printout.style}">',
        *(
            starmap(_answers, short_answers(printout.entries))
            if printout.style == "short"
            else map(_group, grouped(printout.entries))
        ),
        "</main>",
    ]
    return document(title, printout.script, "\n".join(filter(None, parts)), "web_page.css")


def _answers(heading: str, answers: list[tuple[str, str]]) -> str:
    cells = (tag("span", typeset(f"{label} {FILL}{answer}{FILL}".lstrip())) for label, answer in answers)
    return tag("h2", escape(heading)) + tag("p", " ".join(cells), "answers")


def _group(group: Group) -> str:
    heading = tag("h2", escape(group.heading))
    label = "" if group.stem else group.label
    entries = "".join(
        _drills(label, run) if are_drills else "".join(map(_entry, run)) for are_drills, run in group.runs
    )
    if not group.stem:
        return heading + entries
    stem = _labelled(group.label, pictured(_question(group.stem, group.entries[0].fractions), group.figures))
    parts = tag("div", entries, "parts" if group.label else "")
    return heading + tag("section", tag("div", stem, "item") + parts, "group")


def _drills(label: str, drills: list[PrintedItem]) -> str:
    def cell(entry: PrintedItem) -> str:
        content, answered = (
            tag("p", typeset(drill_text(entry), entry.fractions), "question"),
            entry.answered,
        )
        if not answered:
            return tag("div", content + _room(entry.room))
        lines = _lines([*map(Line, answered.beneath)])
        working = lines + _column_sums(answered) + tag("p", typeset("；".join(answered.notes)), "notes")
        return tag("div", content + tag("div", "" if entry.is_quick else working, "working"))

    count = row_length(drills, _LINE_WIDTHS[not drills[0].answered])
    rows = f'<div class="drills" style="--count: {count}">{"".join(map(cell, drills))}</div>'
    remarks = "".join(_remarks(entry, is_named=True) for entry in drills)
    return tag("article", _labelled(label, rows + remarks), "item row") + "\n"


def _entry(entry: PrintedItem) -> str:
    choices = "".join(tag("span", typeset(choice)) for choice in entry.choices)
    content = pictured(
        _question(entry.question, entry.fractions) + tag("p", choices, "choices"), entry.figures
    )
    if entry.answered:
        content += _answer(entry, entry.answered) + _remarks(entry)
    else:
        for asked, room in entry.guides or [Guide("", entry.room)]:
            content += tag("p", typeset(asked, entry.fractions), "guide") + _room(room)
        content += tag("p", "答：" if entry.is_word_problem else "", "reply")
    return tag("article", _labelled(entry.label, content), "item") + "\n"


def _room(lines: int) -> str:
    return f'<div class="room" style="--lines: {lines}"></div>'


def _labelled(label: str, content: str) -> str:
    return f'<span class="label">{escape(shown_label(label))}</span>' + tag("div", content, "content")


def _answer(entry: PrintedItem, answered: AnswerLines) -> str:
    working = _figure(answered.diagram) if answered.diagram else ""
    if entry.is_quick:
        working += tag("p", "" if entry.is_drill else typeset(answered.outline), "outline")
    else:
        columns = _lines(answered.captioned_steps) + _lines([*map(Line, answered.combined)], "chain")
        working += tag("p", typeset("；".join(answered.notes)), "notes") + tag("div", columns, "columns")
    working += _column_sums(answered) + tag("p", typeset(answered.conclusion), "conclusion")
    return tag("div", working, "working")


def _remarks(entry: PrintedItem, is_named: bool = False) -> str:
    warning, *others = map(escape, remarks_on(entry, is_named))
    return tag("p", warning, "warning") + "".join(tag("p", remark, "legend") for remark in others)


def _column_sums(answered: AnswerLines) -> str:
    return tag("div", "".join(_figure(draw_column_sum(each, _SIZE)) for each in answered.columns), "sums")


def _figure(drawing: Drawing) -> str:
    return svg(drawing, f'width="{drawing.width:.1f}pt"')


def _question(text: str, fractions: Container[str]) -> str:
    return question(text, lambda words: typeset(words, fractions))


def _lines(lines: Sequence[Line], kind: str = "") -> str:
    return tag("div", "".join(aligned(lines)), kind)
