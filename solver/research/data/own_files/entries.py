"""A row as a file has it, and the headings that say which cell is what."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from solver.core.messages import Message
from solver.language.script import fold
from solver.papers.files.columns import cell_at, heading_name, named_columns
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


class Headings(NamedTuple):
    text: int
    story: int | None = None
    answer: int | None = None
    equation: int | None = None
    id: int | None = None
    split: int | None = None
    grade: int | None = None

    def entry(self, line: int, cells: Sequence[str]) -> RawRow:
        text, story, *others = (cell_at(cells, column).strip() for column in self)
        answer, equation, row_id, split, grade = others
        return RawRow(line, story + text, answer, equation, _WHOLE_FLOAT.sub(r"\1", row_id), split, grade)


@lru_cache(maxsize=64)
def read_headings(header: tuple[str, ...]) -> Headings | None:
    """None where no heading names the problems."""
    header = tuple(map(fold, header))
    names = [heading_name(cell) for cell in header]

    def find(candidates: Sequence[str]) -> int | None:
        return next((names.index(name) for name in candidates if name in names), None)

    whole_text = find(_WHOLE_TEXT_NAMES)
    columns = named_columns(header if whole_text is None else (*header, "text"))
    if columns is None:
        return None
    text, story = (columns.problem, columns.story) if whole_text is None else (whole_text, None)
    return Headings(
        text, story, columns.answer, find(_EQUATION_NAMES), columns.id, find(_SPLIT_NAMES), find(_GRADE_NAMES)
    )


@lru_cache(maxsize=64)
def read_split(written: str) -> Split | None:
    name = heading_name(fold(written)).removesuffix("set").removesuffix("集")
    return next((split for split, spellings in _SPLIT_SPELLINGS.items() if name in spellings), None)
