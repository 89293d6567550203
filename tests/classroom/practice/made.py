"""Entries and a question writer that need no model, for tests in which the wording matters."""

from contextlib import contextmanager
from unittest.mock import patch

from solver.classroom.key import AnswerKey, Entry
from solver.classroom.new_questions.records import NewQuestion, StepQuestion
from solver.classroom.practice.offers import load_asker
from solver.core.messages import SuanshuError
from solver.core.parser import parse
from solver.language.reader import read_problem
from solver.models.writer.trace import WordChance, WritingStep, WritingTrace
from solver.papers.sheets import split_problem, split_sheet
from solver.solving.corrections import explain_correction

STORY = "一支笔3元，买12支，付50元，"
CHANGE = STORY + "应找回多少元？"
BALLS = "篮球15个，每个60元，足球8个，每个45元，一共花了多少元？"
COST = "一共花了多少元？"
NEW_QUESTIONS = {COST: "3*12", "剩下的钱比花掉的少多少元？": "3*12-(50-3*12)"}
STEP_QUESTIONS = {"3*12": COST, "15*60": "篮球花了多少元？", "8*45": "足球花了多少元？"}

_COPIED = WordChance(word="一共", generated=0.125, copied=0.75)
_END = WordChance(word="", generated=0.5, copied=0.0)
_TRACE = WritingTrace(
    model="made",
    words=("<b>笔", "3", "*"),
    story_length=2,
    tags=("", "*:front", ""),
    self_attention=((0.5, 0.25, 0.25),) * 3,
    gates=(0.1, 0.9, 0.5),
    steps=(
        WritingStep(chosen=_COPIED, likeliest=(_COPIED, _END), attention=(0.1, 0.8, 0.1), copied_from=1),
        WritingStep(chosen=_END, likeliest=(_END,), attention=(0.3, 0.3, 0.4), copied_from=None),
    ),
    probability=0.4375,
)


def worked(question, expression, **changes):
    solution = explain_correction(question, read_problem(question.body), expression)
    return Entry(computed=solution.model_copy(update=changes))


def entry(text, expression, **changes):
    return worked(split_problem(text)[0], expression, **changes)


def key_of(text, *expressions, layout="mainland"):
    sheet = split_sheet(text)
    entries = tuple(
        worked(question, expression).model_copy(update={"origins": (question.body,)})
        for question, expression in zip(sheet.items, expressions, strict=True)
    )
    return AnswerKey(model="classroom", layout=layout, title=sheet.title, entries=entries)


class MadeAsker:
    def __init__(self, step_questions=STEP_QUESTIONS):
        self._step_questions = step_questions

    def more_questions(self, text, limit, script=None):
        return [
            NewQuestion(
                story=STORY,
                question=question,
                target=target,
                solution=entry(STORY + question, target).solution,
                trace=_TRACE,
            )
            for question, target in NEW_QUESTIONS.items()
            if text.startswith(STORY[:-1])
        ][:limit]

    def label_steps(self, solutions):
        return [
            tuple(
                StepQuestion(expression=step, value=parse(step).value, question=question)
                for step, question in self._step_questions.items()
                if str(parse(step).value) in [each.result for each in solution.steps[:-1]]
            )
            for solution in solutions
        ]


def missing_writer():
    raise SuanshuError("model.not_found", model="writer", shipped="classroom")


@contextmanager
def writer_replaced(make=MadeAsker):
    load_asker.cache_clear()
    with patch("solver.classroom.new_questions.asker.Asker", lambda _: make()):
        yield
    load_asker.cache_clear()
