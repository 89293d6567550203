"""Rows of sums, conversions, comparisons and equations, with or without their results."""

import re
from functools import lru_cache

from solver.core.patterns import regex
from solver.language.folding import HAN, fold, split_at
from solver.language.lexicon import BLANK
from solver.language.sentences import NUMERAL, count_numbers, is_arithmetic
from solver.language.units import meanings
from solver.papers.sheets.instructions import STAR

_BLANK = regex(rf"{BLANK}|\( *[<>=] *\)|\((?:商|余数)\)")
_STAR = regex(rf"(?:^|(?<=\s\s)|(?<=\t)|(?<== )|(?![*△☆])|(?<= )(?!\*)){STAR} ?(?=\d|\([\dx]|x[-+×÷*])")
_NOTE = regex(r"\((?=[^()]{0,12}(?:保留|精确|[验简]算|检验|小数|[竖直]式))[^()]{2,24}\)|验算:?")
_UNIT = regex(rf"(?<=[\d□]) ?({HAN}{{1,5}}|[A-Za-z]{{2,3}}[²³]?|L)")
_LEAD_IN = regex(rf"{HAN}{{2,12}}[:。 ] *")
_GAP = regex(
    r"(?<=[\d)\]}%=≈□?²³a-zX])(?:[ \t]++|[;,、] ++|[;、])(?=[\d(\[{□△a-zX])"
    r"|(?<=□)(?=\d)|(?<==)(?=\d[^=]{0,40}(?:=[^=]{1,40}){0,40}=$)"
)
_WIDE_GAP = regex(r"(?<=[^\s(:和与、,])(?:\t|  )\s*(?=[^\s)=:和与、,])")
_BETWEEN_SIDES = regex(r"[\d)%](?:\|□++\s*|\s*□++\|)[\d(]")  # | is the gap
_SENTENCE = regex(rf"[。?]|,(?! ?\d)|(?:(?!{NUMERAL}){HAN}){{5}}|^[答解]")
_RELATION = regex("[=≈○◯□<>]")
_THOUSANDS = regex(r"(?<![\d./])\d{1,3}(?: \d{3})++(?![\d/])")
_RESULT = regex(r"[=≈] *(?=\(? *-?\d)")
_FILLED_OPERAND = r"\[[\d. ]+\]|(?<=[-+×÷])\([\d. ]+\)|\([\d. ]+\)(?=[-+×÷])"
_UNSOLVED = regex(
    rf"{BLANK}|[a-wyz△☆]|[xX](?! ?\d)|[○◯?]|\( *[√✓✔×✗✘○<>=] *\)|\((?:商|余数)\)|{_FILLED_OPERAND}"
)
_SOLUTION = regex(r"[\s(,;]+(?=[a-z] ?= ?[\d./又]+\)?$)")


@lru_cache(maxsize=64)
def split_drill(line: str) -> tuple[str, ...]:
    """Each sum, conversion, comparison or equation of the line; nothing if the line is no such drill."""
    masked = _mask(line)
    start = len(lead_in(line))
    if not _is_task(masked[start:].replace("、", ";")):
        return ()
    gaps = list(_GAP.finditer(masked, start))
    is_spread_out = any(len(gap[0]) > 1 or gap[0] == "\t" for gap in gaps)
    starts = [start, *(gap.end() for gap in gaps)]
    gaps = [gap for at, gap in zip(starts, gaps, strict=False) if not _is_within_one(at, gap, is_spread_out)]
    cuts = [start]
    for gap, end in zip(gaps, [*(gap.start() for gap in gaps[1:]), len(line)], strict=False):
        # What follows a gap is a new sum if it has an operation of its own, and else the last one's result.
        if _is_task(masked[cuts[-1] : gap.start()]) and _is_task(masked[gap.end() : end]):
            cuts.append(gap.start() + len(gap[0].rstrip()))
    cells = tuple(piece.strip().rstrip(";；,，、") for piece in split_at(line, cuts[1:]))
    # `23×7＝161；161÷7＝（ ）` gives a fact and asks one thing.
    asking = [bool(_BLANK.search(fold(cell))) for cell in cells]
    is_given_first = any(asking) and not asking[0] and cut_result(cells[0])[1] and re.search("[;,]", masked)
    return (line.strip(),) if is_given_first else cells


def lead_in(line: str) -> str:
    """The `口算：` of `口算：36÷4＝`."""
    found = _LEAD_IN.match(fold(line[:20]))
    return line[: found.end()] if found else ""


def split_cells(line: str) -> list[str]:
    """`12:18   0.5:2`: what a row lists for a heading's task."""
    line = line.replace("\n", "\t")
    gaps = (gap.end() for gap in _WIDE_GAP.finditer(_mask_blanks(line)))
    cells = [cell.strip() for cell in split_at(line, gaps)]
    are_values = all(
        len(cell) <= 30 and count_numbers(cell) and not _SENTENCE.search(fold(cell)) for cell in cells
    )
    return cells if are_values and not any(cut_result(cell)[1] for cell in cells) else []


def take_star(drill: str) -> tuple[str, bool]:
    """A star marks a sum for what the heading says of such sums."""
    star = _STAR.match(fold(drill))
    return (drill[star.end() :], True) if star else (drill, False)


def cut_result(drill: str, *, is_statement: bool = False) -> tuple[str, str]:
    """`36÷4＝9` as `36÷4＝` and `＝9`."""
    folded = fold(drill)
    if (solution := _SOLUTION.search(folded)) and "=" in folded[: solution.start()]:
        return drill[: solution.start()], drill[solution.end() :].rstrip(")）")
    result = _RESULT.search(folded)
    if is_statement or not result or not result.start() or _UNSOLVED.search(folded):
        return drill, ""
    return drill[: result.start() + 1], drill[result.start() :]


def join_thousands(text: str, *, is_drill: bool) -> str:
    """`12 000` as `12000`. In a story, `105 210 315` is rather a list."""

    def joined(number: re.Match[str]) -> str:
        first, *groups = number[0].split()
        is_one = is_drill or len(first) < 3 or any(group[0] == "0" for group in groups)
        is_in_list = not is_drill and re.search(r"\d $", text[: number.start()][-2:])
        return "".join([first, *groups]) if is_one and not is_in_list else number[0]

    return _THOUSANDS.sub(joined, re.sub("(?<=\\d)[\u00a0\u2009\u202f](?=\\d{3})", " ", text))


def _mask_blanks(line: str) -> str:
    """Folding narrows a full-width space, which parts cells as a tab does."""
    masked = _BLANK.sub(lambda match: "□" * len(match[0]), fold(line))
    return re.sub(" ", lambda space: "\t" if line[space.start()] == "\u3000" else " ", masked)


def _mask(line: str) -> str:
    """As long as the line, with □ for blanks, % for units and notes, and tabs for stars."""
    masked = _mask_blanks(line)
    masked = _STAR.sub(lambda match: "\t" * len(match[0]), masked)
    masked = _NOTE.sub(lambda match: "%" * len(match[0]), masked)
    if re.search("[□○◯]|= *(?:\t|  |$)", masked):
        masked = _UNIT.sub(
            lambda match: "%" * len(match[0]) if meanings(match[1].lower()) else match[0], masked
        )
    return masked


def _is_task(masked: str) -> bool:
    return is_arithmetic(re.sub("%+ *= *□", "×□", masked))


def _is_within_one(start: int, gap: re.Match[str], is_spread_out: bool) -> bool:
    """Whether a narrow gap lies inside a mixed number, a spaced thousand or a compound measure."""
    masked = gap.string
    before, after = masked[start : gap.start()][-80:], masked[gap.end() : gap.end() + 40]
    if _BETWEEN_SIDES.search(masked[max(gap.start() - 40, 0) : gap.start()] + "|" + after):
        return True
    if not gap[0]:
        return "=" not in before or (before.endswith("=") and bool(re.search("[%□a-z]", before + after)))
    if gap[0] != " ":
        return False
    if before.endswith("%"):
        return not _RELATION.search(before) and re.match(r"[\d.]+%", after) is not None
    if not re.search(r"(?<![\d./])\d+$", before):
        return False
    is_result = re.search(r"= ?\d+$", before) is not None
    if re.match(r"\d+/\d", after):
        return not is_result or re.match(r"\d+/\d+(?:\s|$)", after) is not None
    if not re.search(r"(?<!\d)\d{1,3}$", before) or not re.match(r"\d{3}(?![\d/])", after):
        return False
    if after[0] == "0" or is_spread_out:
        return True
    # `25×4 125×8` is two sums, and so is `3×4= 12 100÷4= 25`.
    if is_result or re.search(r"= \d+$", masked[: gap.start()][-6:]):
        return False
    return "=" in after or not _is_task(before) or bool(_THOUSANDS.search(masked[: gap.start()][-40:]))
