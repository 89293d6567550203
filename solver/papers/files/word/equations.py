"""Office's equations (OMML) as plain text."""

from collections.abc import Callable
from xml.etree.ElementTree import Element

from solver.core.paper import PICTURE
from solver.papers.files.notation import DOTS, boxed, lowered, raised, recurring, stacked_fraction
from solver.papers.files.package import is_on, setting

_BEYOND_PRIMARY_SCHOOL = ("nary", "m", "acc", "limUpp", "limLow", "sPre")
_STRIKES = ("strikeH", "strikeV", "strikeBLTR", "strikeTLBR")


def _text(run: Element) -> str:
    return "".join(text.text or "" for text in run.iter("t"))


def read_equation(element: Element | None, read_run: Callable[[Element], str] = _text) -> str:
    """What can't be written on one line becomes a picture, so that its question is not trusted."""
    if element is None or element.tag.endswith("Pr") or _is_removed(element):
        return ""
    if element.tag == "r":
        return read_run(element).replace("−", "-").replace("∗", "×")
    parts = [(child.tag, read_equation(child, read_run)) for child in element]
    whole = "".join(text for _, text in parts)
    if not whole and any(text.text for text in element.iter("t")):
        # All its text is hidden or struck out, and its bar or brackets go with that.
        return ""

    def part(tag: str, between: str = "") -> str:
        return between.join(text for other, text in parts if other == tag)

    match element.tag:
        case "f" if setting(element, "fPr/type") == "noBar":
            return PICTURE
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
            return opening + (part("e", between) or " ") + closing
        case "borderBox":
            return boxed(whole)
        case "acc" | "bar" | "limUpp" if part("e").isdecimal() and _marks_recurring(element, part("lim")):
            return recurring(part("e"))
        case "eqArr" | "oMathPara":
            return part("e", "\n") + part("oMath", "\n")
    return PICTURE if element.tag in _BEYOND_PRIMARY_SCHOOL else whole


def _is_removed(element: Element) -> bool:
    match element.tag:
        case "phant":
            return not is_on(setting(element, "phantPr/show") or "on")
        case "borderBox":
            return any(is_on(setting(element, f"borderBoxPr/{strike}")) for strike in _STRIKES)
    return element.tag in ("del", "moveFrom")


def _marks_recurring(element: Element, above: str) -> bool:
    mark = setting(element, "accPr/chr") or above.strip()
    return mark in (*DOTS, "\u0305", "¯") or setting(element, "barPr/pos") == "top"


def _power(exponent: str) -> str:
    if exponent in ("∘", "°"):
        return "°"
    return raised(exponent) if exponent.isdigit() or not exponent else f"^({exponent})"
