"""A paper as it was split: its sections and items, and where each stood in the source."""

import hashlib
from collections import Counter
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, model_validator

from solver.core.limits import LONGEST_LINE, abridged, endless
from solver.core.messages import Message, Script
from solver.core.records import Many, Record

PICTURE = "\ufffc"
"""Stands in the text where a file had a picture."""

Span = tuple[int, int]
"""Start and end, as character offsets into `Paper.source`."""

ItemType = Literal[
    "mental",  # 口算, 直接写出得数
    "calculation",  # 计算, 竖式, 脱式, 简算, 估算
    "equation",  # 解方程, 解比例
    "comparison",  # 比大小
    "fill",  # 填空
    "truth",  # 判断, 是非
    "choice",  # 选择
    "number_sentence",  # 列式计算, 文字题
    "word_problem",  # 应用题, 解决问题
    "drawing",  # 画一画, 连一连, 操作, 看图列式
]
Method = Literal[
    "columns",  # 竖式, 直式, 笔算
    "stepwise",  # 脱式, 递等式
    "shortcut",  # 简便计算, 能简算的要简算
    "estimate",  # 估算
    "verify",  # 验算, 检验
    "remainder",  # 有余数的除法
    "equation",  # 列方程
    "proportion",  # 用比例解
    "diagram",  # 画线段图
]


class Option(Record):
    letter: str
    text: str

    @property
    def written(self) -> str:
        """`A. 39元`, `①3`"""
        return f"{self.letter}. {self.text}" if self.letter.isascii() else self.letter + self.text


class Figure(Record):
    jpeg: str = Field(pattern=r"^/9j/[A-Za-z0-9+/]+=*$", repr=False)
    """In base64."""
    width: float = Field(gt=0, le=600)
    """In points, as on the paper."""


class Item(Record):
    text: str
    """As written, with the stem that it shares, but without its label, marks, choices or answer."""
    body: str
    """What the solver reads: `text`, cleaned, with whatever it needs from a table or an instruction."""
    uid: str = ""
    """Names the item in its paper. It survives renumbering and, in a key, every edit."""
    id: str | int | None = None
    """Its row's, in a file of problems."""
    label: str | None = None
    section: str | None = None
    choices: Many[Option] = ()
    included_answer: str | None = None
    """The final answer that the sheet itself gives, as written: `8个`, `B`, `6……2`."""
    fault: Message | None = None
    """Why this row of a file could not be read."""
    doubt: Message | None = None
    """Why the question may have been split wrongly."""
    other_reading: str | None = None
    """The text as it reads the other way, where the sheet leaves both open: `1.36÷4＝` beside `36÷4＝`."""
    stem: str = ""
    """The start of `text` that it shares with the other parts of its problem."""
    type: ItemType | None = None
    """What the nearest heading calls it. The item itself may be of another kind."""
    instructions: Many[str] = ()
    """What the title and the headings above it demand of it, in their words, the outermost first."""
    methods: Many[Method] = ()
    """The ways of working that those instructions, or its own words, ask for."""
    grade: int | None = None
    script: Script | None = None
    """Its paper's, for the words of a working where its own text reads alike in both."""
    marks: float | None = None
    """Only where the sheet gives the item marks of its own."""
    span: Span | None = None
    """Its own words and options: without its label and `stem`. None where the paper has no source."""
    blanks: Many[Span] = ()
    """Each place for an answer, in order, with its brackets. After a bare `＝` the span is empty."""
    figures: Many[Figure] = ()
    """One for each `PICTURE` in its text and options, or none."""

    @model_validator(mode="before")
    @classmethod
    def _without_endless_text(cls, fields: object) -> object:
        """Whichever reader it came from, no page or export should have to hold it."""
        if not isinstance(fields, dict):
            return fields
        texts = {name: text for name in ("text", "body") if isinstance(text := fields.get(name), str)}
        if (length := max(map(len, texts.values()), default=0)) <= LONGEST_LINE:
            return fields
        cut = {name: abridged(text) for name, text in texts.items()}
        return fields | cut | {"fault": fields.get("fault") or endless(length)}


class Section(Record):
    name: str
    """As its items have it in `Item.section`: the label and the heading, without marks."""
    label: str = ""
    """`三`"""
    heading: str = ""
    """`列竖式计算`"""
    instruction: str = ""
    """The rest of the heading's line: `带※的要验算`."""
    marks: float | None = None
    """For the whole section."""
    span: Span | None = None
    """Of the heading's line."""


def _with_ids(items: tuple[Item, ...]) -> tuple[Item, ...]:
    """An id comes from what the item asks, so the same item has it again in an edited copy of the paper."""
    seen: Counter[str] = Counter()
    named = []
    for item in items:
        content = item.model_dump_json(include={"body", "choices", "included_answer"})
        digest = hashlib.sha256(content.encode()).hexdigest()[:12]
        seen[digest] += 1
        named.append(item.model_copy(update={"uid": f"{digest}/{seen[digest]}"}))
    return tuple(named)


class Paper(Record):
    title: str = ""
    grade: int | None = None
    """1 to 6, where the lines above the first item say it or its sums show it."""
    source: str = ""
    """The text that was split. Empty for a file of one problem a row."""
    sections: Many[Section] = ()
    items: Annotated[Many[Item], AfterValidator(_with_ids)] = ()
    set_aside: Many[str] = ()
    """The lines that are no part of a question, so that the teacher can see that nothing was lost."""
    notices: Many[Message] = ()
    crops: dict[Span, bytes] = Field(default={}, exclude=True, repr=False)
    """Each item that was read from a photo or a scan as it stands there, as a JPEG, by its span."""
