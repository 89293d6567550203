"""A decode's probabilities as HTML, which follows the theme and wraps on a phone."""

from collections.abc import Sequence
from typing import Literal

from solver.core.expression import DIVISIONS, FOUR_OPERATORS
from solver.core.printer import SCHOOL_SIGNS
from solver.models.trace import STATEMENTS, StepOperator
from solver.ui.decode_view import DecodeView
from solver.ui.language import t
from solver.ui.markup import Html, percent, tag

Side = Literal["front", "back"]
_SPELT = {"^": "power", "<=": "at_most", "<": "less"}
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


def name_operator(operator: StepOperator) -> str:
    """Its sign, with its name where the sign isn't one of a school's."""
    sign = SCHOOL_SIGNS[operator]
    return sign if operator in (*FOUR_OPERATORS, "=") else f"{sign} {_operator_name(operator)}"


def _operator_name(operator: StepOperator) -> str:
    return "" if operator in (*FOUR_OPERATORS, "=") else t(f"steps.operator_{_SPELT.get(operator, operator)}")


def operator_bars(view: DecodeView, time: int) -> Html:
    step = view.steps[time]
    rows = [
        tag(
            "tr",
            tag(
                "th", SCHOOL_SIGNS[operator], tag("small", _operator_name(operator), css="quiet"), css="sign"
            ),
            _bar(probability, operator == step.operator),
        )
        for operator, probability in zip(view.trace.operators, step.operator_probabilities, strict=True)
        # Most problems need no statement, and six more rows would crowd out the rest.
        if operator not in STATEMENTS or operator == step.operator or probability >= 0.01
    ]
    heading = tag("tr", tag("th", t("steps.operator"), colspan="2"))
    return tag("table", tag("thead", heading), tag("tbody", rows), css="bars operators")


def pool_bars(view: DecodeView, time: int) -> Html:
    step, size = view.steps[time], view.pool_size(time)
    rows, role = [], ""
    for label, positions in _groups(view, size):
        chip, value = view.chips[positions[0]], view.entries[positions[0]].value
        if step.back_probabilities is None:
            back = tag("td", "–", css="quiet")
        elif step.operator in DIVISIONS and value == 0 and chip.role != "refusal":
            back = tag(
                "td", f"{percent(_sum(step.back_probabilities, positions))} {t('steps.pruned')}", css="quiet"
            )
        else:
            back = _bar(_sum(step.back_probabilities, positions), step.back in positions)
        opens_group, role = chip.role != role, chip.role
        rows.append(
            tag(
                "tr",
                tag("td", t(f"steps.role_{chip.role}") if opens_group else "", css="quiet role"),
                tag("th", label),
                _bar(_sum(step.front_probabilities, positions), step.front in positions),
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
    rows, columns = [], _groups(view, len(view.chips))
    for time, step in enumerate(view.steps):
        chosen, odds = (
            (step.front, step.front_probabilities)
            if side == "front"
            else (step.back, step.back_probabilities)
        )
        cells = [
            _cell(_sum(odds, positions), chosen in positions)
            if odds and positions[0] < len(odds)
            else tag("td", css="absent")
            for _, positions in columns
        ]
        pointer = "▶ " if time == current else ""
        rows.append(tag("tr", tag("th", f"{pointer}{time + 1}　{SCHOOL_SIGNS[step.operator]}"), cells))
    heading = tag("tr", tag("th", t(f"steps.{side}")), (tag("th", label) for label, _ in columns))
    return tag("div", tag("table", tag("thead", heading), tag("tbody", rows), css="overview"), css="scrolls")


def _groups(view: DecodeView, size: int) -> list[tuple[Html, list[int]]]:
    """The first `size` pool entries, each under its label, but for the idle constants, which share one."""
    idle = view.idle_constants
    groups = [(view.chips[position].html(), [position]) for position in range(size) if position not in idle]
    if idle:
        listed = " ".join(view.chips[position].label for position in idle)
        label = tag("small", t("steps.other_constants", count=len(idle)), css="quiet", title=listed)
        before_letters = sum(chip.role in ("text", "constant") for chip in view.chips)
        groups.insert(before_letters - len(idle), (label, idle))
    return groups


def _sum(probabilities: Sequence[float], positions: Sequence[int]) -> float:
    return sum(probabilities[position] for position in positions)


def _cell(probability: float, is_chosen: bool) -> Html:
    return tag(
        "td",
        f"{_CHOSEN} " * is_chosen + percent(probability),
        css="chosen" if is_chosen else "quiet" if probability < 0.01 else "",
        style=f"--weight:{probability:.3f}",
    )


def _bar(probability: float, is_chosen: bool) -> Html:
    figure = tag("span", f"{_CHOSEN} " * is_chosen + percent(probability))
    bar = tag("div", figure, css="bar chosen" if is_chosen else "bar", style=f"--weight:{probability:.3f}")
    return tag("td", bar)
