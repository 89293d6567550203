"""The little LaTeX that primary-school problems use, as plain text."""

import re

from solver.core.patterns import regex

# A lone $ is a price, so what stands between two of them is a formula only if it has no words.
_FORMULA = regex(
    r"(?<![\dA-Z])\$((?:\\(?:text|mathrm) ?\{[^{}$]{0,60}\}|[ -#%-~×÷（）○□＝])"
    r"{1,400}?)\$(?!\d)|\\\((.{1,5000}?)\\\)"
)
_IS_LATEX = regex(r"\\(?:[a-z]{2}|[(%])")
_SPACES = regex(r"(\\[a-z]+|\\) +|(?<=\() +(?=\))| +")
_FRACTION = regex(
    r"(?:(?<![\d.])(\d{1,9}) ?)?\\[dtc]?frac ?(?:\{([^{}]{1,60})\} ?\{([^{}]{1,60})\}|(\d)(\d))"
)
_WORDS = regex(r"\\(?:text|mathrm|rm|mathbf|textbf|mathit|boldsymbol|operatorname) ?\{([^{}]{0,60})\}")
_BLANK = regex(r"\\underline ?\{(?:\\q?quad|\\hspace ?\{\w{1,9}\}|[\\ ~]){0,30}\}")
_RAISED = regex(r"\^ ?(?:\{([23])\}|([23])(?!\d))|\^ ?(?:\{\\circ ?\}|\\circ)")
_RECURRING = regex(r"\\dot ?\{(\d)\}")
_GRID = regex(r"\\begin ?\{(?:array ?\} ?\{[lcr| ]*|[a-z]+\*?)\}|\\end ?\{[a-z]+\*?\}|&(?==)")
_GAP = regex(r"(?<!\()(?:\\q?quad ?|&(?![a-z]{2,4};))++(?!\))")
_LAYOUT = regex(r"\\(?:left|right|displaystyle) ?|\\[()\[\],;! ]")
_COMMAND = regex(r"\\(?:[a-z]+ ?|[%{}_])")
_CELL = regex(r"(?<![\^_])\{([^{}]*)\}")
_SIGNS = {"times": "×", "cdot": "×", "div": "÷", "pi": "π", "approx": "≈", "square": "□", "cdots": "……"}
_SIGNS |= {"angle": "∠", "triangle": "△", "ldots": "……", "dots": "……", "bigcirc": "○", "circ": "○"}
_SIGNS |= {"quad": " ", "qquad": " ", "gt": ">", "lt": "<", "colon": ":"} | {sign: sign for sign in "%{}_"}
_POWERS = {"2": "²", "3": "³"}


def without_latex(text: str) -> str:
    text = _FORMULA.sub(_write_formula, text) if "$" in text or "\\(" in text else text
    return _write_commands(text) if _IS_LATEX.search(text) else text


def _write_formula(match: re.Match[str]) -> str:
    """Spaces mean nothing in a formula, and OCR tools put one after every digit."""
    tight = _SPACES.sub(lambda space: f"{space[1]} " if space[1] else "", match[1] or match[2])
    plain = _CELL.sub(r"\1", _write_commands(_GRID.sub("", tight))).replace("()", "( )").replace("~", " ")
    is_mixed = re.match(r"\d+/\d", plain) and match.string[match.start() - 1 : match.start()].isdecimal()
    return f"又{plain}" if is_mixed else plain


def _write_commands(text: str) -> str:
    text = _RECURRING.sub("\\1\u0307", _WORDS.sub(r"\1", _BLANK.sub("____", _LAYOUT.sub("", text))))
    text = _RAISED.sub(lambda match: _POWERS.get(match[1] or match[2], "°"), text)
    text = _GAP.sub("\t", _FRACTION.sub(_write_fraction, text))
    return _COMMAND.sub(lambda match: _SIGNS.get(match[0][1:].strip(), match[0]), text)


def _write_fraction(match: re.Match[str]) -> str:
    whole, top, bottom = match[1], (match[2] or match[4]).strip(), (match[3] or match[5]).strip()
    is_simple = top.isdecimal() and bottom.isdecimal()
    front, back = (part if re.fullmatch(r"[\d.]+|[A-Za-z]", part) else f"({part})" for part in (top, bottom))
    fraction = f"{top}/{bottom}" if is_simple else f"({front}÷{back})"
    return f"{whole}又{fraction}" if whole else fraction
