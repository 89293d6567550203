"""Telling a class's answers, which are for marking, from a paper."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from solver.core.messages import SuanshuError
from solver.core.patterns import regex
from solver.language.lexicon import ONE_TO_TEN
from solver.language.script import fold

FORM_NUMBER = regex(r"[0-9]{1,3}[、.] ?(?![0-9]+$)|[0-9]{1,3}、")
"""What 问卷星 puts before each of its questions, the name among them."""
_NAME = regex(
    r"(?:请?(?:输入|填写|写下|问)|[你您]的?|学生的?|同学的?|your |pupil'?s? |student'?s? |full )*"
    r"(?:姓 *名|名字|学生|同学|names?|pupils?|students?)(?:是什么|是)?(?: ?\(.*\))?[ :?*]*"
)
_FROM_A_FORM = regex("提交答卷时间|时间戳[记]?|timestamp")
_LABEL = regex(rf"(?:第|q)?(?:[{ONE_TO_TEN}]{{1,2}}[-.、(]?)?[0-9]{{1,3}}[-.()0-9]{{0,6}}题?")
_ROWS_SEEN, _ROWS_ABOVE, _LONGEST_NAME = 40, 4, 30


def is_name_heading(cell: str) -> bool:
    text = fold(cell).strip()
    number = FORM_NUMBER.match(text)
    return len(text) < 60 and _NAME.fullmatch(text[number.end() if number else 0 :]) is not None


def refuse_class_grid(rows: Iterable[Sequence[str]]) -> None:
    """A table of pupils inside a problem has the question under it, or headings that are no labels."""
    seen = list(islice((cells for cells in rows if any(cells)), _ROWS_SEEN))
    for at, header in enumerate(seen[:_ROWS_ABOVE]):
        headings, below = [fold(cell[:_LONGEST_NAME]).strip() for cell in header], seen[at + 1 :]
        name = next((place for place, cell in enumerate(header) if is_name_heading(cell)), None)
        labels = sum(_LABEL.fullmatch(each) is not None for each in headings)
        if name is None or not below or not (labels > 1 or any(map(_FROM_A_FORM.fullmatch, headings))):
            continue
        names = (cells[name] if name < len(cells) else "" for cells in seen[:at] + below)
        if not any(len(each) > _LONGEST_NAME or re.search("[?？。=＝]", each) for each in names):
            raise SuanshuError("marking.is_a_grid")


def refuse_pasted_grid(text: str) -> None:
    lines = text[:20_000].split("\n")
    refuse_class_grid(
        line.split("\t") if "\t" in line else re.split("[,，;| ]+", line.strip()) for line in lines
    )
