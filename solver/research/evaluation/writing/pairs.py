"""Pairs of a tagged passage and its question: cut from problems, or read from a file in the paper's form."""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from solver.classroom.new_questions.stories import Told
from solver.core.expression import Expression, Operation
from solver.core.messages import SuanshuError
from solver.language.lexicon import INTERROGATIVE
from solver.language.reader import read_problem
from solver.models.writer.passage import Passage
from solver.models.writer.words import Word, plain_words
from solver.research.data.datasets import load_rows
from solver.research.data.labels import labelled, shipped_labels
from solver.research.data.overlap import HeldOut
from solver.research.data.rows import Row, Split
from solver.solving.story.wanted import find_asks

# Its standard split is kept as it is, though some of its stories come again with other numbers.
_STANDARD_SET = "math23k"
_OPENINGS = frozenset(("那么", "问", "请问", "试问", "求", "则", "那", ":", "请"))
_ENDINGS = frozenset(("?", ".", ",", "呢", "吗", "!", ")", "(", "_"))


class Pair(NamedTuple):
    passage: Passage
    question: tuple[str, ...]
    """Of a problem, without the question mark, which every question gets."""


def load_pairs(dataset: str, split: Split) -> tuple[list[Pair], int]:
    """The pairs, and how many rows there were."""
    if is_passage_file(dataset):
        pairs = passage_pairs(Path(dataset))
        return pairs, len(pairs)
    rows = load_rows(dataset, split)
    return cut_pairs(rows), len(rows)


def training_rows(dataset: str, held_out: HeldOut, limit: int | None = None) -> list[Row]:
    """Those that have an equation, their own or a shipped label."""
    labels = shipped_labels().get(dataset, {})
    rows = (
        labelled(row, labels[row.id]) if row.id in labels else row
        for row in load_rows(dataset, "train")[:limit]
    )
    loosely = dataset != _STANDARD_SET
    return [row for row in rows if row.equation and not held_out.matches(row.text, whatever_numbers=loosely)]


def cut_pairs(rows: Iterable[Row]) -> list[Pair]:
    return [pair for row in rows if row.equation and (pair := cut_pair(row.text, row.equation))]


def cut_pair(text: str, equation: Expression) -> Pair | None:
    """None unless the text is a story and then one question, and the equation takes a step."""
    try:
        problem = read_problem(text)
    except SuanshuError:
        return None
    told = Told(problem)
    cut, target = told.cut, told.bind(equation)
    if len(find_asks(told.story)) != 1 or not cut.story_end or not isinstance(target, Operation):
        return None
    question = _as_question([word for word in told.words if word.start >= cut.question_start])
    return (
        Pair(Passage.for_target(problem, cut.story_end, target, told.words), question) if question else None
    )


def _as_question(words: Sequence[Word]) -> tuple[str, ...]:
    """Math23K has 求这个数 and 这个数= for 这个数是多少, and instructions after the question mark."""
    texts = [word.text for word in words]
    while texts and texts[0] in _OPENINGS:
        del texts[0]
    texts = texts[: min((texts.index(mark) for mark in ("?", ".") if mark in texts), default=len(texts))]
    while texts and texts[-1] in _ENDINGS:
        texts.pop()
    texts = ["是" if text == "=" else text for text in texts]
    if texts and not re.search(f"{INTERROGATIVE}|多[长远重高久大深宽]", "".join(texts)):
        texts += ["多少"] if texts[-1] in ("是", "为") else ["是", "多少"]
    return tuple(texts)


def is_passage_file(dataset: str) -> bool:
    try:
        with Path(dataset).open(encoding="utf-8-sig") as lines:
            first = json.loads(next(filter(str.strip, lines), "{}"))
    except (OSError, ValueError):
        return False
    return isinstance(first, dict) and "passage" in first


def passage_pairs(path: Path) -> list[Pair]:
    """Each line has `passage`, `answer`, `question`, and `answer_start` if the first mention isn't meant."""
    pairs = []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            text, answer, question = row["passage"], row["answer"], plain_words(row["question"])
            start = row.get("answer_start", text.find(answer))
            is_sound = answer.strip() and question and start >= 0 and text.startswith(answer, start)
        except (ValueError, KeyError, TypeError, AttributeError):
            is_sound = False
        if not is_sound:
            raise SuanshuError("training.bad_passage_row", path=path, line=number)
        passage = Passage.for_span(text, start, start + len(answer))
        pairs.append(Pair(passage, tuple(word.text for word in question)))
    return pairs
