"""What must hold for any input: a result that the next stage can use, or a SuanshuError."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import get_args

from benchmarks.fuzzing import inputs
from benchmarks.fuzzing.draws import Draws
from solver.classroom import editing
from solver.classroom.files import key_file
from solver.classroom.key import AnswerKey, Entry
from solver.classroom.new_questions.stories import cut_question
from solver.classroom.practice.variants import vary
from solver.core.messages import SuanshuError
from solver.core.numbers import read_exact, write_exact
from solver.core.paper import Item
from solver.core.parser import parse
from solver.core.printer import write_plain, write_school
from solver.core.problem import QUANTITY_KINDS
from solver.core.program import Finish
from solver.core.solution import Solution
from solver.language.reader import is_sound, read_problem
from solver.language.sums import read_sum
from solver.language.tokens import NUMBER_TOKEN, tokenize
from solver.models.trace import Trace
from solver.papers.files import read_paper
from solver.papers.sheets import split_problem, split_sheet
from solver.research.data.figures import find_figures
from solver.research.data.own_files import read_own_file
from solver.research.data.rows import Row, read_equation
from solver.research.failures.predictions import read_predictions
from solver.research.failures.tags import Tags
from solver.solving.assembly import assemble
from solver.solving.corrections import explain_correction
from solver.solving.explain import explain_conversion, explain_sum
from solver.solving.gaps import find_gaps
from solver.solving.inspection import finished_answer
from solver.solving.ranking.groups import Proposal, group_by_answer
from solver.solving.story.text import Story
from solver.ui.decode_view import DecodeView
from solver.ui.solve.worked import answer_html, question_html, working_html
from solver.ui.steps import charts
from solver.ui.steps.headline import conversion_notes
from solver.ui.steps.narration import narrate
from solver.ui.steps.reranking import say_why_overruled


def quantities(draws: Draws) -> None:
    text = inputs.problem(draws)
    find_gaps(text)
    find_figures(text)
    problem = read_problem(text)
    assert is_sound(problem)
    read_problem(text, problem.quantities)
    tokens = tokenize(problem, QUANTITY_KINDS)
    assert all(0 <= token.start < token.end <= len(text) for token in tokens)
    assert sum(token.symbol == NUMBER_TOKEN for token in tokens) == len(problem.quantities)
    cut_question(text)


def expressions(draws: Draws) -> None:
    text = inputs.expression(draws, depth=4)
    text = inputs.changed(draws, text, [text]) if draws.one_in(3) else text
    if (tree := read_equation(text)) is not None:
        write_school(tree)
        assert read_exact(write_exact(tree.value)) == tree.value
        assert parse(write_plain(tree)).value == tree.value
    if (tree := read_sum(body := f"{text}=")) is not None:
        _survives_saving(explain_sum(Item(text=body, body=body), tree))


def explanations(draws: Draws) -> None:
    """Any expression that a model might propose or a teacher might type, for any problem."""
    question = split_problem(inputs.problem(draws))[0]
    story = Story(read_problem(question.body))
    numbers = [number.written for number in story.problem.numbers()]
    explain_conversion(question, story)
    if draws.below(2):
        finish = draws.pick(get_args(Finish))
        solution = explain_correction(question, story.problem, inputs.typed(draws, numbers), finish=finish)
    else:
        [option] = group_by_answer(story, [Proposal(inputs.proposal(draws, story.problem.numbers()), 1.0)])
        solution = assemble(question, story.problem, [option.outcome], "model", doubts=option.doubts)
    _survives_saving(solution)


def sheets(draws: Draws) -> None:
    text = inputs.sheet(draws)
    questions = split_problem(text) if draws.one_in(4) else split_sheet(text).items
    assert questions or not text.strip()
    for question in questions:
        find_gaps(question.body)


def files(draws: Draws) -> None:
    name, content = inputs.file(draws)
    with suppress(SuanshuError):
        read_paper(name, content).model_dump_json()
    with suppress(SuanshuError):
        read_predictions(name, content, [Row.of("1", "有3个，又买4个，共几个？", Fraction(7))]).notices()
    for rows in read_own_file(name, content).splits.values():
        for row in rows:
            assert bool(row.answers) == (row.fault is None)
            row.text.encode()


def keys(draws: Draws) -> None:
    content = inputs.saved(draws, "answer-key")
    with suppress(SuanshuError):
        read_own_file("key.json", content.encode())
    key = AnswerKey.from_json(content)
    assert AnswerKey.from_json(key.to_json()) == key
    key_file(key, draws.pick(("html", "csv") * 10 + ("xlsx", "docx")), "en")
    key_file(key, "html", "en", "guided")
    for index, entry in enumerate(key.entries):
        question_html(entry)
        answer_html(entry)
        working_html(entry, key.layout, entry.labels or ())
        with suppress(SuanshuError):
            editing.correct(key, index, entry.solution.expression or "1")
    if key.entries and draws.one_in(4):
        vary([draws.pick(key.entries)], 1, seed=0)


def traces(draws: Draws) -> None:
    trace = Trace.from_json(inputs.saved(draws, "trace"))
    assert Trace.from_json(trace.to_json()) == trace
    if trace.chosen:
        say_why_overruled(trace)
    candidate = draws.below(len(trace.candidates))
    view = DecodeView(trace, candidate, finished_answer(trace, candidate))
    list(conversion_notes(trace.problem))
    view.equation()
    view.constant_names()
    charts.overview(view, "back", 0)
    for time, step in enumerate(view.steps):
        for draw in (narrate, charts.pool_bars, charts.operator_bars, DecodeView.tree_after):
            draw(view, time)
        charts.attention_text(view, step.attention)


def tags(draws: Draws) -> None:
    opened = Tags.from_json(inputs.saved(draws, "tags"))
    assert len(Tags.from_json(opened.merged(opened).to_json())) == len(opened)


def _survives_saving(solution: Solution) -> None:
    key = AnswerKey(model="none", layout="mainland", entries=(Entry(computed=solution),))
    try:
        assert AnswerKey.from_json(key.to_json()) == key
    except SuanshuError as error:
        raise AssertionError("a key that was saved doesn't open") from error


TARGETS: dict[str, Callable[[Draws], None]] = {
    target.__name__: target
    for target in (quantities, expressions, explanations, sheets, files, keys, traces, tags)
}


def is_accepted(target: str, data: bytes) -> bool:
    """False for a refusal. Any other exception is a fault."""
    try:
        TARGETS[target](Draws(data))
    except SuanshuError:
        return False
    return True
