"""A Solution with several answers, a comparison or equations."""

from collections.abc import Iterator, Sequence

from solver.core.answers import Answer
from solver.core.messages import Message
from solver.core.paper import Item
from solver.core.program import Program
from solver.core.solution import LAYOUTS, Layout, Solution, Working
from solver.solving.assembly import each_once, with_options
from solver.solving.outcomes.outcome import Outcome
from solver.solving.outcomes.verdicts import Verdict
from solver.solving.outcomes.worked import Worked
from solver.solving.working.equations import equation_lines
from solver.solving.working.lines import write_working
from solver.solving.working.notation import Notation
from solver.solving.working.sentence import restate_questions, typed_answers, with_choice, write_answer
from solver.solving.working.steps import list_steps


def write_answers(worked: Worked) -> str:
    """`8只、5只`, `不够、15瓶`"""
    return "、".join(p.answer.printed if isinstance(p, Verdict) else write_answer(p) for p in worked.parts)


def answers_of(worked: Worked) -> tuple[Answer, ...]:
    each = ([part.answer] if isinstance(part, Verdict) else typed_answers(part) for part in worked.parts)
    return tuple(answer for answers in each for answer in answers)


def assemble_worked(question: Item, worked: Worked, confidence: float, doubts: Sequence[Message]) -> Solution:
    formulation = worked.formulation
    stated = [outcome.stated_expression for outcome in worked.outcomes or worked.calculations]
    program = formulation.program if formulation.equations else Program(outputs=tuple(stated))
    solution = Solution(
        question=question,
        problem=worked.story.problem,
        source="model",
        status="confident",
        confidence=confidence,
        doubts=tuple(doubts),
        answers=answers_of(worked),
        written_answer=write_answers(worked),
        program=program,
        steps=each_once(map(list_steps, worked.calculations)),
    )
    return with_options(solution, lambda letters: {each: _working(worked, each, letters) for each in LAYOUTS})


def _working(worked: Worked, layout: Layout, letters: str) -> Working:
    def lines(part: Outcome | Verdict) -> Iterator[str]:
        for outcome in part.sides if isinstance(part, Verdict) else (part,):
            yield from write_working(outcome, layout).steps
        if isinstance(part, Verdict):
            yield _ordered(part.sides)

    opening = equation_lines(worked) if worked.formulation.equations else ()
    notes = (
        ()
        if worked.formulation.equations
        else each_once(write_working(o, layout).notes for o in worked.calculations)
    )
    amounts = list(map(write_answer, worked.outcomes))
    in_words = restate_questions(worked.outcomes, amounts) if layout == "mainland" else None
    words = [verdict.answer.printed for verdict in worked.verdicts]
    words += filter(None, [in_words or "、".join(amounts)])
    sentence = with_choice(worked.story, "，".join(words), letters, layout)
    return Working(notes=notes, steps=each_once([opening, *map(lines, worked.parts)]), sentence=sentence)


def _ordered(sides: Sequence[Outcome]) -> str:
    """`138＞130`: what was worked out stands first, and three or more stand from the largest."""
    first, *others = sorted(sides, key=lambda side: -side.value if sides[2:] else not side.steps)
    line, last = Notation(first).step(first.expression), first.value
    for side in others:
        line += "＞" if last > side.value else "＜" if last < side.value else "＝"
        line, last = line + Notation(side).step(side.expression), side.value
    return line
