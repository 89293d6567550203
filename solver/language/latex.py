"""The little LaTeX that primary-school problems use, as plain text."""

import re

_FRACTION = re.compile(r"(?:(?<!\d)(\d{1,9}) ?\$?)?\\[dtc]?frac ?\{([^{}]{1,60})\} ?\{([^{}]{1,60})\}")
_WORDS = re.compile(r"\\(?:text|mathrm|rm|mathbf|textbf) ?\{([^{}]{0,60})\}")
_BLANK = re.compile(r"\\underline\{(?:\\q?quad|\\hspace\{\w{1,9}\}|[\\ ~]){0,30}\}")
_RAISED = re.compile(r"(?<=[m米])\^ ?(?:\{([23])\}|([23]))|\^ ?(?:\{\\circ ?\}|\\circ)")
_LAYOUT = re.compile(r"\$|\\(?:left|right|q?quad|displaystyle)|\\[()\[\],;! ]")
_COMMAND = re.compile(r"\\(?:[a-z]+ ?|[%{}])")
_SIGNS = {"times": "×", "cdot": "×", "div": "÷", "pi": "π", "approx": "≈", "square": "□", "cdots": "……"}
_SIGNS |= {"angle": "∠", "triangle": "△", "ldots": "……", "dots": "……"} | {sign: sign for sign in "%{}"}
_POWERS = {"2": "²", "3": "³"}
# A lone $ is a price, so text counts as LaTeX only with a command or with a whole sum between two of them.
_IS_LATEX = re.compile(r"\\[a-z(%]|(?<![\dA-Z])\$[\d+\-×÷*/=(). ]{1,80}\$(?!\d)")


def without_latex(text: str) -> str:
    if not _IS_LATEX.search(text):
        return text
    text = _FRACTION.sub(_write_fraction, _WORDS.sub(r"\1", _BLANK.sub("____", text)))
    text = _RAISED.sub(lambda match: _POWERS.get(match[1] or match[2], "°"), _LAYOUT.sub("", text))
    return _COMMAND.sub(lambda match: _SIGNS.get(match[0][1:].strip(), match[0]), text)


def _write_fraction(match: re.Match[str]) -> str:
    whole, top, bottom = match[1], match[2].strip(), match[3].strip()
    is_simple = top.isdecimal() and bottom.isdecimal()
    fraction = f"{top}/{bottom}" if is_simple else f"(({top})÷({bottom}))"
    return f"{whole}又{fraction}" if whole else fraction
