"""Inputs of each kind: a real one, with a few changes that respect its structure."""

import csv
import json
import re
from collections.abc import Sequence
from fractions import Fraction
from io import StringIO
from typing import Any
from xml.sax.saxutils import escape

from benchmarks.fuzzing import office, seeds
from benchmarks.fuzzing.draws import Draws
from solver.core.expression import APPLY, FOUR_OPERATORS, Expression, Number, Operation
from solver.core.numbers import PI

_NUMBERS = (
    *("0", "1", "2", "12", "60", "100", "0.0"),
    *("0.001", "1/0", "0/5", "3/4", "1又1/0", "2又1/3", "0%", "250%"),
    *("-3", "007", "1,200", "3½", "²/₀", "٣", "１２．５", "9" * 19, "9" * 59, "0." + "0" * 17 + "1", "1e9"),
    *("零", "一", "两", "半", "十", "一半"),
    *("三分之零", "百分之零", "零点零", "九亿亿亿", "5万6000", "0折", "十成"),
    *("一打", "0:00", "24:59", "下午3时", "2月30日"),
    *("13月", "0000年", "1时60分", "0米0厘米", r"\frac{1}{0}", "π"),
)
_SIGNS = (
    *"，。？?；：、（）()[]【】=＝≈+-×÷*/^%_□○…|#\"'$\\<>①⑴⒈㊿•√ \t\n",
    *("\n\n", "（ ）", "____", "……", "\n1. ", "\n2、"),
    *("（1）", "（2）", "A. ", " B. ", "\n一、", "\n参考答案\n"),
    *("\n答：", "**", "<br>", "\x00", "\r", "\u200b", "\u0301", "\u2028", "\ufffc", "\ufffd", "İ", "😀"),
)
_FORMS = (
    *("{}+{}", "{}-{}", "{}*{}", "{}/{}", "{}×{}", "{}÷{}", "({}-{})", "({}+{})", "{}^{}", "({})^3", "-{}"),
    *("floor({}/{})", "ceil({}/{})", "mod({},{})", "gcd({},{})", "lcm({},{})"),
)
_CONSTANTS = (*(Number(Fraction(value)) for value in (1, 2, 60, 100, 1000)), Number(PI, "π"))
_TYPED_FORMS = ("{}", "{}", "{}={}", "{}={}；{}", "{}={}……{}", "{}≈{}，{}+1", "{}和{}的最大公因数", "答：{}")
_VALUES = (None, True, 0, -1, 1, 2, 99, 10**30, 0.5, 1e308, "", "0", "=", "^", "lcm", "\ud800", "9" * 900)
_HEADINGS = (
    *("题目", "答案", "id", "算式", "题干", "问题", "A"),
    *("B", "split", "年级", "单位", "text", "answer", ""),
)
_WORD_XML = (
    *(
        "<p>{}</p>",
        "<p><r><t>{}</t></r></p>",
        "<r><t>{}</t></r>",
        "<tbl><tr><tc>{}</tc><tc>{}</tc></tr></tbl>",
    ),
    '<p><pPr><numPr><numId val="1"/><ilvl val="0"/></numPr></pPr>{}</p>',
    '<tbl><tr><tc><tcPr><gridSpan val="0"/></tcPr>{}</tc></tr><tr><tc><tcPr><vMerge/></tcPr></tc></tr></tbl>',
    *(
        "<oMath><f><num>{}</num><den>{}</den></f></oMath>",
        "<oMath><sSup><e>{}</e><sup>{}</sup></sSup></oMath>",
    ),
    *(
        '<r><fldChar fldCharType="begin"/><instrText>EQ \\f({},{})</instrText></r>',
        '<r><sym char="D800"/></r>',
    ),
    *('<r><fldChar fldCharType="end"/></r>', "<r><drawing><txbxContent>{}</txbxContent></drawing></r>"),
)
_NUMBERING = (
    '<abstractNum abstractNumId="0"><lvl ilvl="0"><lvlText val="%1.%9"/></lvl></abstractNum>'
    '<num numId="1"><abstractNumId val="0"/></num>'
)
_CELLS = ('<c t="inlineStr"><is><t>{}</t></is></c>',) * 4 + ("<c><v>{}</v></c>", "<c><f>{}</f></c>")


def piece(draws: Draws) -> str:
    return draws.pick(draws.pick((seeds.words(), _NUMBERS, seeds.words(), _SIGNS)))


def changed(draws: Draws, text: str, donors: Sequence[str]) -> str:
    for _ in range(draws.below(7)):
        start = draws.below(len(text) + 1)
        end = start + draws.below(12)
        match draws.below(7):
            case 0 | 1:
                text = text[:start] + piece(draws) + text[start:]
            case 2:
                text = text[:start] + re.sub(r"[\d.]+", lambda _: draws.pick(_NUMBERS), text[start:], count=1)
            case 3:
                text = text[:start] + draws.pick(_NUMBERS) + draws.pick(seeds.words()) + text[end:]
            case 4:
                text = text[:start] + text[end:]
            case 5:
                donor = draws.pick(donors)
                text = text[:start] + donor[draws.below(len(donor)) :][:80] + text[start:]
            case 6:
                text = text[:start] + text[start:end] * draws.pick((2, 3, 5, 40)) + text[end:]
    return text


def problem(draws: Draws) -> str:
    return changed(draws, draws.pick(seeds.problems()), seeds.problems())


def sheet(draws: Draws) -> str:
    return changed(draws, draws.pick(seeds.sheets()), seeds.sheets())


def expression(draws: Draws, numbers: Sequence[str] = _NUMBERS, depth: int = 3) -> str:
    if depth == 0 or draws.below(4) == 0:
        return draws.pick(_NUMBERS if draws.one_in(8) or not numbers else numbers)
    form = draws.pick(_FORMS)
    return form.format(*(expression(draws, numbers, depth - 1) for _ in range(form.count("{}"))))


def proposal(draws: Draws, numbers: Sequence[Number], depth: int = 3) -> Expression:
    """A tree over a problem's own numbers and a few constants, as a model would propose."""
    if depth == 0 or draws.below(4) == 0:
        return draws.pick(_CONSTANTS if draws.one_in(5) or not numbers else numbers)
    operator, front = draws.pick((*FOUR_OPERATORS * 2, *APPLY)), proposal(draws, numbers, depth - 1)
    back = _CONSTANTS[1] if operator == "^" else proposal(draws, numbers, depth - 1)
    return Operation(operator, front, back)


def typed(draws: Draws, numbers: Sequence[str]) -> str:
    form = draws.pick(_TYPED_FORMS)
    text = form.format(*(expression(draws, numbers, 2) for _ in range(form.count("{}"))))
    return changed(draws, text, seeds.problems()) if draws.one_in(4) else text


def saved(draws: Draws, kind: str) -> str:
    """A stored sample with some of its values changed, dropped or repeated."""
    fields = json.loads(draws.pick(seeds.stored(kind)))
    for _ in range(1 + draws.below(3)):
        holder, place = draws.pick(_places(fields))
        old = holder[place]
        match draws.below(6):
            case 0:
                holder[place] = draws.pick(_VALUES)
            case 1:
                del holder[place]
            case _ if isinstance(old, str):
                holder[place] = changed(draws, old, seeds.problems()) if draws.below(2) else expression(draws)
            case _ if isinstance(old, list):
                holder[place] = draws.pick(([], old[::-1], old * 2, old[1:]))
            case _ if isinstance(old, int):
                holder[place] = not old if isinstance(old, bool) else old + draws.below(9) - 4
    return json.dumps(fields)


def _places(holder: Any) -> list[tuple[Any, Any]]:
    """Every field but single probabilities and tokens, which would crowd out the rest."""
    keys = list(holder) if isinstance(holder, dict) else range(len(holder))
    places = [(holder, key) for key in keys if not isinstance(holder[key], float)]
    inner = [holder[key] for key in keys if isinstance(holder[key], dict | list) and key != "tokens"]
    return places + [place for each in inner for place in _places(each)]


def file(draws: Draws) -> tuple[str, bytes]:
    """A name and its content, for the readers of worksheets, data sets and predictions alike."""
    header = [draws.pick(_HEADINGS) for _ in range(draws.below(4))] + ["text", "answer", "id"]
    rows = [[_cell(draws, name) for name in header] for _ in range(1 + draws.below(3))]
    table = rows if draws.one_in(4) else [header, *rows]
    match extension := draws.pick(("csv", "jsonl", "md", "docx", "xlsx")):
        case "docx":
            return "a.docx", office.docx("".join(_word_xml(draws, 3) for _ in rows), _NUMBERING)
        case "xlsx":
            cells = ("".join(draws.pick(_CELLS).format(_xml_text(cell)) for cell in row) for row in table)
            return "a.xlsx", office.xlsx("".join(f"<row>{row}</row>" for row in cells))
        case "jsonl":
            text = "\n".join(json.dumps(dict(zip(header, row, strict=True))) for row in rows)
        case "md":
            text = "\n".join(f"|{'|'.join(row)}|" for row in (table[0], ["-"], *table[1:]))
        case _:
            stream = StringIO()
            csv.writer(stream, delimiter=draws.pick(",\t;")).writerows(table)
            text = stream.getvalue()
    text = changed(draws, text, seeds.sheets()) if draws.below(2) else text
    return f"a.{extension}", text.encode(draws.pick(("utf-8", "utf-8", "gb18030", "utf-16")))


def _cell(draws: Draws, heading: str) -> str:
    if heading in ("text", "题目", "题干", "问题"):
        return problem(draws)
    return piece(draws) if draws.one_in(3) else "1" if heading == "id" else expression(draws, depth=2)


def _word_xml(draws: Draws, depth: int) -> str:
    form = draws.pick(_WORD_XML)
    holds_text = depth == 0 or "<t>" in form or "EQ" in form
    inner = (_xml_text(problem(draws)) if holds_text else _word_xml(draws, depth - 1) for _ in range(2))
    return form.format(*inner)


def _xml_text(text: str) -> str:
    return escape(text.replace("\x00", ""))
