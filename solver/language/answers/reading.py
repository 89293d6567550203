"""Answers as people write them: in a word, in a sentence, or at the end of their working."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import takewhile

from solver.core.answers import Answer, AnswerKind
from solver.core.messages import SuanshuError
from solver.core.paper import Item
from solver.core.patterns import regex
from solver.core.problem import Quantity
from solver.language.calculations import LETTER, REMAINDER_SIGN, result_of, split_steps, value_of, with_dots
from solver.language.day_parts import PART_OF_DAY, since_midnight
from solver.language.lexicon import COUNTS_TO_TEN, MULTIPLIERS
from solver.language.quantities.numerals import numeral_value
from solver.language.reader import read_problem
from solver.language.script import fold, has_chinese
from solver.language.units import find_unit

LONGEST_ANSWER = 2_000
_SENTENCE = regex(
    r"答案?\s*:|(?<![^\s,;。])(?:答(?![对错了题出案])|(?:a|ans) ?:(?= ?[0-9./]+ ?[^\x00-\x7f]))"
)
_CHECKING = regex("验算|检验|检查")
_CHOICE = regex(r"\(?(?:选择?)?\s*([a-h①-⑧1-8])(?![a-z0-9])\)?[.、]?\s*(?:\((.+)\)|([^-+×÷*/=].*))?")
_YES = "够|能|可以|会|是|对|正确|合格|来得及"
_TRUE = regex(rf"[√✓✔○◯〇v]|true|{_YES}")
_FALSE = regex(rf"[×✗✘✕╳x]|false|错误?|否|来不及|不(?:{_YES})")
_TICKS = dict.fromkeys([*"oty✅⭕", "yes", "对的", "是的"], "√") | dict.fromkeys(
    [*"fn❌❎", "no", "错的"], "×"
)
"""What else is typed for them, where a truth is wanted."""
_DECIDES = regex("(不|没)?(?:够|能|可以)")
_SIGNS = {">": ">", "<": "<", "=": "=", "大于": ">", "小于": "<", "等于": "="}
_FIGURE = f"[0-9]{{1,2}}|[零{COUNTS_TO_TEN}]{{1,3}}"
_TIME = regex(
    rf"(?P<part>{PART_OF_DAY})?(?P<hour>{_FIGURE})"
    rf"(?::(?P<digits>[0-5][0-9])|[时点](?:(?P<minute>{_FIGURE})分|(?P<half>半)|(?P<sharp>整|钟)?))"
)
_RATIO = regex(r"[0-9./]{1,20}(?: ?[:比] ?[0-9./]{1,20}){1,3}")
_WITH_LETTERS = regex(r"([-+×÷*/^²³().a-z0-9 ]+?)\(?([\u3400-\u9fff]{0,4})\)?")
_UNKNOWN_UNIT = regex(r"(?![的多几左以吧啊呀了])[\u3400-\u9fff]{1,3}")
_LISTED = regex(r"[0-9.]+([^0-9.]{0,4})[和与及][0-9.]+\1$")
_ABOUT = regex("^(?:大?约是?|≈|等于|[¥$])")
HEDGE = regex(
    r"不[是到足等止]|或|[大小多少高低]于|超过|以[上下内]|之间|[~<>≠]"
    r"|[0-9][至到][0-9]|[0-9]多(?![0-9])"
)
TRIAL_VALUES = (Fraction(37, 11), Fraction(101, 7), Fraction(53, 29))


def cut_sentence(written: str) -> tuple[str, str]:
    """The working, and the sentence from its 答 on."""
    found = _SENTENCE.search(fold(written))
    return (written[: found.start()], written[found.start() :].strip()) if found else (written, "")


def without_lead_in(sentence: str) -> str:
    """`答：应找回14元。` without its 答 and its full stop."""
    lead_in = _SENTENCE.match(fold(sentence))
    return sentence[lead_in.end() if lead_in else 0 :].strip().rstrip("。．.！! ")


def read_answers(written: str, item: Item, like: AnswerKind | None = None) -> tuple[Answer, ...]:
    """One for each value in `written`. Where a form has two readings (16:15, 65t), `like` decides."""
    text = with_dots(without_lead_in(written.strip()))
    if places := chosen_places(text, item)[0]:
        return tuple(read_option(item, place, like) for place in places)
    answers = tuple(_read(part, item, like) for part in _parts(text))
    if len(answers) > 1 and all(each.kind == "text" and not _amounts(each.plain) for each in answers):
        return answers if all(len(each.plain) <= 4 for each in answers) else (_as_text(text),)
    return tuple(each for answer in answers for each in _in_sentence(answer, item, like) or [answer])


def final_part(written: str) -> str:
    """What gives the answer: the sentence, or else the working's result, or else all of it."""
    working, sentence = cut_sentence(written)
    return sentence or final_results(split_steps(working)) or working


def in_like_multiples(ours: Answer, theirs: Answer) -> Answer:
    """The 万 of 44万平方米 is read with the number, but a key may have it in the unit."""
    multiple = fold(ours.unit)[:1]
    if multiple not in MULTIPLIERS or theirs.number is None or not fold(theirs.written).endswith(multiple):
        return theirs
    value, unit = theirs.number / MULTIPLIERS[multiple], multiple + theirs.unit if theirs.unit else ""
    return Answer(value=value, unit=unit, written=theirs.written[:-1])


def before_checking(steps: Sequence[str]) -> list[str]:
    """What follows 验算 only leads back to the question's numbers."""
    return list(takewhile(lambda step: not _CHECKING.match(fold(step)), steps))


def final_results(steps: Sequence[str]) -> str:
    """The unknowns' values where the working solves for any, or else its last result or conclusion."""
    steps = before_checking(steps)
    solved = [step for step in steps if re.fullmatch(r"[a-z]\s*=[^-+×÷*=a-z]+", fold(step))]
    last_of_each = {fold(step)[0]: step for step in solved}
    results = [result for step in steps if (result := result_of(step))]
    if results and not re.search("[=≈<>]", fold(steps[-1])) and has_chinese(steps[-1]):
        results.append(steps[-1])
    return "，".join(last_of_each.values() or results[-1:])


def _parts(text: str) -> list[str]:
    pieces = []
    for step in split_steps(text):
        folded, start = fold(step), 0
        # A space parts two answers, but not the two halves of 1 1/2 or the operands of a sum.
        gaps = r"(?<=[0-9√×<>=○])\s+(?=[0-9√×<>=○])(?![0-9]+/)"
        is_a_list = not re.search(r"[0-9a-z]\s*[-+×÷*=]\s*[0-9a-z]", folded)
        for found in re.finditer(
            rf"(?<![剩其多])(?:{REMAINDER_SIGN.pattern}){f'|{gaps}' * is_a_list}", folded
        ):
            if start < found.start():
                pieces.append(step[start : found.start()].strip())
                start = found.end()
        pieces.append(step[start:].strip())
    return list(filter(None, pieces))


def chosen_places(written: str, item: Item) -> tuple[list[int], str]:
    """The options, from 0, that `B`, `(2)`, `选B`, `A、C` or `B（7条）` names, and what it says beside."""
    letters = [fold(option.letter).strip("()") for option in item.choices]
    folded = fold(without_lead_in(written.strip()))
    several = re.findall("[a-h①-⑧]", folded) if re.fullmatch(r"[a-h①-⑧,、和\s]+", folded) else []
    found = _CHOICE.fullmatch(folded)
    chosen = several or ([found[1]] if found else [])
    if (found and found[1].isdecimal() and not folded.startswith("(")) or not set(chosen) <= set(letters):
        return [], ""
    rest = found[2] or found[3] or "" if found and not several else ""
    return [letters.index(letter) for letter in chosen], rest


def read_option(item: Item, place: int, like: AnswerKind | None = None) -> Answer:
    """The answer that the option at `place`, from 0, gives."""
    return _read(item.choices[place].text.strip().rstrip("。"), item, like).model_copy(
        update={"choice": place + 1}
    )


def _read(part: str, item: Item, like: AnswerKind | None) -> Answer:
    """A part that is one value and nothing else, or else text."""
    if named := re.match(r"[a-z]\s*=\s*(?=\S)", fold(part)):
        part = part[named.end() :]
    text = fold(part)
    if re.fullmatch(r"\([0-9, ]+,[0-9, ]+\)", text):
        return _as_text(part)  # a place on a grid
    if re.fullmatch(r"\([^()]+\)", text):
        part, text = part[1:-1].strip(), text[1:-1].strip()
    if text in _SIGNS:
        return Answer(kind="sign", value=_SIGNS[text], written=part)
    tick = _TICKS.get(text.rstrip("\ufe0f"), text.rstrip("\ufe0f")) if like == "truth" else text
    if (_FALSE.fullmatch(tick) or _TRUE.fullmatch(tick)) and not (like == "expression" and text.isascii()):
        return Answer.truth(_TRUE.fullmatch(tick) is not None, part)
    is_ratio = like == "ratio" or (like != "time" and re.search("比(?![赛多少])", fold(item.text)))
    if not (is_ratio and _RATIO.fullmatch(text)) and (time := _read_time(text)):
        return Answer(kind="time", value=time, written=part)
    if _RATIO.fullmatch(text):
        return Answer(kind="ratio", value=text.replace("比", ":").replace(" ", ""), written=part)
    expression = _read_expression(part)
    if expression and (like == "expression" or _has_its_letters(item, expression.plain)):
        return expression
    return _read_number(part) or expression or _as_text(part)


def _as_text(part: str) -> Answer:
    return Answer(kind="text", value=part)


def _read_time(text: str) -> str | None:
    """`4时` alone may be four hours, and 三点五 is a number."""
    found = _TIME.fullmatch(text)
    if not found or not any(found.group("part", "digits", "minute", "half", "sharp")):
        return None
    hour = numeral_value(found["hour"])
    minute = 30 if found["half"] else numeral_value(found["digits"] or found["minute"] or "0")
    if hour is None or minute is None or hour > 24 or minute > 59:
        return None
    hour = since_midnight(hour, found["part"] or "")
    return f"{hour % 24 if minute else hour}:{int(minute):02}"


def _read_expression(part: str) -> Answer | None:
    found = _WITH_LETTERS.fullmatch(fold(part).replace("·", "×"))
    if not found or (found[2] and not find_unit(found[2])):
        return None
    text, unit = found[1].replace(" ", ""), part[found.start(2) : found.end(2)]
    if text.count("(") > text.count(")"):
        text += ")"
    if re.fullmatch(r"\([^()]+\)", text):
        text = text[1:-1]
    is_one = (LETTER.search(text) and not (len(text) > 1 and find_unit(text))) or re.search(
        r"[0-9)][-+×÷*]", text
    )
    if not is_one or value_of(text, dict.fromkeys(LETTER.findall(text), TRIAL_VALUES[0])) is None:
        return None
    return Answer(kind="expression", value=text, unit=unit, written=part if not unit else "")


def _has_its_letters(item: Item, expression: str) -> bool:
    """Whether the t of 65t is the item's own letter, and not tonnes."""
    own = re.findall(r"(?<![0-9a-z])(?<![0-9] )[a-z](?![a-z])", fold(item.text))
    return set(LETTER.findall(expression)) <= set(own)


def _amounts(text: str) -> list[Quantity]:
    with suppress(SuanshuError):  # a number too long to be anyone's answer
        found = read_problem(text).quantities
        return [each for each in found if each.kind != "incidental"] or list(found)
    return []


def _read_number(part: str) -> Answer | None:
    """`14元`, `约14（元）`, `-3`, `八五折`, `1米85厘米`."""
    start = about.end() if (about := _ABOUT.match(fold(part))) else 0
    text = re.sub(r"\s*[(（]([^()（）0-9]+)[)）]$", r"\1", part[start:].strip())
    is_negative = fold(text).startswith(("-", "负"))
    text = text[is_negative:]
    if (value := numeral_value(fold(text))) is not None and fold(text) not in "万亿":
        return Answer(value=-value if is_negative else value, written=part[start:])
    if re.fullmatch("[0-9]+/[0-9]+", fold(text)) and (value := value_of(fold(text))) is not None:
        return Answer(value=-value if is_negative else value, written=part[start:])
    amounts = _amounts(text)
    if len(amounts) != 1 or amounts[0].start:
        return None
    amount, rest = amounts[0], text[amounts[0].end :].strip()
    # A word that follows the figures is meant as their unit, whether or not we know it.
    is_a_unit = amount.kind == "digits" and not amount.unit and _UNKNOWN_UNIT.fullmatch(fold(rest))
    if rest not in ("", amount.unit) and not is_a_unit:
        return None
    written = "-" * is_negative + text[: amount.end].removesuffix(amount.unit)
    return Answer(
        value=-amount.value if is_negative else amount.value, unit=amount.unit or rest, written=written
    )


def _in_sentence(answer: Answer, item: Item, like: AnswerKind | None) -> list[Answer]:
    """The 135元 of 3个篮球要135元, where the item states the 3个, and the 不够 of 带的钱不够."""
    text = fold(answer.plain)
    if answer.kind != "text" or like == "text" or HEDGE.search(text) or not has_chinese(text):
        return []
    if re.search("够不够|能不能|能否|吗", fold(item.text)) and (verdict := _DECIDES.search(text)):
        return [Answer.truth(not verdict[1], answer.plain[verdict.start() : verdict.end()])]
    if (clock := _TIME.search(text)) and (time := _read_time(clock[0])):
        return [Answer(kind="time", value=time, written=answer.plain[clock.start() : clock.end()])]
    stated = {(each.value, each.unit) for each in _amounts(item.text[-LONGEST_ANSWER:])}
    amounts = [each for each in _amounts(answer.plain) if each.kind != "incidental"]
    new = [each for each in amounts if (each.value, each.unit) not in stated] or amounts[-1:]
    if _LISTED.search(text):
        new = [each for each in amounts if each in new or each in amounts[-2:]]
    quoted = (answer.plain[each.start : each.end].removesuffix(each.unit) for each in new)
    return [
        Answer(value=each.value, unit=each.unit, written=written)
        for each, written in zip(new, quoted, strict=True)
    ]
