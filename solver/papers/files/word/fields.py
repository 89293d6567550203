"""The fields whose result Word works out on opening, and does not store: EQ, SYMBOL and AUTONUM."""

import re
from dataclasses import dataclass

from solver.core.paper import PICTURE
from solver.core.patterns import regex
from solver.papers.files.document import UNREADABLE
from solver.papers.files.notation import (
    DOTS,
    PHONETIC,
    boxed,
    circled,
    lowered,
    raised,
    recurring,
    stacked_fraction,
)
from solver.papers.files.symbols import read_symbols

_LONGEST_INSTRUCTION = 2_000
_MOST_OPEN = 100
_SWITCHES = r"(?:\\[a-zA-Z]+ ?-?[0-9]* ?|\\[lr]?c\\.)"
_TOKEN = regex(rf"(?P<call>(?:\\[lrb]c\\.|{_SWITCHES}){{1,8}})\(|\\(?P<escaped>.)|.", re.DOTALL)
_OPTIONS = regex(r'^\s*EQ\b|\\\* ?(?:"[^"]*"|\w+)', re.IGNORECASE)
_SYMBOL_CODE = regex(r"\s*SYMBOL\s+(?:0x([0-9a-f]{1,4})|([0-9]{1,5})|(\S))(?![0-9])", re.IGNORECASE)
_SYMBOL_FONT = regex(r'\\f\s*(?:"([^"]*)"|(\w+))')


@dataclass
class _Field:
    instruction: str = ""
    shows_result: bool = False

    @property
    def kind(self) -> str:
        return self.instruction.replace("\\", " ").strip().partition(" ")[0].upper()


class Fields:
    """Those that are open as a document is read. One may stay open from a paragraph to the next."""

    def __init__(self) -> None:
        self._open: list[_Field] = []
        self._automatic_number = 0

    def shown(self, text: str) -> str:
        """Nothing, where the text is part of an instruction, or a stale result of one that we work out."""
        if self._open and not (field := self._open[-1]).shows_result:
            field.instruction = (field.instruction + text)[:_LONGEST_INSTRUCTION]
            return ""
        return "" if any(field.kind in ("EQ", "SYMBOL") for field in self._open) else text

    def cross(self, boundary: str | None) -> str:
        """The field's result, at its end."""
        if boundary == "begin":
            if len(self._open) > _MOST_OPEN:
                raise ValueError("fields that never end")
            self._open.append(_Field())
        elif boundary == "separate" and self._open:
            self._open[-1].shows_result = True
        elif boundary == "end" and self._open:
            field = self._open.pop()
            return self.result(field.instruction, is_stored=field.shows_result)
        return ""

    def result(self, instruction: str, *, is_stored: bool = False) -> str:
        match _Field(instruction).kind:
            case "AUTONUM" | "AUTONUMLGL" if not is_stored:
                self._automatic_number += 1
                return f"{self._automatic_number}. "
            case "EQ":
                return _equation(instruction)
            case "SYMBOL":
                return _symbol(instruction)
        return ""


def _symbol(instruction: str) -> str:
    """`SYMBOL 180 \\f "Symbol"` is ×."""
    found, font = _SYMBOL_CODE.match(instruction), _SYMBOL_FONT.search(instruction)
    if not found:
        return UNREADABLE
    character = found[3] or chr(int(found[1], 16) if found[1] else int(found[2]))
    symbol = read_symbols(character, font[1] or font[2] or "" if font else "")
    return symbol if symbol.isprintable() else UNREADABLE


def _equation(instruction: str) -> str:
    """`EQ \\f(3,4)` is 3/4. The same field draws boxes, circled numbers, dots and phonetic guides."""
    if len(instruction) >= _LONGEST_INSTRUCTION:
        return PICTURE
    # Each open bracket has its switches, empty for a plain bracket, and its arguments so far.
    open_calls: list[tuple[str, list[str]]] = [("", [""])]
    for token in _TOKEN.finditer(_OPTIONS.sub("", instruction).strip()):
        switches, arguments = open_calls[-1]
        if token["call"] or token[0] == "(":
            open_calls.append(((token["call"] or "").lower(), [""]))
        elif token[0] == ")" and len(open_calls) > 1:
            open_calls.pop()
            open_calls[-1][1][-1] += _call(switches, arguments)
        elif token[0] in ",;" and switches:
            arguments.append("")
        else:
            arguments[-1] += token["escaped"] or token[0]
    return open_calls[0][1][0] if len(open_calls) == 1 else PICTURE


def _call(switches: str, arguments: list[str]) -> str:
    match switches[1:2], arguments:
        case "f", [top, bottom]:
            return stacked_fraction(top, bottom)
        case "" | "b", [inner]:
            return f"({inner})"
        case "s", [inner] if len(inner) > 1 and PHONETIC.fullmatch(inner):
            return inner
        case "s", [inner]:
            return lowered(inner) if "\\do" in switches else raised(inner)
        case "x", [inner] if switches.strip() == "\\x\\to" and inner.isdecimal():
            return recurring(inner)
        case "x", [inner]:
            return boxed(inner)
        case "a", [inner]:
            return inner
        case "r", [*degree, inner]:
            return f"{raised(''.join(degree))}√({inner})"
        case "o", [first, second]:
            first, second = first.strip(), second.strip()
            return _overstruck(first, second) or _overstruck(second, first) or PICTURE
    return PICTURE


def _overstruck(mark: str, base: str) -> str:
    if mark == "○" and circled(base):
        return circled(base)
    if mark in DOTS and base.isdecimal():
        return recurring(base)
    return base if mark in ("", "○", "□") or PHONETIC.fullmatch(mark) else ""
