"""The one test of whether two answers are the same: True, False, or None where only a person can tell."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from solver.core.answers import Answer, AnswerKind
from solver.core.numbers import decimal_places, round_half_up
from solver.core.paper import Item
from solver.core.patterns import regex
from solver.language.answers.reading import (
    HEDGE,
    LONGEST_ANSWER,
    TRIAL_VALUES,
    chosen_places,
    cut_sentence,
    final_part,
    in_like_multiples,
    read_answers,
    read_option,
)
from solver.language.calculations import (
    LETTER,
    REMAINDER_SIGN,
    false_steps,
    has_false_sum,
    result_of,
    split_steps,
    value_of,
)
from solver.language.lexicon import BLANK, HOW_MANY
from solver.language.quantities.numerals import numeral_value
from solver.language.script import fold, has_chinese
from solver.language.units import COUNT, convertible_pair, find_unit

_DOUBT = regex(r"[?吧吗]$|可能是|也许|左右|没有[0-9]|不[一确]定|不能确定|不知道")
_BARE_SCALES = {"%": 100, "折": 10, "成": 10}


def compare(answers: Sequence[Answer], written: str, item: Item) -> bool | None:
    """Whether `written` gives these answers and no others, in any form, and after no false step."""
    if not answers or len(written) > LONGEST_ANSWER:
        return None
    if answers[0].choice and (quoted := _quoted_options(written, item)):
        return quoted == {each.choice for each in answers}
    working, sentence = cut_sentence(written)
    steps, final, like = split_steps(working), final_part(written), answers[0].kind
    if any(false_steps(steps)):
        return False
    places, rest = chosen_places(final, item)
    if like == "number" and HEDGE.search(fold(final)) and not places:
        return False
    verdict = same_answers(answers, read_answers(final, item, like), item)
    if rest and verdict:
        return _says_its_option(item, places[0], rest, like)
    numbers = map(str, range(1, len(item.choices) + 1))
    if answers[0].choice and not places and (place := fold(final).strip("() ")) in numbers:
        return _by_place(answers, int(place), verdict, item)
    if verdict and (has_false_sum(written) or (sentence and not _leads_to(steps, answers, item))):
        return None
    return None if verdict and _DOUBT.search(fold(final)) and like != "text" else verdict


def _quoted_options(written: str, item: Item) -> set[int]:
    """Those, from 1, that are given word for word as a form exports them: `B.3x＋5＝38；D.…`."""
    found = set()
    for part in _bare(written).split(";"):
        places = [
            place
            for place, option in enumerate(item.choices, 1)
            for letter, words in [(_bare(option.letter), _bare(option.text))]
            if part in (f"{letter}.{words}", f"{letter}({words})") or (part == words and len(part) > 1)
        ]
        if len(places) != 1:
            return set()
        found.add(places[0])
    return found


def _says_its_option(item: Item, place: int, words: str, like: AnswerKind) -> bool | None:
    """`B（8条）` is no answer where B is 7条, and nor is `B或C`."""
    option, bare = item.choices[place].text, item.model_copy(update={"choices": ()})
    if _bare(words).strip(".。") == _bare(option).strip(".。"):
        return True
    if words.startswith(("或", "还是")):
        return False
    return same_answers(read_answers(option, bare, like), read_answers(words, bare, like), item)


def _by_place(answers: Sequence[Answer], place: int, as_value: bool | None, item: Item) -> bool | None:
    """A bare 2 may be an option's value, or the ② that no keyboard has."""
    as_place, is_lettered = [each.choice for each in answers] == [place], item.choices[0].letter.isalpha()
    if any(read_option(item, each).number == place for each in range(len(item.choices))):
        return as_value if is_lettered or as_value == as_place else None
    return as_value or (None if as_place and is_lettered else as_place)


def _leads_to(steps: Sequence[str], answers: Sequence[Answer], item: Item) -> bool:
    """Whether the working, if it has results, reaches the answer, or what rounds to it."""
    results = [
        each for step in steps for each in read_answers(result_of(step), item) if each.number is not None
    ]
    if not results or (wanted := answers[0].number) is None:
        return True
    reach = Fraction(1, 10 ** (decimal_places(wanted) or 0))
    has_remainder = any(REMAINDER_SIGN.search(fold(step)) for step in steps)
    return any(
        same_answer(answers[0], each, item) is not False
        or (each.number is not None and each.number.denominator > 1 and abs(each.number - wanted) < reach)
        or (each.number in (wanted, wanted - 1 if has_remainder else None))
        for each in results
    )


def same_answers(ours: Sequence[Answer], theirs: Sequence[Answer], item: Item) -> bool | None:
    if ours and theirs and ours[0].choice and theirs[0].choice:
        return {each.choice for each in ours} == {each.choice for each in theirs}
    if len(ours) < len(theirs):
        ours = [part for each in ours for part in _listed(each, item)]
    if len(ours) != len(theirs):
        ours, theirs = _joined(ours, item), _joined(theirs, item)
    if len(ours) != len(theirs):
        return None if not theirs or any(each.kind == "text" for each in theirs) else False
    return _all(same_answer(one, other, item) for one, other in zip(ours, theirs, strict=True))


def same_answer(ours: Answer, theirs: Answer, item: Item) -> bool | None:
    kinds = {ours.kind, theirs.kind}
    if ours.kind == theirs.kind != "number" and _bare(ours.plain) == _bare(theirs.plain):
        return _same_unit(ours.unit, theirs.unit, item)
    if kinds == {"time", "ratio"}:
        return ours.plain == theirs.plain
    if "text" in kinds:
        return _same_words(ours, theirs, item)
    if kinds == {"truth", "expression"}:
        return None
    if "expression" in kinds:
        return _same_expression(ours, theirs)
    if kinds == {"ratio"}:
        # 8:6 is 4:3, but a sheet nearly always wants the simplest.
        return None if _terms(ours) == _terms(theirs) else False
    first, second = _as_number(ours), _as_number(theirs)
    if first and second and ours.kind == "time" and theirs.kind == "number" and not theirs.unit:
        # 135 may stand for 2时15分, but only if that is no time of day.
        return _all([_same_number(first, second, item), None])
    if first and second:
        return _same_number(first, second, item)
    return False if len(kinds) == 1 else None


def _all(verdicts: Iterable[bool | None]) -> bool | None:
    found = set(verdicts)
    return False if False in found else None if None in found else True


def _listed(answer: Answer, item: Item) -> Sequence[Answer]:
    """One blank may hold a list: 1、2、3、6."""
    is_list = answer.kind == "text" and re.fullmatch("[0-9./]+(?:、[0-9./]+)+", answer.plain)
    return read_answers(answer.plain, item) if is_list else [answer]


def _joined(answers: Sequence[Answer], item: Item) -> Sequence[Answer]:
    """2元 and 5角 as the one amount that they make. Words beside numbers are left out."""
    numbers = [each for each in answers if each.number is not None]
    if len(numbers) == 2 == len(answers):
        larger, smaller = numbers
        pair = convertible_pair(larger.unit, smaller.unit, item.text) if larger.unit else None
        if pair and pair[0].size > pair[1].size:
            whole = Fraction(larger.value) * pair[0].size / pair[1].size
            return [Answer(value=whole + Fraction(smaller.value), unit=smaller.unit)]
    return answers


def _bare(text: str) -> str:
    return "".join(fold(text).split())


def _terms(ratio: Answer) -> list[Fraction | None]:
    """Each as a multiple of the last."""
    terms = [value_of(term) for term in ratio.plain.split(":")]
    return [term / terms[-1] if term is not None and terms[-1] else None for term in terms]


def _as_number(answer: Answer) -> Answer | None:
    if answer.kind == "time":
        hours, minutes = map(int, answer.plain.split(":"))
        return Answer(value=Fraction(60 * hours + minutes), unit="分钟")
    if answer.kind == "ratio" and len(terms := _terms(answer)) == 2 and terms[0] is not None:
        return Answer(value=terms[0])
    return answer if answer.kind == "number" else None


def _same_number(ours: Answer, theirs: Answer, item: Item) -> bool | None:
    theirs = in_like_multiples(ours, theirs)
    first, second = Fraction(ours.value), Fraction(theirs.value)
    if ours.unit and theirs.unit and (pair := convertible_pair(theirs.unit, ours.unit, item.text)):
        return _same_value(first, second * pair[0].size / pair[1].size)
    scales = [1]
    # A blank before % or 折 is filled with the bare number.
    if re.fullmatch(r"[0-9.]+|[^%折成分/]+", fold(theirs.written) or "%"):
        text = fold(item.text)
        scales += [100] * bool(re.search(f"百分之(?:{HOW_MANY}|{BLANK})", text))
        scales += [_BARE_SCALES[sign] for sign in re.findall(f"(?:{HOW_MANY}|{BLANK}) ?([%折成])", text)]
        scales += [100] * ("折" in text and 10 in scales)
    verdicts = {_same_value(first, second / scale) for scale in scales}
    value = True if True in verdicts else None if None in verdicts else False
    return _all([value, _same_unit(ours.unit, theirs.unit, item)])


def _same_value(ours: Fraction, theirs: Fraction) -> bool | None:
    """A decimal that never ends may have been rounded, which only some teachers allow."""
    places = decimal_places(theirs)
    if decimal_places(ours) is None and places is not None and places >= 2:
        return None if round_half_up(ours, places) == theirs else False
    return ours == theirs


def _same_unit(ours: str, theirs: str, item: Item) -> bool | None:
    """A missing unit passes. 个 may do for 只, but not for 元."""
    if not ours or not theirs or _bare(ours) == _bare(theirs):
        return True
    if pair := convertible_pair(ours, theirs, item.text):
        return pair[0].size == pair[1].size
    units = [find_unit(ours, item.text), find_unit(theirs, item.text)]
    return None if all(unit is None or unit.dimension == COUNT for unit in units) else False


def _same_expression(ours: Answer, theirs: Answer) -> bool | None:
    """The same function of their letters. A sum that was never worked out is no number."""
    letters = sorted(set(LETTER.findall(fold(ours.plain + " " + theirs.plain))))
    for trial in TRIAL_VALUES:
        values = {letter: trial**place + place for place, letter in enumerate(letters, 1)}
        first, second = (value_of(fold(each.plain), values) for each in (ours, theirs))
        if first is None or first != second:
            return False
    return True if letters and ours.kind == theirs.kind else None


def _same_words(ours: Answer, theirs: Answer, item: Item) -> bool | None:
    first, second = (_bare(each.printed) for each in (ours, theirs))
    if first == second:
        return True
    if find_unit(first) and find_unit(second):
        return _same_unit(first, second, item)
    if (value := numeral_value(first)) is not None and (other := numeral_value(second)) is not None:
        return value == other
    is_short = max(len(first), len(second)) <= 4 and has_chinese(first) == has_chinese(second)
    return (
        False
        if ours.kind == theirs.kind and is_short and first not in second and second not in first
        else None
    )
