"""Automatic numbering, which a Word file describes but never writes out."""

import re
from itertools import islice
from string import ascii_lowercase, ascii_uppercase
from xml.etree.ElementTree import Element

from solver.core.patterns import regex
from solver.language.lexicon import ONE_TO_TEN
from solver.papers.files.package import is_on, setting
from solver.papers.files.word.styles import Styles

_LEVELS = 9
_LONGEST_LABEL = 100
_PLACEHOLDER = regex("%([1-9])")
_CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"
_SEQUENCES = {
    "decimalEnclosedCircle": _CIRCLED,
    "decimalEnclosedCircleChinese": _CIRCLED,
    "decimalEnclosedParen": "⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽⑾⑿⒀⒁⒂⒃⒄⒅⒆⒇",
    "ideographEnclosedCircle": "㈠㈡㈢㈣㈤㈥㈦㈧㈨㈩",
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "ideographZodiac": "子丑寅卯辰巳午未申酉戌亥",
    "lowerLetter": ascii_lowercase,
    "upperLetter": ascii_uppercase,
}
_NUMERALS = {
    "chineseLegalSimplified": "壹贰叁肆伍陆柒捌玖拾",
    "ideographLegalTraditional": "壹貳參肆伍陸柒捌玖拾",
}
_ROMAN_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


class Numbering:
    """Counts paragraphs in document order."""

    def __init__(self, root: Element, styles: Styles) -> None:
        self._styles = styles
        self._lists = {entry.get("numId"): entry for entry in root.findall("num")}
        self._definitions = {entry.get("abstractNumId"): entry for entry in root.findall("abstractNum")}
        self._counts: dict[Element, dict[int, int]] = {}
        self._restarted: set[tuple[Element, int]] = set()

    def label(self, paragraph: Element) -> str:
        numbered_list = self._lists.get(self._styles.setting(paragraph, "pPr/numPr/numId"))
        definition = None if numbered_list is None else self._definition(numbered_list)
        if numbered_list is None or definition is None:
            return ""
        levels = {
            int(level.get("ilvl", 0)): level
            for level in (
                *islice(definition.iter("lvl"), _LEVELS),
                *islice(numbered_list.iter("lvl"), _LEVELS),
            )
        }
        depth = self._depth(paragraph, levels)
        if depth not in levels:
            return ""
        counts = self._advance(numbered_list, definition, levels, depth)
        if setting(levels[depth], "numFmt") == "bullet":
            return "•"

        def write(placeholder: re.Match[str]) -> str:
            shown = int(placeholder[1]) - 1
            is_legal = is_on(setting(levels[depth], "isLgl"))
            style = "decimal" if is_legal else setting(levels.get(shown), ".//numFmt") or "decimal"
            return _write(counts.get(shown, _start(levels.get(shown))), style)

        return _PLACEHOLDER.sub(write, (setting(levels[depth], "lvlText") or "")[:_LONGEST_LABEL])

    def _definition(self, numbered_list: Element) -> Element | None:
        definition = self._definitions.get(setting(numbered_list, "abstractNumId"))
        if link := setting(definition, "numStyleLink"):
            linked = (other for other in self._definitions.values() if setting(other, "styleLink") == link)
            return next(linked, definition)
        return definition

    def _depth(self, paragraph: Element, levels: dict[int, Element]) -> int:
        if (stated := setting(paragraph, "pPr/numPr/ilvl")) is not None:
            return int(stated)
        for style in self._styles.lineage(setting(paragraph, "pPr/pStyle")):
            for depth, level in levels.items():
                if setting(level, "pStyle") == style.get("styleId"):
                    return depth
        return int(self._styles.setting(paragraph, "pPr/numPr/ilvl") or 0)

    def _advance(
        self, numbered_list: Element, definition: Element, levels: dict[int, Element], depth: int
    ) -> dict[int, int]:
        # Lists that share a definition share its count, until one of them restarts it.
        counts = self._counts.setdefault(definition, {})
        restart = setting(numbered_list, f"lvlOverride[@ilvl='{depth}']/startOverride")
        if restart and (numbered_list, depth) not in self._restarted:
            self._restarted.add((numbered_list, depth))
            counts[depth] = int(restart)
        else:
            counts[depth] = counts[depth] + 1 if depth in counts else _start(levels[depth])
        for deeper in range(depth + 1, _LEVELS):
            if depth < int(setting(levels.get(deeper), "lvlRestart") or deeper):
                counts.pop(deeper, None)
        return counts


def _start(level: Element | None) -> int:
    return int(setting(level, "start") or 1)


def _write(number: int, style: str) -> str:
    if style == "none":
        return ""
    if style in _SEQUENCES:
        return _SEQUENCES[style][number - 1] if 1 <= number <= len(_SEQUENCES[style]) else f"({number})"
    if style == "decimalEnclosedFullstop":
        return f"{number}."
    tens, ones = divmod(number, 10)
    if style.endswith("Roman") and 0 < number < 40:
        roman = "X" * tens + _ROMAN_ONES[ones]
        return roman.lower() if style == "lowerRoman" else roman
    if style.startswith(("chinese", "taiwanese", "japanese", "ideograph")) and 0 < number < 100:
        numerals = ["", *_NUMERALS.get(style, ONE_TO_TEN)]
        return (numerals[tens] if tens > 1 else "") + (numerals[10] if tens else "") + numerals[ones]
    return str(number)
