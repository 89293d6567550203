"""Lines of sums and conversions, several to a line, with or without their results."""

import re

from solver.language.folding import HAN, fold, split_at
from solver.language.lexicon import BLANK
from solver.language.sentences import is_arithmetic

_BLANK = re.compile(BLANK)
_STAR = re.compile(r"(?:^\*|(?<=\s\s)\*|[★☆※])(?=\d)")  # marks a sum to be checked
_LEAD_IN = re.compile(rf"{HAN}{{2,12}}[:。 ] *")
_GAP = re.compile(r"(?<=[\d)\]}%=≈□?$])(?:[ \t]++|[;,、] ++|[;、])(?=[\d(\[{□$\\xX])|(?<=□)(?=\d)")
_WHOLE_THEN_FRACTION = re.compile(r"(?<![\d./])\d+ \d+/\d")
_CONVERSION_GAP = re.compile(rf"(?<=□){HAN}{{1,4}}+\s++(?=[\d.]+ ?{HAN}[^=,。]{{0,12}}=)")
_RESULT = re.compile(r"[=≈] *(?=\(? *-?\d)")
_UNSOLVED = re.compile(rf"{BLANK}|[xX](?! ?\d)|[○◯?]")


def split_drill(line: str) -> list[str]:
    """Each sum or conversion of the line; nothing if the line is no such drill."""
    line = _STAR.sub("", line)
    folded = _BLANK.sub(lambda match: "□" * len(match[0]), fold(line))
    if conversions := [match.end() for match in _CONVERSION_GAP.finditer(folded)]:
        return [piece.strip() for piece in split_at(line, conversions)]
    lead_in = _LEAD_IN.match(folded)
    start = lead_in.end() if lead_in else 0
    if not is_arithmetic(folded[start:].replace("、", ";")):
        return []
    gaps = [gap.end() for gap in _GAP.finditer(folded, start) if not _is_in_mixed_number(folded, gap)]
    cuts: list[int] = []
    for gap, end in zip(gaps, [*gaps[1:], len(line)], strict=False):
        # What follows a gap is a new sum if it has an operation of its own, and else the last one's result.
        if is_arithmetic(folded[gap:end].rstrip("、")):
            cuts.append(gap)
    return [piece.strip().rstrip(";；,，、") for piece in split_at(line, cuts)]


def cut_result(drill: str) -> tuple[str, str]:
    """`36÷4＝9` as `36÷4＝` and `＝9`."""
    folded = fold(drill)
    result = _RESULT.search(folded)
    if not result or not result.start():
        return drill, ""
    if _UNSOLVED.search(folded) or re.search(r"\( *[√✓✔×✗✘○] *\)", folded):
        return drill, ""
    return drill[: result.start() + 1], drill[result.start() :]


def _is_in_mixed_number(folded: str, gap: re.Match[str]) -> bool:
    before = re.search(r"(=?) ?[\d./]+$", folded[max(gap.start() - 12, 0) : gap.start()])
    if before is None or gap[0] != " ":
        return False
    whole = before[0].lstrip("= ")
    is_result = bool(before[1]) and not re.match(r"\d+/\d+(?: |$)", folded[gap.end() : gap.end() + 12])
    return not is_result and bool(_WHOLE_THEN_FRACTION.match(f"{whole} {folded[gap.end() : gap.end() + 12]}"))
