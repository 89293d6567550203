"""Markdown as the text that it shows.

A CommonMark parser would take the stars of `3*4*5` and the blanks of `__个，__个` for emphasis, and would
leave the stars in `**问题：**小明`, so the few marks that worksheets use are removed here.
"""

import html
import re
from itertools import groupby

from solver.core.paper import PICTURE
from solver.core.patterns import regex
from solver.language.latex import without_latex
from solver.papers.files.layout import table_lines
from solver.papers.files.notation import BLANK, lowered, raised
from solver.papers.sheets.lines import is_endless
from solver.papers.sheets.markup import flatten_blocks

_FRONT_MATTER = regex(r"\A---\n(?:[A-Za-z_-]+:.*\n|[ -] .*\n)+---\n")
_COMMENT = regex(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_PICTURE_DATA = regex(r"data:image/[\w+]{1,9};base64,[\w+/=]++")
_FENCE_OR_RULE = regex(r"\s*(?:(?:```|~~~)\w*|[-*=](?: ?[-*=]){2,})\s*")
_LINK_DEFINITION = regex(r"\s*\[[^\]]+\]:\s*(?=[!-~]*[./][A-Za-z])[!-~]++(?:\s+\".*\")?\s*")
_QUOTE_OR_HEADING = regex(r"^\s*(?:>\s*)*(?:#{1,6}\s+|#{2,6})?")
_BULLET = regex(r"^[-*+]\s+(?:\[[ xX]\]\s+)?")
_LIST_NUMBER = regex(r"( *)([0-9]{1,4})([.)] .*)")
_TABLE_RULE = regex(r"[\s|:]*-[\s|:-]*")
_CELL_BREAK = regex(r"(?<!\\)\|")

_TARGET = r"\((?:[^()\n]|\([^()\n]*\))*\)"
_IMAGE = regex(rf"!\[[^\[\]]*\](?:{_TARGET}|\[[^\[\]]*\])|!\[\[[^\[\]]*\]\]|<img\b[^<>]*>")
_LINK = regex(r"\[([^\[\]]+)\]\((?:https?:|www\.|#|\./)[^()]*\)")
_STRUCK_OUT = regex(r"~~[^~]+~~")
_OPERAND = "0-9A-Za-z)）"
_EMPHASES = (
    regex(r"(?<![\\*])\*{2,3}(?=[^\s*])([^*]+(?:\*[^*]+){0,8}?)\*{2,3}"),
    regex(rf"(?<![{_OPERAND}\\*])\*(?=[^\s*\d(（]|\d+[.、] )([^*]+)(?<![\s\\])\*(?![\d(（*])"),
    regex(r"(?:^|(?<=\s))\*(?=[^\s*])([^*]+)(?<![\s\\])\*(?![\d(（*])"),
    regex(r"(?:^|(?<=\s))_{1,2}(?=[^\s_])([^_]+)(?<!\s)_{1,2}(?![\w])"),
    regex(r"`([^`]+)`"),
)
_SCRIPT = regex(r"<(sup|sub)>([^<>]*)</\1>")
_UNDERLINED_BLANK = regex(r"<u>(?:\s|&\w{2,4}sp;)*</u>")
_LINE_BREAK = regex(r"<br\s*/?>|\\$")
_STYLE_TAG = regex(r"</?(?:b|i|u|em|strong|span|font|center|div|p|mark)(?:\s[^<>]*)?>")
_ENTITY = regex(r"&#?\w{2,8};")
_ESCAPE = regex(r"\\([*_#.+\-!`|<>~=])")


def read_markdown(text: str) -> str:
    text = _PICTURE_DATA.sub("data:image/png", _COMMENT.sub("", _FRONT_MATTER.sub("", text)))
    # Formulas go first, or their stars and underscores would pass for emphasis.
    source = [line if is_endless(line) else without_latex(line) for line in flatten_blocks(text).split("\n")]
    lines: list[str] = []
    for has_bars, group in groupby(_renumber(source), key=lambda line: "|" in line and not is_endless(line)):
        block = list(group)
        if has_bars and any(map(_TABLE_RULE.fullmatch, block)):
            lines += table_lines([_cells(line) for line in block if not _TABLE_RULE.fullmatch(line)])
        else:
            lines += map(_line, block)
    return "\n".join(lines)


def _renumber(lines: list[str]) -> list[str]:
    """A list typed as 1. 1. 1. shows as 1. 2. 3."""
    typed_and_shown: dict[int, tuple[int, int]] = {}
    renumbered = []
    for line in lines:
        if item := _LIST_NUMBER.match(line):
            depth, typed = len(item[1]), int(item[2])
            last_typed, last_shown = typed_and_shown.get(depth, (None, 0))
            shown = last_shown + 1 if typed == last_typed else typed
            typed_and_shown = {outer: pair for outer, pair in typed_and_shown.items() if outer < depth}
            typed_and_shown[depth] = (typed, shown)
            line = f"{item[1]}{shown}{item[3]}"
        elif line[:1].strip():
            typed_and_shown = {}
        renumbered.append(line)
    return renumbered


def _cells(line: str) -> list[str]:
    return [
        _inline(cell).strip() for cell in _CELL_BREAK.split(line.strip().removeprefix("|").removesuffix("|"))
    ]


def _line(line: str) -> str:
    if is_endless(line):
        return line
    if _FENCE_OR_RULE.fullmatch(line) or _LINK_DEFINITION.fullmatch(line):
        return ""
    return _inline(_BULLET.sub("• ", _QUOTE_OR_HEADING.sub("", line)))


def _inline(text: str) -> str:
    text = _STRUCK_OUT.sub("", _LINK.sub(r"\1", _IMAGE.sub(PICTURE, text)))
    for emphasis in _EMPHASES:
        text = emphasis.sub(r"\1", text)
    text = _SCRIPT.sub(lambda match: (raised if match[1] == "sup" else lowered)(match[2]), text)
    text = _STYLE_TAG.sub("", _LINE_BREAK.sub("\n", _UNDERLINED_BLANK.sub(BLANK, text)))
    return _ENTITY.sub(lambda match: html.unescape(match[0]), _ESCAPE.sub(r"\1", text))
