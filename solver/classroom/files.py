"""What a teacher brings and takes away: pasted text, a paper or a saved key in, and a key out."""

import re
from typing import BinaryIO, Literal, cast

from solver.classroom.exports import FileFormat, export
from solver.classroom.exports.handout import Handout, HandoutItem, KeyStyle
from solver.classroom.exports.in_place import write_in_place
from solver.classroom.key import AnswerKey
from solver.core.messages import Language
from solver.core.paper import Item, Paper
from solver.core.saved import MAX_SAVED_BYTES
from solver.language.script import script_of
from solver.papers.files import MAX_FILE_BYTES, Progress, read_paper
from solver.papers.files.class_grids import refuse_pasted_grid
from solver.papers.sheets import split_sheet

Copy = Literal["key", "pupils", "guided"]
_UNFIT_FOR_A_NAME = re.compile(r'[\x00-\x1f\\/:*?"<>|\ufffc]')
_LONGEST_NAME = 60


def key_file(
    key: AnswerKey, file_format: str, language: Language, copy: Copy = "key", style: KeyStyle = "worked"
) -> bytes:
    if file_format == "json":
        return key.to_json().encode()
    if copy != "key":  # Nobody knows that a variant of an unchecked answer can be solved.
        sound = (each for each in key.entries if not (each.generated == "variant" and each.needs_review))
        key = key.model_copy(update={"entries": tuple(sound)})
    handout = _handout(key, language, has_labels(key, copy))
    return export(handout, cast(FileFormat, file_format), for_pupils=copy != "key", style=style)


def answered_file(key: AnswerKey, language: Language, name: str, content: bytes) -> bytes:
    """Her own Word file or PDF, with the key written into it."""
    return write_in_place(_handout(key, language, False), name, content)


def _handout(key: AnswerKey, language: Language, shows_labels: bool) -> Handout:
    return Handout(
        title=key.title,
        items=tuple(HandoutItem.of(entry, shows_labels) for entry in key.entries),
        layout=key.layout,
        language=language,
        script=sheet_language(key),
        source=key.source,
    )


def has_labels(key: AnswerKey, copy: Copy) -> bool:
    return copy == "guided" or (copy == "key" and key.shows_labels)


def sheet_language(key: AnswerKey) -> Language:
    found = key.script or script_of("".join(entry.computed.question.text for entry in key.entries))
    return found or ("zh-Hant" if key.layout == "taiwan" else "zh-Hans")


def file_stem(key: AnswerKey, file_name: str | None = None) -> str:
    """What a download is named after: the paper's title, or else her file."""
    name = key.title or (file_name or "").rpartition(".")[0]
    return " ".join(_UNFIT_FOR_A_NAME.sub(" ", name).split())[:_LONGEST_NAME].strip(". ")


def open_text(text: str, max_questions: int | None = None) -> Paper:
    """Blank text is one question too, so that it gets a result with a reason."""
    refuse_pasted_grid(text)
    sheet = split_sheet(text, max_questions)
    return sheet if sheet.items else Paper(items=(Item(text=text, body=text),))


def open_file(
    name: str, stream: BinaryIO, max_questions: int | None = None, progress: Progress | None = None
) -> Paper | AnswerKey:
    # One byte over a limit is enough for the reader to refuse it.
    if name.lower().endswith(".json"):
        return AnswerKey.from_json(stream.read(MAX_SAVED_BYTES + 1))
    return read_paper(name, stream.read(MAX_FILE_BYTES + 1), max_questions, progress)
