"""Pasted text as clean lines: markup undone, stacked fractions rebuilt, wrapped lines joined."""

import re
from collections.abc import Iterable

from solver.core.limits import LONGEST_LINE
from solver.core.patterns import regex
from solver.language.folding import fold, visible
from solver.language.lexicon import BLANK, ONE_TO_TEN
from solver.language.sentences import is_arithmetic, is_finished
from solver.papers.sheets.markup import LINE_BREAK, flatten_blocks, without_markup

_BEFORE_LABEL = regex(r"(?<=[?？。=＝\s])(?=[1-9]\d{0,3}(?:、|[.．](?!\d)))")
_MOST_ITEMS_A_LINE = 2_000
_OPENS_BRACKET = regex(r"\([^()]{0,30}$")
_CLOSES_BRACKET = regex(r"(?!\d{1,2}\) )[^()]{0,30}\)")
_ENDS_IN_SIGN = regex(r"[\d)\]%](?<!\(\d\))(?: ?[+×÷*/]|-|(?<!^- \d)(?<!^- \d\d) -) ?\(?$")
_OPENS_WITH_SIGN = regex(r"[-+×÷] *[\d(\[]")
_OPEN_SUM = regex(r"(?:^|[-+×÷*/ .、])[\d.]+%?[)\]]*$")
_BLANK_AND_UNIT = rf"{BLANK} *[^\d\s(=,。;]{{1,4}}"
_ENDS_IN_MEASURE = regex(rf"= *(?:{_BLANK_AND_UNIT} *)+$")
_OPENS_WITH_MEASURE = regex(rf"(?: *{_BLANK_AND_UNIT})+(?:[,。;]|\s+[^\s=]|$)")
_MARKS_AHEAD = regex(r"(?:每小?[题格空]|共)\n\d+ ?[分%]")
# An answer edition prints its answer over the blank, and copying drops it on the next line.
_ANSWER_UNDER_BLANK = regex(r"[\d./]+(?= ?[^\d\s,。?=、.]{0,4}[。.] *(?:\(\d+ ?分\))?$)")
_ONLY_EQUALS = regex(r"=[ ?.。_]*(?:\( *\)|\(\d+分\))?")

_WHOLE = regex(r"\d{1,4}")
_BAR = regex(r"[-—─_―]{1,6}")
_ENDS_WITH_NUMERATOR = regex(r"(?<=[的占])(\d{1,2})$")
_STARTS_WITH_DENOMINATOR = regex(r"\d{1,3}(?![\d./])")


def read_lines(text: str) -> list[str]:
    """The lines that hold anything."""
    written = filter(str.strip, LINE_BREAK.sub("\n", flatten_blocks(visible(text))).splitlines())
    lines: list[str] = []
    for line in (piece for whole in written for piece in _unrolled(whole)):
        # The sign that opens the rest of a wrapped sum is no bullet.
        is_as_typed = is_endless(line) or (lines and _goes_on_with_sum(lines[-1], line.strip()))
        if (clean := line.strip() if is_as_typed else without_markup(line)).strip():
            lines.append(clean)
    return _mend_breaks(_rebuild_fractions(lines))


def is_endless(line: str) -> bool:
    return len(line) > LONGEST_LINE


def _unrolled(line: str) -> list[str]:
    """A whole sheet may have lost its line breaks in copying."""
    if not is_endless(line):
        return [line]
    pieces = _BEFORE_LABEL.split(line.strip(), maxsplit=_MOST_ITEMS_A_LINE)
    return [line] if len(pieces) > _MOST_ITEMS_A_LINE else pieces


def join_lines(lines: Iterable[str]) -> str:
    """Chinese wraps without a space, but two numbers must not run into one."""
    joined: list[str] = []
    for line in filter(None, lines):
        if joined and ("\n" in line or "\n" in joined[-1]):
            joined.append("\n")
        elif joined and _is_word_character(joined[-1][-1]) and _is_word_character(line[0]):
            joined.append(" ")
        joined.append(line)
    return "".join(joined)


def _is_word_character(character: str) -> bool:
    return character.isdecimal() or (character.isascii() and character.isalpha())


def _goes_on_with_sum(before: str, line: str) -> bool:
    """`48＋52` and then `×3＝`."""
    if not _OPENS_WITH_SIGN.match(after := fold(line[:200])) or before.startswith(("•", "◦")):
        return False
    is_open = _OPEN_SUM.search(fold(before[-40:])) is not None and not re.search("[=＝≈]", before)
    return is_open and is_arithmetic(f"1{after}")


def _mend_breaks(lines: list[str]) -> list[str]:
    """Join a line that stops inside brackets, a sum or a compound measure to the next."""
    mended: list[list[str]] = []
    for line in lines:
        before, after = fold(mended[-1][-1][-40:]) if mended else "", fold(line[:40])
        is_in_brackets = _OPENS_BRACKET.search(before) and _CLOSES_BRACKET.match(after)
        is_in_sum = _ENDS_IN_SIGN.search(before) or (before and _ONLY_EQUALS.fullmatch(after))
        is_in_measure = _ENDS_IN_MEASURE.search(before) and _OPENS_WITH_MEASURE.match(after)
        is_wrapped = is_in_sum or is_in_measure or (before and _goes_on_with_sum(mended[-1][-1], line))
        if before.endswith("__") and (answer := _ANSWER_UNDER_BLANK.match(after)):
            mended[-1].append(f"{line[: answer.end()]}__{line[answer.end() :]}")
        elif is_in_brackets or is_wrapped or _MARKS_AHEAD.search(f"{before[-3:]}\n{after[:6]}"):
            mended[-1].append(line)
        else:
            mended.append([line])
    return [join_lines(parts) for parts in mended]


def _rebuild_fractions(lines: list[str]) -> list[str]:
    """A fraction copied from a PDF or a web page arrives as a line for each of its numbers."""
    rebuilt: list[str] = []
    index = 0
    while index < len(lines):
        before = rebuilt[-1] if rebuilt else ""
        fraction, length = _stacked_fraction(lines[index : index + 4])
        after = lines[index + length] if index + length < len(lines) else ""
        if fraction and (not is_finished(before) or after[:1] in tuple("+-×÷=＋－＝")):
            head = "" if is_finished(before) else rebuilt.pop()
            link = "又" if head[-1:].isdecimal() else " " if head.endswith((".", "．")) else ""
            # A new item after `…＝` or `…的3/8` starts on its own line.
            tail = "" if re.match(rf"\d|\(\d\)|[①-⑳]|[{ONE_TO_TEN}]、", fold(after)) else after
            rebuilt.append(head + link + fraction + tail)
            index += length + bool(tail)
        elif answer := _answer_between_its_fraction(lines[index : index + 3]):
            rebuilt.append(answer)
            index += 3
        elif _is_broken_at_its_bar(before, lines[index]):
            rebuilt[-1] += "/" + lines[index]
            index += 1
        else:
            rebuilt.append(lines[index])
            index += 1
    return rebuilt


def _stacked_fraction(lines: list[str]) -> tuple[str, int]:
    """The fraction that these lines begin with, and how many of them it takes."""
    shape = "".join("n" if _WHOLE.fullmatch(line) else "-" if _BAR.fullmatch(line) else "x" for line in lines)
    if shape.startswith("n-n"):
        return f"{lines[0]}/{lines[2]}", 3
    if shape.startswith("nn-n"):
        return f"{lines[0]}又{lines[1]}/{lines[3]}", 4
    if shape.startswith("nnn"):
        is_mixed = shape != "nnnn" and int(lines[1]) < int(lines[2])
        return (f"{lines[0]}又{lines[1]}/{lines[2]}", 3) if is_mixed else ("", 0)
    return (f"{lines[0]}/{lines[1]}", 2) if shape.startswith("nn") else ("", 0)


def _answer_between_its_fraction(lines: list[str]) -> str:
    """`1` above `答案：37 %` above `2`."""
    if len(lines) < 3 or not (_WHOLE.fullmatch(lines[0]) and _WHOLE.fullmatch(lines[2])):
        return ""
    found = re.match(r"答案?: *(\d*)(?= |$)", fold(lines[1]))
    if found is None or int(lines[0]) >= int(lines[2]):
        return ""
    start, rest = lines[1][: found.end()], lines[1][found.end() :].strip()
    return f"{start}{'又' * bool(found[1])}{lines[0]}/{lines[2]}{rest}"


def _is_broken_at_its_bar(before: str, line: str) -> bool:
    """`全长的3` and then `8，还剩…`."""
    top, bottom = _ENDS_WITH_NUMERATOR.search(fold(before[-4:])), _STARTS_WITH_DENOMINATOR.match(line)
    if not top or not bottom or line[bottom.end() : bottom.end() + 1] in tuple("倍%％、．"):
        return False
    return int(top[1]) < int(bottom[0])
