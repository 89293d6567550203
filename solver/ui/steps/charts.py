"""A decode's probabilities as HTML, which follows the theme and wraps on a phone."""

from collections.abc import Sequence
from typing import Literal

from solver.arithmetic.printer import SCHOOL_SIGNS
from solver.model.trace import OPERATORS
from solver.ui.decode_view import DecodeView
from solver.ui.language import t
from solver.ui.markup import Html, percent, tag

Side = Literal["front", "back"]
_CHOSEN = "✓"


def weights_by_span(view: DecodeView, attention: Sequence[float]) -> dict[tuple[int, int], float]:
    """Attention on the original characters, which several tokens may share (公分 is read as 厘米)."""
    weights: dict[tuple[int, int], float] = {}
    for token, weight in zip(view.trace.tokens, attention, strict=True):
        weights[token.start, token.end] = weights.get((token.start, token.end), 0.0) + weight
    return weights


def attention_text(view: DecodeView, attention: Sequence[float]) -> Html:
    """The problem, with a shade behind each character and a bar under it, both relative to the strongest."""
    problem = view.trace.problem
    chips = {
        problem.quantities[entry.quantity].start: chip
        for entry, chip in zip(view.trace.pool, view.chips, strict=False)
        if entry.quantity is not None
    }
    weights = weights_by_span(view, attention)
    strongest = max(weights.values()) or 1.0
    cells: list[str] = []
    position = 0
    for (start, end), weight in weights.items():
        written = problem.text[max(start, position) : end]
        if not written:
            continue
        glyph = chips[start].html(written) if start in chips else written
        style = f"--weight:{weight / strongest:.3f}"
        cells += [
            problem.text[position:start],
            tag("span", glyph, css="glyph", style=style, title=percent(weight)),
        ]
        position = end
    return tag("div", cells, problem.text[position:], css="attention")


def operator_bars(view: DecodeView, time: int) -> Html:
    step = view.steps[time]
    rows = [
        tag("tr", tag("th", SCHOOL_SIGNS[operator], css="sign"), _bar(probability, operator == step.operator))
        for operator, probability in zip(OPERATORS, step.operator_probabilities, strict=True)
    ]
    heading = tag("tr", tag("th", t("steps.operator"), colspan="2"))
    return tag("table", tag("thead", heading), tag("tbody", rows), css="bars operators")


def pool_bars(view: DecodeView, time: int) -> Html:
    step, size = view.steps[time], view.pool_size(time)
    rows = []
    for position, chip in enumerate(view.chips[:size]):
        if step.back_probabilities is None:
            back = tag("td", "–", css="quiet")
        elif step.operator == "/" and view.entries[position].value == 0:
            back = tag("td", f"{percent(step.back_probabilities[position])} {t('steps.pruned')}", css="quiet")
        else:
            back = _bar(step.back_probabilities[position], position == step.back)
        opens_group = position == 0 or chip.role != view.chips[position - 1].role
        rows.append(
            tag(
                "tr",
                tag("td", t(f"steps.role_{chip.role}") if opens_group else "", css="quiet role"),
                tag("th", chip.html()),
                _bar(step.front_probabilities[position], position == step.front),
                back,
                css="group" if opens_group else "",
            )
        )
    if step.back is not None:
        joining = [tag("td", f"★ {t('steps.new')}", css="role"), tag("th", view.chips[size].html())]
        rows.append(tag("tr", joining, tag("td", t("steps.joins"), colspan="2"), css="joining"))
    heading = [
        tag("th", t("steps.pool"), colspan="2"),
        tag("th", t("steps.front")),
        tag("th", t("steps.back")),
    ]
    return tag("table", tag("thead", tag("tr", heading)), tag("tbody", rows), css="bars pool")


def overview(view: DecodeView, side: Side, current: int) -> Html:
    """Steps by pool entries. A cell is empty where that entry doesn't exist yet."""
    rows = []
    for time, step in enumerate(view.steps):
        chosen, odds = (
            (step.front, step.front_probabilities)
            if side == "front"
            else (step.back, step.back_probabilities)
        )
        cells = [
            tag(
                "td",
                f"{_CHOSEN} " * (position == chosen) + percent(probability),
                css="chosen" if position == chosen else "quiet" if probability < 0.01 else "",
                style=f"--weight:{probability:.3f}",
            )
            for position, probability in enumerate(odds or ())
        ]
        cells += [tag("td", css="absent")] * (len(view.chips) - len(cells))
        pointer = "▶ " if time == current else ""
        rows.append(tag("tr", tag("th", f"{pointer}{time + 1}　{SCHOOL_SIGNS[step.operator]}"), cells))
    heading = tag("tr", tag("th", t(f"steps.{side}")), (tag("th", chip.html()) for chip in view.chips))
    return tag("div", tag("table", tag("thead", heading), tag("tbody", rows), css="overview"), css="scrolls")


def _bar(probability: float, is_chosen: bool) -> Html:
    figure = tag("span", f"{_CHOSEN} " * is_chosen + percent(probability))
    bar = tag("div", figure, css="bar chosen" if is_chosen else "bar", style=f"--weight:{probability:.3f}")
    return tag("td", bar)
