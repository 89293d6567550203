"""What the editor's fields and buttons hold for an entry, and what her changes to them mean."""

import re
from contextlib import suppress
from typing import NamedTuple

from solver.classroom.editing.answers import accept, correct
from solver.classroom.key import AnswerKey, Entry
from solver.core.messages import SuanshuError
from solver.core.program import Finish
from solver.core.solution import Layout, Working
from solver.language.answers import compare, cut_sentence
from solver.language.script import fold
from solver.solving.corrections import explain_correction

_CIRCLE_BETWEEN = re.compile(r"[^\s,。在]\s*[○◯〇]\s*[^\s,。里内中=]")
_YES_OR_NO = re.compile(r"([够能])不\1|([够能])[^,。?]{0,12}吗")


class Fields(NamedTuple):
    answer: str
    working: str
    sentence: str


def fields_of(entry: Entry, layout: Layout) -> Fields:
    """What she typed, and elsewhere what the key prints."""
    working = entry.solution.workings.get(layout, Working())
    printed = (entry.solution.written_answer, "\n".join(working.steps or working.combined), working.sentence)
    return Fields(*(hers or ours for hers, ours in zip(_typed(entry), printed, strict=True)))


def revise(key: AnswerKey, index: int, fields: Fields, finish: Finish = "auto") -> AnswerKey:
    """Fields that were ours, and that she left alone, follow those that she changed."""
    entry = key.entries[index]
    shown, given = fields_of(entry, key.layout), Fields(*(text.strip() for text in fields))
    if (given, finish) == (shown, entry.finish) and entry.solution.answers:
        return accept(key, index) if entry.needs_review and not entry.correction else key
    answer, working, sentence = (
        new if hers or new != old else "" for new, old, hers in zip(given, shown, _typed(entry), strict=True)
    )
    is_our_working = given.working == shown.working and not entry.typed
    if is_our_working and finish != entry.finish:
        working = entry.solution.expression or ""
    keeps = is_our_working and not working and (entry.keeps_working or not entry.correction)
    is_in_words = not any(map(str.isdecimal, working)) and not cut_sentence(working)[1]
    if is_in_words or not (is_our_working or _comes_from_working(entry, shown.working)):
        answer = given.answer
    return correct(key, index, working, finish, answer=answer, sentence=sentence, keeps_working=keeps)


def quick_answers(entry: Entry, layout: Layout) -> tuple[str, ...]:
    """All that the answer can be, where the item leaves only a few."""
    item, kinds = entry.computed.question, [answer.kind for answer in entry.computed.answers]
    text = fold(item.text)
    if item.choices:
        return tuple(option.letter for option in item.choices)
    if len(kinds) > 1 or len(item.blanks) > 1:
        return ()
    if kinds == ["sign"] or item.type == "comparison" or len(_CIRCLE_BETWEEN.findall(text)) == 1:
        return ("＞", "＜", "＝")
    if item.type != "truth" and (asked := _YES_OR_NO.search(text)):
        word = item.text[asked.start()]
        return (word, f"不{word}")
    if kinds == ["truth"] or item.type == "truth":
        return ("○" if layout == "taiwan" else "√", "×")
    return ()


def pick(key: AnswerKey, index: int, answer: str) -> AnswerKey:
    """One of `quick_answers`. Picking the computed answer keeps its working."""
    ours = key.entries[index].computed
    if compare(ours.answers, answer, ours.question):
        return accept(correct(key, index, None), index)
    return correct(key, index, "", answer=answer)


def _comes_from_working(entry: Entry, working: str) -> bool:
    """Whether the answer is where the working ends, as a sign, an option or a row of blanks is not."""
    ours = entry.solution
    if not ours.answers or any(answer.choice or answer.number is None for answer in ours.answers):
        return not ours.answers
    with suppress(SuanshuError):
        end = explain_correction(ours.question, ours.problem, working, finish=entry.finish)
        return [each.value for each in end.answers] == [each.value for each in ours.answers]
    return len(ours.answers) == 1


def _typed(entry: Entry) -> Fields:
    return Fields(entry.typed_answer, entry.typed, entry.typed_sentence)
