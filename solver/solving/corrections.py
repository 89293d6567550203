"""A teacher's own answer, working and sentence. The key prints them as typed; we only check them."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, floor

from solver.core.answers import Answer
from solver.core.expression import Operation
from solver.core.messages import Message, SuanshuError, message, translate
from solver.core.numbers import decimal_places, round_half_up
from solver.core.paper import Item
from solver.core.patterns import regex
from solver.core.problem import Problem
from solver.core.program import Finish
from solver.core.solution import LAYOUTS, Layout, Solution, Working
from solver.language.answers import (
    LONGEST_ANSWER,
    before_checking,
    compare,
    cut_sentence,
    final_results,
    read_answers,
    same_answer,
)
from solver.language.calculations import false_steps, result_of, split_steps
from solver.language.script import fold, has_chinese
from solver.language.sums import read_sums
from solver.solving.assembly import assemble
from solver.solving.explain import WORDING, finish_sum
from solver.solving.matching import against_sheet, agrees
from solver.solving.outcomes.binding import LARGEST_BARE_RATE
from solver.solving.outcomes.finishing import finish_problem
from solver.solving.story.text import Story
from solver.solving.story.wanted import count_values_wanted, find_asks
from solver.solving.typed import read_typed
from solver.solving.working.sentence import plain_sentence, sentence_around

_A_SUM = regex(r"[^a-z]*[0-9)] ?[-+×÷*^][^a-z]*|.*(?:gcd|lcm)\(.*")
_PLACE_ON_A_GRID = regex(r"[(\[][0-9, ]+[)\]]")
_SUFFIXES = {"percent": "%", "discount": "折", "tenths": "成", "times": "倍"}


def explain_correction(
    item: Item,
    problem: Problem | None,
    typed: str,
    *,
    answer: str = "",
    sentence: str = "",
    finish: Finish = "auto",
    computed: Solution | None = None,
) -> Solution:
    """`typed` is her working, or an expression for us to work, or an answer, and may end in her sentence.

    `finish` overrules the rounding that the question's words would give. Whatever disagrees, with itself or
    with a rule's `computed` answer, makes the status `check`. Raises SuanshuError for no text or too much.
    """
    if max(map(len, (typed, answer, sentence))) > LONGEST_ANSWER:
        raise SuanshuError("explaining.typed_too_long", limit=f"{LONGEST_ANSWER:,}")
    if not typed.strip() and (result_of(answer) or cut_sentence(answer)[1]):
        typed, answer = answer, ""
    typed, said = cut_sentence(typed)
    typed, answer, sentence = (
        each.strip() if read_answers(each, item) else "" for each in (typed, answer, sentence.strip() or said)
    )
    if not (typed or answer or sentence):
        raise SuanshuError("explaining.nothing_typed")
    story = Story(problem or Problem(text=item.body[-WORDING:], quantities=()), item.script)
    steps = split_steps(typed)
    has_results = any(map(result_of, steps))
    worked, doubts = None, _false(steps)
    try:
        main_steps = before_checking(steps)
        solving = typed if main_steps == steps else "\n".join(main_steps)
        worked = None if doubts else _work(item, problem, story, solving, finish)
    except SuanshuError as error:
        if finish != "auto" and error.message.key == "explaining.remainder_needs_division":
            raise
        if _A_SUM.fullmatch(fold(typed)) and not (has_results or answer or sentence):
            doubts.append(error.message)

    if worked and not has_results:
        own = worked  # She gave only an expression, and so asks for its working.
    elif answer or has_results or sentence:
        own = _from_steps(item, problem, story, typed, steps, worked, finish)
    else:
        own, answer = _from_steps(item, problem, story, "", [], None, finish), typed
    results = [*own.answers, *(each for step in steps for each in read_answers(result_of(step), item))]
    if answer:
        own = _answered(own, story, answer)
    elif sentence and not (own.answers and compare(own.answers, sentence, item)):
        own = _answered(own, story, "，".join(each.printed for each in read_answers(sentence, item)))
    if sentence:
        own = _with_sentence(own, story, sentence)
    doubts += _disagreements(own, results, sentence, computed if finish == "auto" else None)
    changes = {"status": "check" if doubts else "confident", "doubts": tuple(doubts)}
    return against_sheet(own.model_copy(update=changes))


def _false(steps: Sequence[str]) -> list[Message]:
    return [message("explaining.typed_step_false", step=step) for step in false_steps(steps)]


def _work(item: Item, problem: Problem | None, story: Story, typed: str, finish: Finish) -> Solution | None:
    """Our own working of her expressions. None where she gave a bare value."""
    wanted = count_values_wanted(story) if problem else len(read_sums(item.body)) or 1
    is_a_place = _PLACE_ON_A_GRID.fullmatch(fold(typed)) and not story.has("[因约倍]数")
    expressions = read_typed(story, typed)[-wanted:] if typed and not is_a_place else []
    if not expressions or (finish == "auto" and not isinstance(expressions[-1], Operation)):
        return None
    outcomes = [
        finish_problem(story, each, finish, by_teacher=True) if problem else finish_sum(item, each, finish)
        for each in expressions
    ]
    return assemble(item, problem, outcomes, "teacher", finish=finish)


def _from_steps(
    item: Item,
    problem: Problem | None,
    story: Story,
    typed: str,
    steps: list[str],
    worked: Solution | None,
    finish: Finish,
) -> Solution:
    """Her lines, and the answer that they come to."""
    result = final_results(steps)
    own = Solution(question=item, problem=problem, source="teacher", status="confident", confidence=1.0)
    if worked:
        own = own.model_copy(update={"program": worked.program, "steps": worked.steps})
        # Her last result may still need its unit, its fellows, or rounding to whole things.
        is_rounded = any(step.kind == "rounding" for step in worked.steps) and "≈" not in steps[-1]
        is_bare = not has_chinese(result) and compare(worked.answers[-1:], result, item)
        is_fuller = is_bare or len(worked.answers) > len(read_answers(result, item))
        if finish != "auto" or is_rounded or is_fuller or compare(worked.answers, result, item):
            own = worked
    if result and not own.answers:
        own = _answered(own, story, result)
    own_lines = [line.strip() for line in typed.splitlines() if line.strip()]
    lines = () if steps == [result] else tuple(own_lines if len(own_lines) > 1 else steps)
    workings = {
        layout: Working(steps=lines, sentence=own.workings.get(layout, Working()).sentence)
        for layout in LAYOUTS
    }
    return own.model_copy(update={"workings": workings})


def _answered(solution: Solution, story: Story, written: str) -> Solution:
    """With this answer in place of any other. A bare number gains the unit that was asked for."""
    item, asks = solution.question, find_asks(story)
    answers = read_answers(written, item)
    if len(asks) == 1 and not item.choices and re.fullmatch("[0-9.,/]+", fold(written)):
        is_rate = asks[0].form in ("percent", "discount", "tenths")
        if not is_rate or (answers[0].number or 0) > (LARGEST_BARE_RATE if asks[0].form == "percent" else 1):
            written += asks[0].unit.written if asks[0].unit else _SUFFIXES.get(asks[0].form, "")
            answers = read_answers(written, item)
    written = re.sub(r"(?<=[0-9])[(（]([^()（）0-9]+)[)）]$", r"\1", written)
    is_amount = [each.printed for each in answers] == [written] and answers[0].kind == "number"
    is_amount = is_amount and has_chinese(item.text)

    def working(layout: Layout) -> Working:
        in_words = sentence_around(story, written, layout) if is_amount else plain_sentence(written, layout)
        return solution.workings.get(layout, Working()).model_copy(update={"sentence": in_words})

    same = solution.answers and compare(solution.answers, written, item)
    return solution.model_copy(
        update={
            "answers": answers,
            "written_answer": written,
            "program": solution.program if same or not solution.answers else None,
            "workings": {layout: working(layout) for layout in LAYOUTS},
        }
    )


def _with_sentence(solution: Solution, story: Story, sentence: str) -> Solution:
    """An answer that her sentence and her working leave out gets a line of its own."""
    printed = sentence if cut_sentence(sentence)[1] else f"答：{sentence}"
    answer = translate("explaining.answer_line", story.script, answer=solution.written_answer)

    def working(old: Working) -> Working:
        lines = (*old.steps[-1:], sentence)
        is_shown = any(solution.written_answer in line for line in lines) or (
            solution.answers[0].kind == "number" and compare(solution.answers, sentence, solution.question)
        )
        return old.model_copy(update={"steps": old.steps + (answer,) * (not is_shown), "sentence": printed})

    return solution.model_copy(update={"workings": {k: working(old) for k, old in solution.workings.items()}})


def _disagreements(
    own: Solution, results: Sequence[Answer], sentence: str, computed: Solution | None
) -> Iterator[Message]:
    item, written = own.question, own.written_answer
    numbers = [each for each in results if each.number is not None]
    unfounded = [each for each in own.answers if each.number is not None and not each.choice]
    if numbers and unfounded and not any(_follows(unfounded[-1], result, item) for result in numbers):
        yield message("explaining.typed_result_differs", typed=written, answer=numbers[-1].printed)
    is_worded = own.answers[0].kind == "text" or _states(sentence, written)
    if sentence and not is_worded and compare(own.answers, sentence, item) is False:
        yield message("explaining.typed_sentence_differs", answer=written)
    if item.choices and re.fullmatch("[a-z①-⑨]", fold(written)) and not own.answers[0].choice:
        yield message("explaining.typed_no_option", letter=written)
    is_exact = computed and computed.source == "rule" and computed.status == "confident"
    if computed and is_exact and agrees(item, computed.answers, computed.program, written) is False:
        yield message("explaining.typed_differs_from_rule", typed=written, answer=computed.written_answer)


def _states(sentence: str, answer: str) -> bool:
    """Whether the answer stands whole in the sentence, whatever other numbers that mentions."""
    whole = rf"(?<![-+×÷0-9a-z./:不])(?<!不是){re.escape(fold(answer))}(?![-+×÷0-9a-z/:%]|\.[0-9])"
    return re.search(whole, fold(sentence)) is not None


def _follows(answer: Answer, result: Answer, item: Item) -> bool:
    """Whether the answer is the result, perhaps converted or rounded."""
    value, exact = Fraction(answer.value), Fraction(result.value)
    is_rounded = value in (floor(exact), ceil(exact), round_half_up(exact, decimal_places(value) or 0))
    return is_rounded or same_answer(result, answer, item) is not False
