"""Word's two kinds of equation, OMML and the older EQ field, as plain text."""

import re
from xml.etree.ElementTree import Element

from solver.core.paper import PICTURE
from solver.papers.files.notation import lowered, raised, stacked_fraction
from solver.papers.files.package import setting

LONGEST_INSTRUCTION = 2_000

_BEYOND_PRIMARY_SCHOOL = ("nary", "m", "acc", "limUpp", "limLow", "sPre")
_SWITCHES = r"(?:\\[a-zA-Z]+ ?-?[0-9]* ?|\\[lr]?c\\.)"
_FIELD_TOKEN = re.compile(rf"(?P<call>(?:\\[lrb]c\\.|{_SWITCHES}){{1,8}})\(|\\(?P<escaped>.)|.", re.DOTALL)
_FIELD_OPTIONS = re.compile(r'^\s*EQ\b|\\\* ?(?:"[^"]*"|\w+)', re.IGNORECASE)


def read_equation(element: Element | None) -> str:
    """What can't be written on one line becomes a picture, so that its question is not trusted."""
    if element is None or element.tag in ("del", "moveFrom") or element.tag.endswith("Pr"):
        return ""

    def part(tag: str) -> str:
        return read_equation(element.find(tag))

    match element.tag:
        case "t":
            return (element.text or "").replace("−", "-").replace("∗", "×")
        case "f":
            return stacked_fraction(part("num"), part("den"))
        case "sSup" | "sSub" | "sSubSup":
            return part("e") + lowered(part("sub")) + _power(part("sup").strip())
        case "rad":
            return f"{raised(part('deg'))}√({part('e')})"
        case "d":
            opening, between, closing = (
                default if (found := setting(element, f"dPr/{tag}")) is None else found
                for tag, default in (("begChr", "("), ("sepChr", "|"), ("endChr", ")"))
            )
            return opening + between.join(map(read_equation, element.findall("e"))) + closing
        case "eqArr":
            return "\n".join(map(read_equation, element.findall("e")))
        case "oMathPara":
            return "\n".join(map(read_equation, element.findall("oMath")))
    return PICTURE if element.tag in _BEYOND_PRIMARY_SCHOOL else "".join(map(read_equation, element))


def _power(exponent: str) -> str:
    if exponent in ("∘", "°"):
        return "°"
    return raised(exponent) if exponent.isdigit() or not exponent else f"^({exponent})"


def read_equation_field(instruction: str) -> str:
    """`EQ \\f(3,4)` is 3/4. The same field also draws circled numbers and phonetic guides."""
    if len(instruction) >= LONGEST_INSTRUCTION:
        return PICTURE
    # Each open bracket has its switches, empty for a plain bracket, and its arguments so far.
    open_calls: list[tuple[str, list[str]]] = [("", [""])]
    for token in _FIELD_TOKEN.finditer(_FIELD_OPTIONS.sub("", instruction).strip()):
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
        case "s", [inner]:
            return lowered(inner) if "\\do" in switches else raised(inner)
        case "x" | "a", [inner]:
            return inner
        case "r", [*degree, inner]:
            return f"{raised(''.join(degree))}√({inner})"
        case "o", ["○", inner] if inner.isdecimal() and 1 <= int(inner) <= 20:
            return chr(ord("①") + int(inner) - 1)
        case "o", [guide, base] if not guide.strip().isdigit():
            return base
    return PICTURE
