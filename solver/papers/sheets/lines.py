"""Pasted text as clean lines: Markdown undone, stacked fractions rebuilt, wrapped lines joined."""

import re
from collections.abc import Iterable

from solver.core.limits import LONGEST_LINE
from solver.language.folding import fold, visible
from solver.language.lexicon import ONE_TO_TEN
from solver.language.sentences import is_finished

HEADING_SIGN = "# "
"""Kept before a Markdown heading of any level."""

_HEADING = re.compile(r"#{1,6} +")
_QUOTE = re.compile(r"^(?:> )+")
_EMPHASIS = re.compile(r"(?<![\dA-Za-z*)}])\*\*(?=[^\s*])([^*]{1,300})\*\*")
_ESCAPE = re.compile(r"\\([._*#])")
_BULLET = re.compile(r"([ \t]*)(?:[-*+] +(?:\[[ x]\] +)?|[•●◆◇■▪►▶‧・·\uf0b7\uf06c]\s*)(?=\S)")
_TABLE_RULE = re.compile(r"\|[-:| ]+")
_LINE_BREAK = re.compile(r"<br ?/?>")

_BEFORE_LABEL = re.compile(r"(?<=[?？。=＝\s])(?=[1-9]\d{0,3}(?:、|[.．](?!\d)))")
_MOST_ITEMS_A_LINE = 2_000
_OPENS_BRACKET = re.compile(r"\([^()]{0,30}$")
_CLOSES_BRACKET = re.compile(r"(?!\d{1,2}\) )[^()]{0,30}\)")
_ENDS_IN_SIGN = re.compile(r"[\d)][-+×÷*/]\(?$")
_ONLY_EQUALS = re.compile(r"=[ ?.。_]*(?:\( *\)|\(\d+分\))?")

_WHOLE = re.compile(r"\d{1,4}")
_BAR = re.compile(r"[-—─_―]{1,6}")
_ENDS_WITH_NUMERATOR = re.compile(r"(?<=[的占])(\d{1,2})$")
_STARTS_WITH_DENOMINATOR = re.compile(r"\d{1,3}(?![\d./])")


def read_lines(text: str) -> list[str]:
    """The lines that hold anything. Bullets become • or, indented, ◦; table cells are parted by tabs."""
    written = filter(str.strip, _LINE_BREAK.sub("\n", visible(text)).splitlines())
    lines = (_without_markdown(piece) for line in written for piece in _unrolled(line))
    return _mend_breaks(_rebuild_fractions([line for line in lines if line.strip()]))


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


def _without_markdown(line: str) -> str:
    if is_endless(line):
        return line
    line = _ESCAPE.sub(r"\1", _EMPHASIS.sub(r"\1", _QUOTE.sub("", line))).replace("&nbsp;", " ")
    bare = line.strip()
    if bare.startswith("```") or _TABLE_RULE.fullmatch(bare):
        return ""
    if len(bare) > 2 and bare[0] == bare[-1] == "|":
        return "\t".join(cell.strip() for cell in bare[1:-1].split("|"))
    if heading := _HEADING.match(bare):
        return HEADING_SIGN + bare[heading.end() :]
    if (bullet := _BULLET.match(line)) and not bare.endswith(" -"):
        return ("◦ " if bullet[1] else "• ") + line[bullet.end() :].strip()
    return bare


def _mend_breaks(lines: list[str]) -> list[str]:
    """Join a line that stops inside brackets or inside a sum to the next."""
    mended: list[list[str]] = []
    for line in lines:
        before, after = fold(mended[-1][-1][-40:]) if mended else "", fold(line[:40])
        is_in_brackets = _OPENS_BRACKET.search(before) and _CLOSES_BRACKET.match(after)
        is_in_sum = _ENDS_IN_SIGN.search(before) or (before and _ONLY_EQUALS.fullmatch(after))
        if is_in_brackets or is_in_sum:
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


def _is_broken_at_its_bar(before: str, line: str) -> bool:
    """`全长的3` and then `8，还剩…`."""
    top, bottom = _ENDS_WITH_NUMERATOR.search(fold(before[-4:])), _STARTS_WITH_DENOMINATOR.match(line)
    if not top or not bottom or line[bottom.end() : bottom.end() + 1] in tuple("倍%％、．"):
        return False
    return int(top[1]) < int(bottom[0])
