"""Which answer goes in which blank, and in what words."""

import re
from collections.abc import Sequence

from solver.core.answers import Answer
from solver.core.paper import Span
from solver.core.solution import Solution
from solver.language.folding import fold

FILL = "\x01"
"""Stands on both sides of an answer that is written into a question's text."""
_EMPTY = re.compile(r"[\s()\[\]【】_?/□☐▢⬜○◯]*")
_BRACKETS = re.compile(r"[(\[【][^()]*[)\]】]")
_BETWEEN_ANSWERS = re.compile(r"[\s,;、。.…·]*")


def is_empty(blank: str) -> bool:
    return _EMPTY.fullmatch(fold(blank)) is not None


def has_brackets(blank: str) -> bool:
    return _BRACKETS.fullmatch(fold(blank)) is not None


def fills(solution: Solution, text: str, blanks: Sequence[Span]) -> list[str]:
    """One for each blank of `text`. None at all unless it is plain which answer is whose."""
    answers, whole, is_typed = solution.answers, solution.written_answer, solution.source == "teacher"
    options = solution.question.choices
    if not (answers and blanks and all(is_empty(text[start:end]) for start, end in blanks)):
        return []
    letters = [
        options[each.choice - 1].letter for each in answers if each.choice and each.choice <= len(options)
    ]
    if letters and not is_typed:
        # An option such as 扇形、折线 stands for several blanks at once.
        return letters if len(letters) == len(blanks) else ["、".join(dict.fromkeys(letters))] * len(blanks)
    if len(blanks) == 1 and (is_typed or len(answers) > 1 or answers[0].kind == "truth"):
        written = [whole or answers[0].printed]
    elif len(blanks) != len(answers):
        return []
    elif is_typed:
        written = [answer.printed for answer in answers]
        if not re.fullmatch(
            _BETWEEN_ANSWERS.pattern.join(["", *map(re.escape, map(fold, written)), ""]), fold(whole)
        ):
            return []
    else:
        written = [
            _value(answer, text[end : end + 2]) for answer, (_, end) in zip(answers, blanks, strict=True)
        ]
    return [
        _without_repeats(each, text[max(start - 2, 0) : start], text[end : end + 8])
        for each, (start, end) in zip(written, blanks, strict=True)
    ]


def _value(answer: Answer, after: str) -> str:
    """With its unit only where the sentence gives none."""
    if answer.unit and not re.match(r"\s*[^\W\d]", after):
        return answer.printed
    return re.sub(r"^\(([^()]*)\)$", r"\1", answer.written or answer.plain)


def _without_repeats(written: str, before: str, after: str) -> str:
    """`25%` before a printed % is 25, and so is `约25` after a printed 约."""
    if re.match("约.", fold(written)) and re.search("[约≈]", fold(before)):
        written = written[1:]
    unit = re.search(r"(?<=[0-9])[^0-9]+$|(?<=.)[折成]$", written)
    return written[: unit.start()] if unit and fold(after).lstrip().startswith(fold(unit[0])) else written


def filled(text: str, blanks: Sequence[Span], answers: Sequence[str]) -> str:
    """Brackets stay around their answer. A rule, a box or a ring gives way to it."""
    for (start, end), answer in reversed(list(zip(blanks, answers, strict=False))):
        marked = f"{FILL}{answer}{FILL}"
        if has_brackets(text[start:end]):
            marked = f"{text[start]}\u00a0{marked}\u00a0{text[end - 1]}"
        elif start < end:
            marked = f" {marked} "
        text = text[:start] + marked + text[end:]
    return text


def widened(text: str, blanks: Sequence[Span]) -> str:
    """With room in each pair of brackets for a child's writing."""
    for start, end in reversed(blanks):
        if has_brackets(text[start:end]) and not text[start + 1 : end - 1].strip():
            text = text[: start + 1] + "\u3000" * max(3, (end - start) // 2) + text[end - 1 :]
    return text
