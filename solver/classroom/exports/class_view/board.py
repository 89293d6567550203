"""What a teacher would put on the board: the bar model, the column sums and the working.

Column sums come before the lines of the working, which would give their results away.
"""

from functools import reduce
from html import escape

from solver.classroom.exports.answer_lines import AnswerLines, Line
from solver.classroom.exports.bar_diagrams import bar_layers
from solver.classroom.exports.class_view.stages import Steps, column_layers
from solver.classroom.exports.drawing import Drawing, svg
from solver.classroom.exports.typesetting import width
from solver.classroom.exports.web_pieces import aligned, tag, typeset
from solver.core.messages import Language, translate
from solver.core.solution import Solution
from solver.language.folding import fold
from solver.language.script import has_chinese
from solver.solving.methods.bar_models import bar_model

_POINTS_TO_AN_EM = 11
_LONGEST_BAR = 160
"""Shorter than on paper, which leaves room for larger labels."""
_WIDEST_LINE = 20


def story_board(solution: Solution, answered: AnswerLines, steps: Steps, language: Language) -> str:
    model = bar_model(solution)
    bars = _layered(bar_layers(model, _LONGEST_BAR), steps, "bars") if model else ""
    working = _notes(answered, steps)
    columns = _columns(answered, steps)
    if not answered.steps:
        working += _lines([*map(Line, answered.combined)], steps, "chain")
    else:
        working += _lines(answered.captioned_steps, steps)
        if combined := _in_one_line(answered.combined):
            name = tag("small", escape(translate("exports.combined", language)))
            working += steps.next(tag("p", name + typeset(combined), "again"))
    return tag("div", bars + columns + tag("div", working), "board")


def sum_board(asked: str, answered: AnswerLines, is_quick: bool, steps: Steps) -> str:
    written = answered.beneath[: -1 if answered.conclusion else None]
    if is_quick:
        written = tuple(line for line in answered.steps if not _restates(line, asked))
    notes, columns = _notes(answered, steps), _columns(answered, steps)
    working = notes + _lines([*map(Line, written)], steps)
    return tag("div", columns + tag("div", working), "board")


def chain_board(asked: str, answered: AnswerLines, steps: Steps) -> str:
    """A long sum or an equation is the first line of its own working, with the equals signs in a column."""
    notes = _notes(answered, steps)
    lines = [Line(asked), *map(Line, answered.beneath[: -1 if answered.conclusion else None])]
    first, *rest = _set(lines)
    kind = "lines chain" if lines[1].text[0] in "＝≈" else "lines"
    return tag("div", tag("div", first + "".join(map(steps.next, rest)), kind) + notes, "board headed")


def _in_one_line(chain: tuple[str, ...]) -> str:
    """Its parts have just been worked, so the one equation goes straight to its result."""
    signs = {line[:1] for line in chain[1:]}
    if not signs or not signs <= {"＝", "≈"}:
        return "\u3000".join(chain)
    return chain[0] + ("≈" if "≈" in signs else "＝") + chain[-1][1:]


def _notes(answered: AnswerLines, steps: Steps) -> str:
    return steps.next(tag("p", typeset("；".join(answered.notes)), "notes"))


def _lines(lines: list[Line], steps: Steps, kind: str = "") -> str:
    return tag("div", "".join(map(steps.next, _set(lines))), f"lines {kind}".strip())


def _set(lines: list[Line]) -> list[str]:
    """Only a long line of words may wrap."""
    return [
        tag("div", markup, "prose") if has_chinese(text) and width(text) > _WIDEST_LINE else markup
        for markup, (text, _) in zip(aligned(lines), lines, strict=True)
    ]


def _restates(line: str, asked: str) -> bool:
    start, is_equated, _ = "".join(fold(asked).split()).partition("=")
    return bool(is_equated) and "".join(fold(line).split()).startswith(f"{start}=")


def _columns(answered: AnswerLines, steps: Steps) -> str:
    return "".join(_layered(column_layers(each, _POINTS_TO_AN_EM), steps) for each in answered.columns)


def _layered(layers: list[Drawing], steps: Steps, kind: str = "columns") -> str:
    whole = reduce(Drawing.over, layers)
    drawn = "".join(steps.next(svg(each._replace(width=whole.width, height=whole.height))) for each in layers)
    return f'<figure class="{kind}" style="width: {whole.width / _POINTS_TO_AN_EM:.2f}em">{drawn}</figure>'
