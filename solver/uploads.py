"""What a teacher brings: pasted text, a worksheet file or a saved answer key."""

from typing import BinaryIO

from solver.explaining.answer_key import AnswerKey
from solver.reading.files import MAX_FILE_BYTES, read_worksheet
from solver.reading.saved import MAX_SAVED_BYTES
from solver.reading.sheets import split_sheet
from solver.reading.worksheet import Question, Worksheet


def open_text(text: str, max_questions: int | None = None) -> Worksheet:
    """Blank text is one question too, so that it gets a result with a reason."""
    sheet = split_sheet(text, max_questions)
    return sheet if sheet.questions else Worksheet(questions=(Question(text=text, body=text),))


def open_file(name: str, stream: BinaryIO, max_questions: int | None = None) -> Worksheet | AnswerKey:
    # One byte over a limit is enough for the reader to refuse it.
    if name.lower().endswith(".json"):
        return AnswerKey.from_json(stream.read(MAX_SAVED_BYTES + 1))
    return read_worksheet(name, stream.read(MAX_FILE_BYTES + 1), max_questions)
