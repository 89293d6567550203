"""The named parts of an operation, and what a change to one does: 两个数的积是120,一个因数乘3,积是_."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from solver.core.answers import Answer
from solver.core.expression import Number, Operation, Operator
from solver.core.patterns import regex
from solver.language.script import fold
from solver.language.terms import Term, read_term, symbol, symbols, write_term
from solver.solving.rules.rule import Finding, Query, found
from solver.solving.rules.systems import settled, solutions
from solver.solving.rules.unknowns import OPEN, Ask, System, answer

_FRONT, _BACK, _RESULT = range(3)
_FAMILIES: list[tuple[Operator, tuple[str, str, str]]] = [
    ("+", ("一个加数", "另一个加数", "和")),
    ("-", ("被减数", "减数", "差")),
    ("*", ("一个[因乘]数|被乘数", "另一个[因乘]数|乘数", "乘?积")),
    ("/", ("被除数", "除数", "商")),
    ("/", ("分子", "分母", "分数值|(?:这个)?分数的?(?:大小|值)|大小")),
    ("/", ("前项", "后项", "比值")),
    # In a proportion both pairs have the same product.
    ("*", ("一个内项", "另一个内项", "两个[内外]项的积")),
    ("*", ("一个外项", "另一个外项", "两个[内外]项的积")),
]
_NUMBER = r"[0-9]+(?:\.[0-9]+|/[0-9]+)?"
_LEAD_IN = regex(
    "^(?:(?:已知|如果|若|那么|则|其中|这时|现在的?|把|将|它的|它们的|一个分数的|一个比的|比的|得到的|所得的|算出的|结果(?=.[是为]))"
    "|两个?数的|要使|要想|为了使|使)+"
)
_SETTING = regex(
    "在?一[个道](?:[加减乘除]法)?(?:算式|比例)[中里]|两个?数相[加减乘除]|[^,0-9]{1,4}在?(?:计算|做)(?:一道)?[加减乘除]法(?:算式|题)?时"
)
_WRITTEN_OUT = regex(
    r"(?:如果)?[把将在]?(?:算式)?(?P<front>[0-9.]+)(?P<sign>[-+×÷/:])(?P<back>[0-9.]+)(?:中,?|的)"
)
_CHANGES: list[tuple[str, Operator]] = [
    ("乘[以上]?(#)", "*"),
    ("(?:扩大|缩小|变)[到为成](?:它?原来的)?(#)倍?", "*"),
    ("扩大(#)倍", "*"),
    ("缩小(#)倍|除以(#)", "/"),
    ("(?:加上?|增加了?)(#)", "+"),
    ("(?:减去?|减少了?)(#)", "-"),
]
_MODAL = "(?:同时|都|各|也|就|应该?|要|会|将|需要?)*"


@dataclass
class _Story:
    operator: Operator
    names: tuple[str, str, str]
    system: System = field(default_factory=System)
    changed: dict[int, Term] = field(default_factory=dict)
    """Each part after the change."""
    is_open: bool = False
    """The blank is for a change in words, which is the part `asked`."""
    asked: int = _RESULT

    def before(self, part: int) -> Term:
        return Operation(self.operator, symbol("a"), symbol("b")) if part == _RESULT else symbol("ab"[part])

    def after(self, part: int) -> Term:
        if part == _RESULT:
            return Operation(self.operator, self.after(_FRONT), self.after(_BACK))
        return self.changed.get(part, self.before(part))


def solve(query: Query) -> Finding | None:
    if not re.search("[加减因乘除]数|分[子母]|[前后内外]项", query.text):
        return None
    text = re.sub("两个([内外])项互为倒数", r"两个\1项的积是1", query.text)
    for operator, names in _FAMILIES:
        story = _Story(operator, names)
        if re.search(f"{names[_FRONT]}|{names[_BACK]}|两个[加因乘]数", text) and _read(text, story):
            return _name_change(query, story) if story.is_open else _worked(query, story)
    return None


def _read(text: str, story: _Story) -> bool:
    if written := _WRITTEN_OUT.match(text):
        sign = {"×": "*", "÷": "/", ":": "/"}.get(written["sign"], written["sign"])
        sides = read_term(written["front"]), read_term(written["back"])
        if sign != story.operator or sides[0] is None or sides[1] is None:
            return False
        story.system.equations += [(symbol("a"), sides[0]), (symbol("b"), sides[1])]
        text = text[written.end() :]
    clauses = [clause for clause in re.split("[,;。]", text) if not _SETTING.fullmatch(clause)]
    return all(_read_clause(_LEAD_IN.sub("", clause), story) for clause in clauses)


def _read_clause(text: str, story: _Story) -> bool:
    system, (front, back, result) = story.system, story.names
    both = f"(?:{front})[和与、](?:{back})|(?:{back})[和与、](?:{front})|两个{front[2:].partition('|')[0]}"
    subject = re.match(
        f"(?P<true>正确的)?(?:(?P<both>{both})|(?P<back>{back})|(?P<front>{front})|{result})", text
    )
    if not subject or story.is_open:
        return False
    parts = (
        [_FRONT, _BACK]
        if subject["both"]
        else [_BACK if subject["back"] else _FRONT if subject["front"] else _RESULT]
    )
    rest = re.sub(f"^{_MODAL}", "", text[subject.end() :])
    if misread := re.fullmatch(f"({_NUMBER})[错误]?[看写抄]成了?({_NUMBER})", rest):
        system.equations.append((story.before(parts[0]), _number(misread[1])))
        story.changed[parts[0]] = _number(misread[2])
        return parts in ([_FRONT], [_BACK])
    if stated := re.fullmatch(f"(?:是|为|等于|得|变[成为])(?:({_NUMBER})|{OPEN})", rest):
        for part in parts:
            if part != _RESULT and _RESULT in story.changed:
                story.changed[part] = symbol("c")
            term = story.before(part) if subject["true"] else story.after(part)
            system.equations += [(term, _number(stated[1]))] if stated[1] else []
            system.asks += [] if stated[1] else [Ask(term)]
        return True
    if rest == "_" and len(parts) == 1 and not system.asks:
        story.is_open, story.asked = True, parts[0]
        story.changed |= {} if parts == [_RESULT] else {parts[0]: symbol("c")}
        return True
    for part in parts:
        if (changed := _changed(story.before(part), rest, system)) is None or part in story.changed:
            return False
        story.changed[part] = changed
    return True


def _number(written: str) -> Number:
    return Number(Fraction(written), written)


def _changed(term: Term, words: str, system: System) -> Term | None:
    if words in ("不变", "保持不变"):
        return term
    for pattern, operator in _CHANGES:
        if change := re.fullmatch(pattern.replace("#", f"{_NUMBER}|{OPEN}"), words):
            by = change[change.lastindex or 1]
            return Operation(operator, term, _number(by) if by[0].isdecimal() else system.blank("number"))
    return None


def _closed(story: _Story) -> System:
    if _RESULT in story.changed:
        story.system.equations.append((story.after(_RESULT), story.changed[_RESULT]))
    return story.system


def _worked(query: Query, story: _Story) -> Finding | None:
    """A quotient that isn't whole may be meant to leave a remainder."""
    system = _closed(story)
    samples = solutions(system.equations, [story.after(_RESULT), *(ask.term for ask in system.asks)])
    finding = answer(query, system, _lines(story, samples))
    is_whole = finding and all(each.number and each.number.denominator == 1 for each in finding.answers)
    is_inexact_division = story.names[_RESULT] == "商" and not is_whole and not re.search("[./]", query.text)
    return None if is_inexact_division and (query.item.grade or 0) < 5 else finding


def _lines(story: _Story, samples: list[dict[str, Fraction]]) -> list[str]:
    """The operation before the change and after it, where its numbers are known."""
    lines = []
    for state in (story.before, story.after):
        amounts = [amount for part in range(3) if (amount := settled(state(part), samples)) is not None]
        if len(amounts) == 3:
            front, back, result = map(Number, amounts)
            lines.append(f"{write_term(Operation(story.operator, front, back))}＝{write_term(result)}")
    return lines


def _name_change(query: Query, story: _Story) -> Finding | None:
    """积（ ）: by the option that always holds, or in words."""
    system, old, new = _closed(story), story.before(story.asked), story.after(story.asked)
    samples = solutions(system.equations, [old, new])

    def holds(words: str) -> bool:
        term = _changed(old, re.sub(f"^{_MODAL}", "", words), System())
        return (
            term is not None
            and "_1" not in symbols(term)
            and settled(Operation("-", term, new), samples) == 0
        )

    if query.item.choices:
        texts = [fold(option.text).replace(" ", "").rstrip("。.") for option in query.item.choices]
        places = [place for place, text in enumerate(texts) if all(map(holds, text.split("或")))]
        chosen = [
            Answer(kind="text", value=query.item.choices[place].text, choice=place + 1) for place in places
        ]
        return found(chosen, *_lines(story, samples)) if len(chosen) == 1 else None
    scale, gap = (settled(Operation(sign, new, old), samples) for sign in ("/", "-"))
    if gap == 0:
        words = query.say("rules.unchanged")
    elif scale and story.operator in "*/":
        is_division = scale.numerator == 1
        words = query.say(
            "rules.divided" if is_division else "rules.multiplied",
            by=write_term(Number(1 / scale if is_division else scale)),
        )
    elif gap:
        words = query.say(
            "rules.increased" if gap > 0 else "rules.decreased", by=write_term(Number(abs(gap)))
        )
    else:
        return None
    return found([Answer(kind="text", value=words)], *_lines(story, samples))
