"""What a teacher takes away: an answer key as a file."""

from typing import Literal, cast

from solver.explaining.answer_key import AnswerKey
from solver.exporting import FileFormat, export
from solver.exporting.handout import Handout, HandoutItem
from solver.messages import Language

Copy = Literal["key", "pupils", "guided"]


def key_file(key: AnswerKey, file_format: str, language: Language, copy: Copy = "key") -> bytes:
    if file_format == "json":
        return key.to_json().encode()
    items = tuple(
        HandoutItem(
            solution=entry.solution,
            needs_review=entry.needs_review,
            generated=entry.generated,
            labels=(entry.labels or ()) if has_labels(key, copy) else (),
        )
        for entry in key.entries
    )
    handout = Handout(title=key.title, items=items, layout=key.layout, language=language)
    return export(handout, cast(FileFormat, file_format), for_pupils=copy != "key")


def has_labels(key: AnswerKey, copy: Copy) -> bool:
    return copy == "guided" or (copy == "key" and key.shows_labels)


def sheet_language(key: AnswerKey) -> Language:
    return "zh-Hant" if key.layout == "taiwan" else "zh-Hans"
