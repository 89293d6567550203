"""Model-written questions about other values of the training rows' stories, most of them intermediate."""

import json
from collections.abc import Iterable, Iterator
from functools import cache

from solver.classroom.new_questions.stories import Told
from solver.core.parser import parse
from solver.core.paths import ASSETS
from solver.language.reader import read_problem
from solver.research.data.rows import Row

_FILES = ASSETS / "data" / "questions"


@cache
def written_questions(dataset: str) -> dict[str, dict[str, str]]:
    """Row id -> expression -> the question that it answers."""
    file = {path.stem: path for path in _FILES.glob("*.json")}.get(dataset)
    return json.loads(file.read_bytes()) if file else {}


def written_rows(dataset: str, rows: Iterable[Row], *, cutting: bool = False) -> Iterator[Row]:
    """Each row's story with each question that was written for it. `cutting` adds the stories cut down."""
    questions = written_questions(dataset)
    for row in rows:
        if row.id in questions:
            told = Told(read_problem(row.text))
            for expression, question in questions[row.id].items():
                target = parse(expression)
                for end in told.story_ends(told.bind(target))[: 1 + cutting]:
                    yield Row.of(row.id, told.story_up_to(end) + question, target.value, target)
