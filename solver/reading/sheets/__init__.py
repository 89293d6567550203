"""From pasted text to its questions."""

from solver.reading.worksheet import Question, Worksheet


def split_problem(text: str) -> tuple[Question, ...]:
    return (Question(text=text.strip(), body=text.strip()),)


def split_sheet(text: str) -> Worksheet:
    lines = [line for line in text.splitlines() if line.strip()]
    return Worksheet(questions=tuple(question for line in lines for question in split_problem(line)))
