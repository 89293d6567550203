"""Rewritten rows that show whether a model reads a problem or leans on its surface.

The sentences here are kept apart from training's augmentations, so that a model hasn't seen them.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple
from zlib import crc32

from solver.language.lexicon import BLANK, INTERROGATIVE
from solver.language.script import fold, has_chinese, is_traditional, simplify, traditionalise
from solver.language.sentences import clause_spans
from solver.research.data.figures import stated_numbers
from solver.research.data.rows import Row
from solver.research.evaluation.report import RowResult

Probe = Literal["no_question", "question_first", "reordered", "irrelevant_number", "no_fact", "other_script"]
UNANSWERABLE: tuple[Probe, ...] = ("no_question", "no_fact")

_STOPS = "，,；;。．.？?！! "
_ASKS = re.compile(rf"{INTERROGATIVE}|{BLANK}|\?|求")
# A clause with one of these leans on what came before it, or tells of what happened next.
_FOLLOWS_ON = re.compile("[又再还先后剩余这那其它他她也就则但而却已了]|^[比是占正恰刚共一平]|如果|结果|现在")
_ASIDES = ("那天的气温是{}摄氏度", "附近的门牌是{}号", "电视上正播放第{}集连续剧", "窗外停着一辆{}路公交车")
_ASIDE_NUMBERS = (17, 19, 23, 29, 31, 37)


class Probed(NamedTuple):
    """A row before and after it was rewritten."""

    row: Row
    before: RowResult
    text: str
    after: RowResult


class ProbeResult(NamedTuple):
    probe: Probe
    cases: Sequence[Probed]

    def is_confident_error(self, case: Probed) -> bool:
        """Where the rewritten problem has no answer, any confident one is an error."""
        is_wrong = self.probe in UNANSWERABLE or not case.after.answer_is_right
        return is_wrong and case.after.status == "confident"

    def counts(self) -> dict[str, int]:
        """`right` is of the row's original answer. Without a question or a fact, that is a guess."""
        return {
            "rows": len(self.cases),
            "right_before": sum(case.before.answer_is_right for case in self.cases),
            "right": sum(case.after.answer_is_right for case in self.cases),
            "confident_errors": sum(map(self.is_confident_error, self.cases)),
        }


def rewrite(rows: Sequence[Row]) -> dict[Probe, dict[int, Row]]:
    """For each probe, the rows that it applies to, by their places."""
    return {
        probe: {
            place: replace(row, text=text)
            for place, row in enumerate(rows)
            if row.answers and (text := change(row)) and text != row.text
        }
        for probe, change in PROBES.items()
    }


def run_probes(
    rows: Sequence[Row], results: Sequence[RowResult], score: Callable[[list[Row]], Sequence[RowResult]]
) -> list[ProbeResult]:
    """`results` are those of the rows as written."""
    probed = []
    for probe, changed in rewrite(rows).items():
        outcomes = zip(changed.items(), score(list(changed.values())), strict=True)
        cases = [Probed(rows[place], results[place], row.text, after) for (place, row), after in outcomes]
        probed.append(ProbeResult(probe, cases))
    return probed


def _parts(text: str) -> tuple[list[str], str]:
    """The facts, each with its stop, and the question. No facts unless one question ends a story."""
    clauses = [text[start:end] for start, end in clause_spans(text)]
    asking = [place for place, clause in enumerate(clauses) if _ASKS.search(fold(clause))]
    if not has_chinese(text) or len(asking) != 1 or any(map(stated_numbers, clauses[asking[0] + 1 :])):
        return [], text
    return clauses[: asking[0]], "".join(clauses[asking[0] :])


def _as_sentence(facts: Sequence[str]) -> str:
    return "".join(facts).rstrip(_STOPS) + "。"


def _no_question(row: Row) -> str | None:
    facts, _ = _parts(row.text)
    return _as_sentence(facts) if facts else None


def _question_first(row: Row) -> str | None:
    facts, question = _parts(row.text)
    return f"{question.rstrip(_STOPS)}？已知{_as_sentence(facts)}" if facts else None


def _reordered(row: Row) -> str | None:
    """Two neighbouring facts change places. Among three, one without a subject could take another's."""
    facts, question = _parts(row.text)
    places = [place for place, fact in enumerate(facts) if stated_numbers(fact)]
    if len(places) != 2 or places[1] != places[0] + 1:
        return None
    first, second = (facts[place].rstrip(_STOPS) for place in places)
    if _FOLLOWS_ON.search(fold(first)) or _FOLLOWS_ON.search(fold(second)):
        return None
    swapped = f"{second}，{first}{facts[places[1]][len(second) :]}"
    return "".join([*facts[: places[0]], swapped, *facts[places[1] + 1 :], question])


def _irrelevant_number(row: Row) -> str | None:
    facts, question = _parts(row.text)
    taken = {number.value for number in stated_numbers(row.text)} | {each.number for each in row.answers}
    numbers = [number for number in _ASIDE_NUMBERS if number not in taken]
    if not facts or not numbers:
        return None
    draw = crc32(row.text.encode(errors="replace"))
    aside = _ASIDES[draw % len(_ASIDES)].format(numbers[draw // len(_ASIDES) % len(numbers)])
    return f"{_as_sentence(facts)}{traditionalise(aside) if is_traditional(row.text) else aside}。{question}"


def _no_fact(row: Row) -> str | None:
    """Without the last fact that alone states a number of the gold equation, or one of only two numbers."""
    facts, question = _parts(row.text)
    stated = [number.value for number in stated_numbers(row.text)]
    if row.program:
        needed = {leaf.value for leaf in row.program.leaves}
    else:
        needed = set(stated) if len(stated) == 2 and row.answer not in stated else set()
    for place in reversed(range(len(facts)) if len(facts) > 1 else ()):
        own = [number.value for number in stated_numbers(facts[place])]
        if any(value in needed and value != 1 and stated.count(value) == 1 for value in own):
            return "".join([*facts[:place], *facts[place + 1 :], question])
    return None


def _other_script(row: Row) -> str:
    return simplify(row.text) if is_traditional(row.text) else traditionalise(row.text)


PROBES: dict[Probe, Callable[[Row], str | None]] = {
    "no_question": _no_question,
    "question_first": _question_first,
    "reordered": _reordered,
    "irrelevant_number": _irrelevant_number,
    "no_fact": _no_fact,
    "other_script": _other_script,
}
