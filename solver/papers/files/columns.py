"""Which column of a table holds the problems, and which their ids, answers and choices."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from solver.core.patterns import regex
from solver.language.lexicon import COUNTS_TO_TEN
from solver.language.script import has_chinese, simplify

Cells = Sequence[str]

# In order of preference, simplified, in lower case and without spaces.
_PROBLEM_NAMES = (
    *("题干", "题目内容", "试题内容", "问题内容", "题目文本", "题目文字", "题目叙述", "题目描述", "问题描述"),
    *("题目", "试题", "应用题", "文字题", "习题", "练习题", "问题", "题"),
    *("text", "originaltext", "questiontext", "problemtext", "question", "questions", "problem", "problems"),
    *("wordproblem", "input", "内容", "content"),
)
_STORY_NAMES = ("题干", "情境", "条件", "已知条件", "body", "story", "stem", "context")
_ASKING_NAMES = ("问题", "提问", "question")
_ID_NAMES = (
    *("id", "题号", "编号", "题目编号", "试题编号", "题目id", "序号", "题序", "题次", "项次", "号码"),
    *("questionid", "problemid", "qid", "no", "number", "index", "#"),
)
_ANSWER_NAMES = (
    *("答案", "参考答案", "正确答案", "标准答案", "正解", "得数", "结果", "解答", "答"),
    *("answer", "answers", "ans", "correctanswer", "key", "result", "golden"),
)
_UNIT_NAMES = ("单位", "unit")
_SECTION_NAMES = ("大题", "section")
_CHOICE_NAME = regex(r"(?:选项|option|choice)?([a-f])(?:选项)?")
_NAME_DECORATION = regex(r"[(（][^()（）]*[)）]|[\s_*.:：-]")
_LONGEST_NAME = 30

_ASKS = regex(r"[?？]|多少|[几幾求]|[(（]\s*[)）]|__")
_SUM = regex(r"\d[)）%]?\s*[-+*×÷＋－]\s*[(（]?\d")
_NUMBER = regex(rf"[\d{COUNTS_TO_TEN}兩百半]")
_ID = regex(r"第?[\w#.-]{1,40}[、．)）]?")


@dataclass(frozen=True)
class Columns:
    problem: int
    story: int | None = None
    id: int | None = None
    answer: int | None = None
    unit: int | None = None
    section: int | None = None
    choices: dict[str, int] = field(default_factory=dict)


def cell_at(cells: Cells, column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def is_problem(cell: str) -> bool:
    """Whether a cell reads as a whole problem: a sum, or a sentence with a number that asks something."""
    if not has_chinese(cell):
        return bool(_SUM.search(cell)) and cell.rstrip("?？()（）_ ").endswith(("=", "＝"))
    return len(cell) >= 8 and bool(_ASKS.search(cell) and _NUMBER.search(cell))


def is_answer_heading(text: str) -> bool:
    return heading_name(text) in _ANSWER_NAMES


def first_named(names: Sequence[str], candidates: Sequence[str]) -> int | None:
    """The column of the first candidate that is among the names."""
    return next((names.index(name) for name in candidates if name in names), None)


def named_columns(header: Cells) -> Columns | None:
    """The columns that a header row names, or None if it names no column of problems."""
    names = [heading_name(cell) for cell in header]
    find = partial(first_named, names)
    problem, story, asking = find(_PROBLEM_NAMES), find(_STORY_NAMES), find(_ASKING_NAMES)
    if problem is None:
        return None
    in_two_parts = story is not None and asking is not None
    return Columns(
        problem=asking if in_two_parts and asking is not None else problem,
        story=story if in_two_parts else None,
        id=find(_ID_NAMES),
        answer=find(_ANSWER_NAMES),
        unit=find(_UNIT_NAMES),
        section=find(_SECTION_NAMES),
        choices={
            choice[1].upper(): column
            for column, name in enumerate(names)
            if (choice := _CHOICE_NAME.fullmatch(name))
        },
    )


def guessed_columns(rows: Sequence[Cells]) -> Columns | None:
    """The columns of a table without a header, or None unless one column alone holds its problems."""
    counts = Counter(column for cells in rows for column, cell in enumerate(cells) if is_problem(cell))
    if not counts:
        return None
    problem, count = counts.most_common(1)[0]
    if count < 0.6 * len(rows) or count < 0.9 * counts.total():
        return None

    def filled(column: int) -> list[str]:
        return [cell for cells in rows if (cell := cell_at(cells, column))]

    ids = [column for column in range(problem) if _are_ids(filled(column), count)]
    width = max(map(len, rows))
    answers = [column for column in range(problem + 1, width) if _are_answers(filled(column))]
    return Columns(
        problem=problem, id=ids[0] if ids else None, answer=answers[0] if len(answers) == 1 else None
    )


def heading_name(cell: str) -> str:
    return _NAME_DECORATION.sub("", simplify(cell).lower()) if len(cell) <= _LONGEST_NAME else ""


def _are_ids(cells: list[str], problems: int) -> bool:
    return len(set(cells)) >= 0.8 * problems and all(map(_ID.fullmatch, cells))


def _are_answers(cells: list[str]) -> bool:
    numeric = sum(any(map(str.isdigit, cell)) or cell in "ABCD" for cell in cells)
    workings = sum(bool(_SUM.search(cell)) for cell in cells)
    return numeric > len(cells) / 2 and workings <= len(cells) / 2
