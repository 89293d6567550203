"""The lines under one label, or under none, as problems with their choices and included answers."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from solver.core.paper import PICTURE, Option
from solver.core.patterns import regex
from solver.language.folding import HAN, either, fold, split_at
from solver.language.lexicon import BLANK
from solver.language.sentences import (
    ASKS_AMOUNT,
    WHICH,
    asks,
    asks_value,
    count_numbers,
    is_finished,
    share_words,
)
from solver.papers.sheets.answers import (
    cut_answer,
    echoes,
    is_answer_in_words,
    is_answer_line,
    is_being_solved,
)
from solver.papers.sheets.boilerplate import could_be_heading, is_encouragement
from solver.papers.sheets.drills import cut_result, lead_in, split_cells, split_drill, take_star
from solver.papers.sheets.lines import join_lines
from solver.papers.sheets.outline import Line

_GOES_ON = regex(either("如果 若 照这样 那么 这时 此时 再 又 还 其中 他们? 她们? 它们? 剩下 余下 问"))
_TAIL_OF_QUESTION = regex(
    rf"(?:(?!{ASKS_AMOUNT}|{WHICH})[^,。?=]){{0,40}}\?|[^\d,。?]{{0,12}}[.。]|[^\d,。]{{0,6}}$"
)
_ASKS_AT_END = regex(rf"(?:{ASKS_AMOUNT}|{BLANK}|求)[^,。;]{{0,14}}$|=$")
_NEXT_PROBLEM = regex(r"答案?:[^。?\s]{1,40}[。\s](?=[^?=]{8,200}\?)|[?=] *\t(?=[^\t]{8,200}\?)")
_NOTE = regex(r"\((?!\d)[^()]*\)[.。]?|(?:提示|注意?|备注|要求|单位):.*")
_RECENT_LINES = 12
_FULL_LINE = 30


@dataclass
class Draft:
    story: list[str] = field(default_factory=list)
    answer: list[str] = field(default_factory=list)
    choices: tuple[Option, ...] = ()
    is_drill: bool = False
    is_starred: bool = False
    lead_in: str = ""
    """Words at the start of its row, which hold for the whole row."""
    follows_on: bool = False
    """It asks more about the story before it."""

    @property
    def text(self) -> str:
        return join_lines(self.story)

    @property
    def recent(self) -> str:
        return join_lines(self.story[-_RECENT_LINES:])[-600:]

    @property
    def sets_task(self) -> bool:
        return self.is_drill or bool(self.choices) or asks(self.text)


def divide(
    lines: list[Line], *, is_numbered: bool, has_results: bool, has_cells: bool = False
) -> list[Draft]:
    """Under a label, lines belong together unless they clearly don't. With none, it is the other way round.

    Without `has_results`, as among true-or-false items, the 12 of `3×4＝12` is part of the question.
    With `has_cells`, a heading sets one task for each thing that the rows list.
    """
    rows = [split_cells(line) if isinstance(line, str) else [] for line in lines] if has_cells else []
    if rows and all(rows):
        return [Draft([cell], is_drill=True) for row in rows for cell in row]
    drafts: list[Draft] = []
    for line in lines:
        if isinstance(line, tuple):
            # Whatever stands between a label and its options is one question.
            if is_numbered and len(drafts) > 1 and not any(draft.choices for draft in drafts):
                drafts = [Draft([words for draft in drafts for words in draft.story], drafts[-1].answer)]
            drafts = drafts or [Draft()]
            drafts[-1].choices = line
            continue
        for piece in split_at(line, (match.end() for match in _NEXT_PROBLEM.finditer(fold(line)))):
            _add(piece.strip(" ") if "\n" in piece else piece.strip(), drafts, is_numbered, has_results)
    drafts = _attach_leftovers(drafts, is_numbered)
    for earlier, draft in pairwise(drafts):
        draft.follows_on = _follows_on(earlier, draft, is_numbered)
    return drafts


def goes_on(text: str) -> bool:
    """Whether the text opens by continuing a story."""
    return _GOES_ON.match(fold(text)) is not None


def _add(line: str, drafts: list[Draft], is_numbered: bool, has_results: bool) -> None:
    current = drafts[-1] if drafts else Draft()
    if (drill := split_drill(line)) and _takes_drill(current, line):
        for place, cell in enumerate(drill):
            bare, is_starred = take_star(cell)
            question, result = cut_result(bare, is_statement=not has_results)
            drafts.append(Draft([question], [result] * bool(result), is_drill=True, is_starred=is_starred))
            drafts[-1].lead_in = lead_in(line) if place else ""
        return
    if "\n" in line:
        story, answer = line, ""
    elif current.is_drill and (is_answer_line(line) or is_being_solved(current.answer)):
        story, answer = "", line
    else:
        story, answer = cut_answer(line, current.recent)
    if not drafts or (story and _starts_problem(current, story, is_numbered)):
        drafts.append(Draft())
    if story:
        drafts[-1].story.append(story)
    if answer:
        drafts[-1].answer.append(answer)


def _takes_drill(current: Draft, line: str) -> bool:
    """Sums after a word problem are its working, and in mid-sentence they are part of it."""
    if current.is_drill and is_being_solved(current.answer):
        return False
    if not current.story or (current.is_drill and not line.startswith(("=", "＝", "≈"))):
        return True
    return not is_answer_line(line) and (
        bool(current.answer) or (is_finished(current.recent) and asks(current.recent))
    )


def _starts_problem(current: Draft, line: str, is_numbered: bool) -> bool:
    # A picture after a question doesn't keep that question open.
    story, folded = current.recent.rstrip(PICTURE) or current.recent, fold(line)
    if not story or (_NOTE.fullmatch(folded) and not current.answer):
        return False
    if line == PICTURE and (is_numbered or _awaits_picture(current.recent)):
        return False
    if current.answer or current.choices or current.is_drill or story == line == PICTURE:
        return True
    if "\n" in line:
        return not is_numbered and asks(story) and "表" not in story
    if not asks(story) or (
        "\n" in current.story[-1] and not is_finished(join_lines(current.story[-_RECENT_LINES:-1]))
    ):
        is_other_story = count_numbers(story) > 1 and count_numbers(line) > 1 and not share_words(story, line)
        return not is_numbered and is_finished(story) and is_other_story and "\n" not in story
    if is_numbered and not count_numbers(story) and (could_be_heading(story) or not asks_value(story)):
        return False
    if is_finished(story) or "\n" in current.story[-1]:
        return True
    is_wrapped = len(current.story[-1]) >= _FULL_LINE and not re.match(r"\d", folded)
    if is_numbered and (is_wrapped or not re.search(BLANK, fold(story)[-12:])):
        return False
    if not count_numbers(line) and not re.search(f"{ASKS_AMOUNT}|{BLANK}", fold(story)):
        return False
    return _ASKS_AT_END.search(fold(story)) is not None and not _TAIL_OF_QUESTION.match(folded)


def _awaits_picture(story: str) -> bool:
    return PICTURE not in story and re.search("[如下看]图|图中", fold(story)) is not None


def _attach_leftovers(drafts: list[Draft], is_numbered: bool) -> list[Draft]:
    """Text that asks nothing goes on with the answer or the question before it."""
    kept: list[Draft] = []
    for draft in drafts:
        earlier = kept[-1] if kept else None
        if is_encouragement(draft.text):
            kept.append(draft)
        elif earlier and (_works_out(earlier, draft, is_numbered) or _restates(earlier, draft)):
            earlier.answer += draft.story + draft.answer
        elif earlier is None or draft.sets_task:
            kept.append(draft)
        elif _is_more_answer(earlier, draft, is_numbered):
            earlier.answer += draft.story + draft.answer
        elif count_numbers(draft.text) and not earlier.is_drill and (is_numbered or _is_afterthought(draft)):
            earlier.story += draft.story
            earlier.answer += draft.answer
        else:
            kept.append(draft)
    return kept


def _restates(earlier: Draft, draft: Draft) -> bool:
    """`还有（ ）颗` under `还有几颗？` is where to write its answer."""
    has_one_blank = len(re.findall(BLANK, fold(draft.text))) == 1 and not draft.is_drill
    return has_one_blank and not count_numbers(draft.text) and echoes(draft.text, earlier.recent)


def _works_out(earlier: Draft, draft: Draft, is_numbered: bool) -> bool:
    """`50－3×12` with `＝50－36` under it, after a word problem with those numbers."""
    if not draft.is_drill or earlier.is_drill or "=" in fold(draft.text) or not (draft.answer or is_numbered):
        return False
    used, stated = (set(re.findall(r"[\d.]+", fold(text))) for text in (draft.text, earlier.recent))
    return 2 * len(used & stated) > len(used) and earlier.sets_task


def _is_more_answer(earlier: Draft, draft: Draft, is_numbered: bool) -> bool:
    if earlier.answer and (is_numbered or draft.answer or _looks_like_working(draft.text)):
        return True
    return is_answer_in_words(draft.text, earlier.recent)


def _looks_like_working(text: str) -> bool:
    return re.search("[=≈]|所以|因此", fold(text)) is not None or count_numbers(text) < 2


def _is_afterthought(draft: Draft) -> bool:
    return "\n" not in draft.text and (count_numbers(draft.text) < 2 or fold(draft.text).startswith("("))


def _follows_on(earlier: Draft, draft: Draft, is_numbered: bool) -> bool:
    if draft.is_drill or earlier.is_drill or "\n" in draft.text or not draft.sets_task:
        return False
    folded, numbers = fold(draft.text), count_numbers(draft.text)
    if "=" in folded and not re.search(f"{HAN}{{5}}", folded):
        return False
    is_related = share_words(earlier.text, draft.text)
    if is_numbered:
        return numbers < 2 or is_related or goes_on(draft.text)
    is_one_clause = not re.search(r"[,。;]|\.(?!\d)", folded[:-1])
    if is_one_clause and (numbers == 0 or (numbers == 1 and (earlier.follows_on or is_related))):
        return is_related or earlier.follows_on or not re.search(BLANK, folded)
    return is_related and numbers < 3 and goes_on(draft.text)
