"""The diagrams that schools teach, each tried against the program."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import accumulate, pairwise

from solver.core.expression import FOUR_OPERATORS, Expression, Number, Operation, leaves, operations
from solver.core.printer import write_school
from solver.core.problem import SHARE_KINDS, Problem, Quantity
from solver.core.program import Program
from solver.core.solution import Solution
from solver.language.lexicon import INTERROGATIVE
from solver.language.script import fold
from solver.solving.methods.bar_models.bars import Bar, BarModel, Brace
from solver.solving.methods.bar_models.fitting import Amounts, Fit, Shape, fit
from solver.solving.methods.bar_models.wording import wording_before

_NOUGHT = Fraction(0)
_MOST_TICKS, _MOST_PARTS = 12, 5
_SHORTEST = Fraction(1, 40)
"""Of the longest bar. A shorter stretch can't be seen."""


def bar_model(solution: Solution) -> BarModel | None:
    """None where no diagram shows just what the program does with the problem's numbers."""
    problem, program = solution.problem, solution.program
    if not (problem and program and program.outputs):
        return None
    story = _Story(problem, program, solution.unit)
    trees = [*program.outputs, *(side for each in program.equations for side in (each.front, each.back))]
    is_plain = all(step.operator in FOUR_OPERATORS for tree in trees for step in operations(tree))
    is_exact = [tree.value for tree in program.outputs] == [answer.number for answer in solution.answers]
    is_as_written = all(
        quantity.working_value == quantity.value and quantity.kind not in ("compound", "incidental")
        for quantity in story.used.values()
    )
    if not (is_plain and is_exact and is_as_written):
        return None
    models = (shape(story) for shape in (_compared, _shared_out, _two_amounts, _parts_of_a_whole))
    return next((model for model in models if model and _is_legible(model)), None)


class _Story:
    def __init__(self, problem: Problem, program: Program, unit: str) -> None:
        self.text, self.program, self.asked = problem.text, program, f"?{unit}"
        places = sorted({leaf.quantity for leaf in program.leaves if leaf.quantity is not None})
        self.used = {place: problem.quantities[place] for place in places}
        self.said = {place: wording_before(self.text, each.start) for place, each in self.used.items()}
        self.ratios = [place for place, quantity in self.used.items() if _is_ratio(quantity)]

    def quoted(self, place: int) -> str:
        quantity = self.used[place]
        return self.text[quantity.start : quantity.end] + quantity.unit

    def fit(self, shape: Shape, relations: list[int]) -> Fit | None:
        return fit(self.program, shape, {place: self.used[place].value for place in relations})

    def labels(self, found: Fit) -> dict[str, str]:
        letters = {name: letter + self.asked[1:] for name, letter in found.unknowns.items()}
        return dict.fromkeys(found.asked, self.asked) | letters | {found.given: self.quoted(found.quantity)}


def _is_ratio(quantity: Quantity) -> bool:
    """`3/4米` is an amount."""
    return quantity.unit == "倍" or (quantity.kind in SHARE_KINDS and not quantity.unit)


def _is_legible(model: BarModel) -> bool:
    lengths = [bar.length for bar in model.bars]
    stretches = [brace.end - brace.start for bar in model.bars for brace in bar.braces]
    return min(lengths) > 0 and min(lengths + stretches) >= _SHORTEST * max(lengths)


def _one_part(ratio: Quantity) -> Fraction:
    """3/4 is drawn in quarters, and a multiple or a percentage in wholes."""
    return Fraction(1, ratio.value.denominator if ratio.kind in ("fraction", "half") else 1)


def _equal_parts(part: Fraction, length: Fraction) -> list[Fraction]:
    count = int(length / part) if part > 0 else 0
    return [part * place for place in range(1, count + 1)] if count <= _MOST_TICKS else []


def _compared(story: _Story) -> BarModel | None:
    """Two bars. One is a multiple or a share of the other, or differs from it by an amount, or both."""
    gaps = [place for place, said in story.said.items() if said.sign and place not in story.ratios]
    if story.ratios:  # A difference in a sentence of its own is a given amount: 鸡比鸭多30只，是鸭的4倍.
        gaps = [place for place in gaps if story.said[place].start == story.said[story.ratios[0]].start]
    if len(story.ratios) > 1 or len(gaps) > 1 or not (relations := story.ratios + gaps):
        return None
    said = story.said[relations[0]]
    if not said.verb or (said.verb != "比" and (said.verb == "占" or re.search("全|总", fold(said.base)))):
        return None
    if gaps and story.ratios and said.sign:
        return None

    def scaled(base: Fraction, values: Mapping[int, Fraction]) -> Fraction:
        ratio = values[story.ratios[0]] if story.ratios else None
        return base if ratio is None else base * (1 + said.sign * ratio if said.sign else ratio)

    def shape(base: Fraction, values: Mapping[int, Fraction]) -> Amounts:
        other = scaled(base, values) + sum(story.said[place].sign * values[place] for place in gaps)
        return {
            "base": base,
            "other": other,
            "both": base + other,
            "more": other - base,
            "less": base - other,
        }

    if not (found := story.fit(shape, relations)):
        return None
    labels, base, other = story.labels(found), found.amounts["base"], found.amounts["other"]
    reach = scaled(base, {place: story.used[place].value for place in story.ratios})
    braces = [
        Brace(min(reach, other), max(reach, other), story.said[gap].word + story.quoted(gap), True)
        for gap in gaps
    ]
    ticks = [base, reach] if other > base or said.sign or "less" in labels else [reach]
    part = base * _one_part(story.used[story.ratios[0]]) if story.ratios else base
    if story.ratios:
        start, end = sorted((base if said.sign else _NOUGHT, reach))
        braces.append(Brace(start, end, said.word + story.quoted(story.ratios[0]), True))
        ticks += _equal_parts(part, reach) if _equal_parts(part, base) else []
    stretches = {"other": (_NOUGHT, other), "more": (base, other), "less": (other, base)}
    braces += [Brace(*stretches[name], label) for name, label in labels.items() if name in stretches]
    own = [Brace(_NOUGHT, base, labels["base"], True)] if "base" in labels else []
    bars = Bar(base, own, _equal_parts(part, base), said.base), Bar(other, braces, ticks, said.subject)
    return BarModel(bars, labels.get("both", ""))


def _shared_out(story: _Story) -> BarModel | None:
    """One bar, cut into fractions or percentages of it and what is left."""
    shares = [story.used[place].value for place in story.ratios]
    if (
        not 0 < len(shares) < _MOST_PARTS
        or sum(shares) >= 1
        or any(said.sign for said in story.said.values())
    ):
        return None

    def stretches(whole: Fraction, values: Mapping[int, Fraction]) -> dict[str, tuple[Fraction, Fraction]]:
        cuts = [_NOUGHT, *accumulate(whole * values[place] for place in story.ratios)]
        parts = dict(zip(map(str, story.ratios), pairwise(cuts), strict=True))
        return {"whole": (_NOUGHT, whole), **parts, "used": (_NOUGHT, cuts[-1]), "left": (cuts[-1], whole)}

    def shape(whole: Fraction, values: Mapping[int, Fraction]) -> Amounts:
        return {name: end - start for name, (start, end) in stretches(whole, values).items()}

    if not (found := story.fit(shape, story.ratios)):
        return None
    whole = found.amounts["whole"]
    places = stretches(whole, dict(zip(story.ratios, shares, strict=True)))
    braces = [Brace(*places[str(place)], story.quoted(place), True) for place in story.ratios]
    ticks = [brace.end for brace in braces]
    if len(shares) == 1:
        ticks += _equal_parts(whole * _one_part(story.used[story.ratios[0]]), whole)
    braces += [Brace(*places[name], label) for name, label in story.labels(found).items()]
    return BarModel([Bar(whole, braces, ticks)])


def _two_amounts(story: _Story) -> BarModel | None:
    """Both are given, and their difference, or how many times the one is of the other, is asked."""
    step, folded = story.program.outputs[0], fold(story.text)
    asks = list(re.finditer(f"(?:百分之)?(?:{INTERROGATIVE})", folded))
    if len(story.program.outputs) > 1 or story.ratios or len(asks) != 1 or not isinstance(step, Operation):
        return None
    places = [each.quantity if isinstance(each, Number) else None for each in (step.front, step.back)]
    if places[0] is None or places[1] is None or story.used[places[0]].unit != story.used[places[1]].unit:
        return None
    said, front, back = wording_before(story.text, asks[0].start()), step.front.value, step.back.value
    rate = re.match("几倍|多少倍|几分之几|百分之几", folded[asks[0].start() :])
    if step.operator == "-" and not rate and (said.sign or "相差" in folded):
        asked, ticks = Brace(back, front, said.word * (said.sign > 0) + story.asked, True), [back]
        said = said._replace(subject=said.base, base=said.subject) if said.sign < 0 else said
    elif step.operator == "/" and rate and not said.sign:
        words = story.text[asks[0].start() :][: rate.end()]
        asked, ticks = Brace(_NOUGHT, front, f"{words}?", True), _equal_parts(back, front)
    else:
        return None
    upper = Bar(back, [Brace(_NOUGHT, back, story.quoted(places[1]), True)], name=said.base)
    return BarModel(
        [upper, Bar(front, [asked, Brace(_NOUGHT, front, story.quoted(places[0]))], ticks, said.subject)]
    )


def _parts_of_a_whole(story: _Story) -> BarModel | None:
    """One bar, for a program that only adds parts or takes them from their whole."""
    (output, *others), equations = story.program.outputs, story.program.equations
    if others or len(equations) > 1 or story.ratios or re.search("比|相差|倍", fold(story.text)):
        return None
    if equations and not isinstance(output, Number):
        return None
    wanted = Number(output.value, "?", is_unknown=True)
    front, back = (equations[0].front, equations[0].back) if equations else (output, wanted)
    terms = [*_terms(front, 1), *_terms(back, -1)]
    wholes, parts = sorted(([term for sign, term in terms if sign == side] for side in (1, -1)), key=len)

    def label(term: Expression) -> str | None:
        numbers = leaves(term)
        if isinstance(term, Number) and term.quantity is not None:
            return story.quoted(term.quantity)
        if not all(number.is_unknown or number.quantity is not None for number in numbers):
            return None
        if isinstance(term, Number):
            return term.written + story.asked[1:]
        return write_school(term) if term.operator == "*" and len(numbers) == 2 else None

    labels = list(filter(None, map(label, wholes + parts)))
    units = {
        story.used[term.quantity].unit
        for _, term in terms
        if isinstance(term, Number) and term.quantity is not None
    }
    if (
        len(units - {""}) > 1
        or len(wholes) != 1
        or not 1 < len(parts) <= _MOST_PARTS
        or len(labels) < len(terms)
    ):
        return None
    cuts = [_NOUGHT, *accumulate(part.value for part in parts)]
    braces = [Brace(*span, text, True) for span, text in zip(pairwise(cuts), labels[1:], strict=True)]
    return BarModel([Bar(cuts[-1], [*braces, Brace(_NOUGHT, wholes[0].value, labels[0])], cuts)])


def _terms(tree: Expression, sign: int) -> Iterator[tuple[int, Expression]]:
    if isinstance(tree, Operation) and tree.operator in "+-":
        yield from _terms(tree.front, sign)
        yield from _terms(tree.back, sign if tree.operator == "+" else -sign)
    else:
        yield sign, tree
