"""Markdown, HTML tables and LaTeX in pasted text, as OCR tools and question banks write them."""

import html
import re

from solver.core.patterns import regex
from solver.language.latex import without_latex

HEADING_SIGN = "# "
"""Kept before a Markdown heading of any level."""

_HEADING = regex(r"#{1,6} +")
_QUOTE = regex(r"^(?:> )+")
_EMPHASIS = regex(r"(?<![\dA-Za-z*)}])\*\*(?=[^\s*])([^*]{1,300})\*\*")
_ESCAPE = regex(r"\\([._*#])")
_BULLET = regex(r"([ \t]*)(?:[-*+] +(?:\[[ x]\] +)?|[•●◆◇■▪►▶‧・·\uf0b7\uf06c]\s*)(?=\S)")
_TABLE_RULE = regex(r"\|[-:| ]+")
LINE_BREAK = regex(r"<br ?/?>")

_HTML_TABLE = regex(r"<table\b[^<>]*>((?:(?!<table\b).)*?)</table>", re.DOTALL)
_HTML_PAGE = regex(r"</?(?:html|body|center)>|</?div\b[^<>]{0,200}>")
_HTML_CELL = regex(r"<t[dh]\b([^<>]*)>")
_HTML_TAG = regex(r"</?(?:t[rdh]|thead|tbody|p|span|b|strong)\b[^<>]*>")
_COLUMNS_SPANNED = regex(r"colspan=\"?(\d)\b")
_DISPLAY_MATH = regex(r"\$\$([^$]{1,5000})\$\$|\\\[((?:(?!\\\[).){1,5000}?)\\\]", re.DOTALL)


def flatten_blocks(text: str) -> str:
    """Tables and displayed formulas, which may span lines, as lines with tabs between their cells."""
    return _DISPLAY_MATH.sub(_formula_lines, _HTML_TABLE.sub(_table_rows, _HTML_PAGE.sub("", text)))


def without_markup(line: str) -> str:
    """Bullets become • or, indented, ◦; table cells are parted by tabs."""
    line = _EMPHASIS.sub(r"\1", _QUOTE.sub("", without_latex(line)))
    line = _ESCAPE.sub(r"\1", line).replace("&nbsp;", " ")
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


def _table_rows(table: re.Match[str]) -> str:
    rows = []
    for row in table[1].split("</tr>"):
        _, *parts = _HTML_CELL.split(row)
        cells = []
        for attributes, content in zip(parts[::2], parts[1::2], strict=True):
            words = html.unescape(_HTML_TAG.sub("", LINE_BREAK.sub(" ", content))).split()
            spanned = _COLUMNS_SPANNED.search(attributes)
            cells += [" ".join(words), *[""] * (int(spanned[1]) - 1 if spanned else 0)]
        rows.append("\t".join(cells))
    return "\n" + "\n".join(rows) + "\n"


def _formula_lines(block: re.Match[str]) -> str:
    rows = " ".join((block[1] or block[2]).split()).split("\\\\")
    return "\n".join(without_latex(f"\\({row}\\)").strip() for row in rows)
