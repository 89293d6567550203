"""A row as a file has it, and the headings that say which cell is what."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from solver.core.answers import Answer
from solver.core.messages import LANGUAGES, Message, message, translate
from solver.language.script import fold
from solver.papers.files.columns import cell_at, first_named, heading_name, named_columns
from solver.research.data.rows import Split

# Beside the headings that a worksheet may have. All are simplified, in lower case and without spaces.
_WHOLE_TEXT_NAMES = ("rawtext", "originaltext", "原文", "原题")
_EQUATION_NAMES = (
    *("expression", "equation", "equations", "formula", "expr"),
    *("算式", "列式", "综合算式", "方程", "方程式", "表达式", "运算式", "计算式", "式子", "公式"),
)
_SPLIT_NAMES = (
    "split",
    "subset",
    "partition",
    "划分",
    "数据划分",
    "切分",
    "分割",
    "子集",
    "set",
    "数据集",
    "资料集",
)
_GRADE_NAMES = ("grade", "年级")
_SPLIT_SPELLINGS: dict[Split, tuple[str, ...]] = {
    "train": ("train", "training", "训练"),
    "validation": ("validation", "valid", "val", "dev", "development", "验证", "开发"),
    "test": ("test", "testing", "测试"),
}
OWN_PREFIX = "column:"
"""Sets a user's column apart from the model's fields, in results that are written out."""
_MOST_OTHERS, _LONGEST_LABEL = 20, 100
# pandas writes the ids of a column that has a gap as 1.0, 2.0…
_WHOLE_FLOAT = re.compile(r"^([0-9]+)\.0$")


class RawRow(NamedTuple):
    line: int
    text: str = ""
    answer: str = ""
    equation: str = ""
    id: str = ""
    split: str = ""
    grade: str = ""
    sheet: str = ""
    fault: Message | None = None
    answers: tuple[Answer, ...] = ()
    """In place of `answer`, from a file that holds them typed."""
    columns: tuple[tuple[str, str], ...] = ()


class Headings(NamedTuple):
    text: int
    story: int | None = None
    answer: int | None = None
    equation: int | None = None
    id: int | None = None
    split: int | None = None
    grade: int | None = None
    others: tuple[tuple[str, int], ...] = ()
    """The user's own columns, by their headings."""
    is_solved: bool = False

    def entry(self, line: int, cells: Sequence[str]) -> RawRow:
        *known, others, is_solved = self
        text, story, answer, equation, row_id, split, grade = (cell_at(cells, at).strip() for at in known)
        own = tuple(
            (name, cell)
            for name, at in others
            if 0 < len(cell := cell_at(cells, at).strip()) <= _LONGEST_LABEL
        )
        row_id = _WHOLE_FLOAT.sub(r"\1", row_id)
        fault = message("data.only_solved") if is_solved and not (answer or equation) else None
        return RawRow(line, story + text, answer, equation, row_id, split, grade, fault=fault, columns=own)


@lru_cache(maxsize=64)
def read_headings(header: tuple[str, ...]) -> Headings | None:
    """None where no heading names the problems."""
    written, header = header, tuple(map(fold, header))
    names = [heading_name(cell) for cell in header]
    find = partial(first_named, names)
    whole_text = find(_WHOLE_TEXT_NAMES)
    columns = named_columns(header if whole_text is None else (*header, "text"))
    if columns is None:
        return None
    text, story = (columns.problem, columns.story) if whole_text is None else (whole_text, None)
    answer, equation = find(("answers",)), find(_EQUATION_NAMES)
    answer = columns.answer if answer is None else answer
    gold = find(("goldanswers", "goldanswer")), find(("goldexpression", "goldequation"))
    # Beside a gold answer, as in an export of cases, `answer` and `expression` are a model's.
    if gold[0] is not None:
        answer, equation = gold
    elif gold[1] is not None:
        answer, equation = answer if equation is None else None, gold[1]
    # A key, or what `suanshu solve` prints, holds the model's answers. Only the sheet's own can be gold.
    is_solved = "includedanswerdiffers" in names or not _review_headings().isdisjoint(names)
    if is_solved and gold == (None, None):
        answer, equation = find(("includedanswer",)), None
    known = (text, story, answer, equation, columns.id, find(_SPLIT_NAMES), find(_GRADE_NAMES))
    taken = {*known, columns.answer}
    is_an_export = is_solved or "answerisright" in names
    others = [
        (name.strip().removeprefix(OWN_PREFIX), at)
        for at, name in enumerate(written)
        if at not in taken and names[at] and (name.startswith(OWN_PREFIX) or not is_an_export)
    ]
    return Headings(*known, tuple(others[:_MOST_OTHERS]), is_solved)


@cache
def _review_headings() -> frozenset[str]:
    """Every key that is exported as a table has this column."""
    return frozenset(heading_name(translate("exports.column_review", each, count=0)) for each in LANGUAGES)


@lru_cache(maxsize=64)
def read_split(written: str) -> Split | None:
    name = heading_name(fold(written)).removesuffix("set").removesuffix("集")
    return next((split for split, spellings in _SPLIT_SPELLINGS.items() if name in spellings), None)
