"""Where a problem's story ends and its question begins."""

from functools import cached_property
from itertools import compress
from typing import NamedTuple

from solver.core.expression import Expression, Number, Operation, amounts, operations
from solver.core.messages import Script
from solver.core.patterns import regex
from solver.core.problem import Problem
from solver.language.reader import read_problem
from solver.models.writer.words import Word, problem_words
from solver.solving.outcomes.binding import bind_typed
from solver.solving.outcomes.dimensions import Dimensions
from solver.solving.story.text import Span, Story
from solver.solving.story.wanted import NO_ASK, find_asks

_SUPPOSES = regex(
    "那么|如果|若(?!干)|假如|假设|要是|要使|要想|[按照]照?(?:这样|这个|此|同样)|[用以](?:同样|这样)的"
)
_FILLER = regex(
    "(?:那么|小朋友们?|同学们|聪明的|请你?|试|你能|你知道吗?|帮[^0-9]{1,4}?(?=算)|[问求]|[算想猜]一?[算想猜下]看?|吗){0,8}"
)
# 客车到达乙地时 and 原来4分钟跳的下数 state nothing: they open the problem's own question.
_LEAD_IN = regex("(?:[^0-9]{2,}时|原来(?:[^是比]*)的[^0-9]{1,3}),")
_CLOSINGS = tuple("，,。．.；;：:！!”」")


class Cut(NamedTuple):
    """Positions in the problem's text. All three are its end for a bare story."""

    facts_end: int
    """A last supposition (如果每行种10棵) follows the facts. It belongs to the question that needs it."""
    story_end: int
    """Words such as 请问 may follow the story."""
    question_start: int

    def end_for(self, problem: Problem, target: Expression) -> int:
        """The end of the story that goes with a question for `target`."""
        used = (problem.quantities[index] for index in quantities_in(target))
        return self.story_end if any(each.start >= self.facts_end for each in used) else self.facts_end


class Told:
    """A problem or a bare story, with what all the questions about it share."""

    def __init__(self, problem: Problem, script: Script | None = None) -> None:
        self.problem, self.story = problem, Story(problem, script)
        self.cut = _find_cut(self.story)
        self.dimensions = Dimensions(self.story, NO_ASK)

    @property
    def has_question(self) -> bool:
        return bool(find_asks(self.story))

    @cached_property
    def words(self) -> list[Word]:
        return problem_words(self.problem)

    @cached_property
    def lead_in(self) -> Span | None:
        """In `story.text`."""
        asks = find_asks(self.story)
        if not asks or not asks[0].clause.start:
            return None
        start = _clause_before(self.story, asks[0].clause.start).start
        found = _LEAD_IN.fullmatch(self.story.plain, start, asks[0].clause.start)
        return Span(*found.span()) if found else None

    def bind(self, expression: Expression) -> Expression:
        return bind_typed(self.story, NO_ASK, expression)

    def amounts(self) -> list[Number]:
        """Those that the story states."""
        is_told = [
            each.end <= self.cut.story_end and each.kind != "incidental" for each in self.problem.quantities
        ]
        return list(compress(self.problem.numbers(), is_told))

    def story_ends(self, target: Expression) -> list[int]:
        """Of the whole story for `target`, and of a shorter one if it leaves the last numbers unused."""
        whole, last = self.cut.end_for(self.problem, target), max(quantities_in(target), default=None)
        if last is not None and self.lead_in and self.story.spans[last].end <= self.lead_in.start:
            whole = min(whole, _in_problem(self.story, self.lead_in.start))
        # What such a division means hangs on facts that it doesn't use: 28÷(1－20%) needs 正好看完.
        divides_by_a_result = any(
            step.operator == "/" and (isinstance(step.front, Operation) or isinstance(step.back, Operation))
            for step in operations(target)
        )
        if last is None or divides_by_a_result:
            return [whole]
        short = _in_problem(self.story, self.story.clause_at(self.story.spans[last].end - 1).end)
        unused = (each for each in self.problem.quantities if each.kind != "incidental")
        return [whole, short] if any(short <= each.start < whole for each in unused) else [whole]

    def story_up_to(self, end: int) -> str:
        """Ready for a question to follow."""
        story = self.problem.text[:end].rstrip()
        return story if not story or story.endswith(_CLOSINGS) else story + "。"


def quantities_in(target: Expression) -> set[int]:
    return {leaf.quantity for leaf in amounts(target) if leaf.quantity is not None}


def cut_question(text: str) -> tuple[str, str]:
    """The story and the question, which is empty for a bare story."""
    cut = Told(read_problem(text)).cut
    return text[: cut.story_end], text[cut.question_start :]


def _find_cut(story: Story) -> Cut:
    asks = find_asks(story)
    question_start = story_end = asks[0].clause.start if asks else len(story.text)
    while story_end and _FILLER.fullmatch(story.plain, *_clause_before(story, story_end)):
        story_end = _clause_before(story, story_end).start
    facts_end = _start_of_supposition(story, story_end) if asks else story_end
    return Cut(*(_in_problem(story, place) for place in (facts_end, story_end, question_start)))


def _clause_before(story: Story, position: int) -> Span:
    return story.clause_at(position - 1)


def _start_of_supposition(story: Story, story_end: int) -> int:
    quantities = zip(story.spans, story.problem.quantities, strict=True)
    number_ends = [span.end for span, quantity in quantities if quantity.kind != "incidental"]
    found = position = story_end
    while (
        position and sum(end <= (clause := _clause_before(story, position)).start for end in number_ends) > 1
    ):
        if _SUPPOSES.match(story.plain, clause.start):
            # In 如果每天看20页，15天看完 and the like, an earlier supposition is a fact.
            has_number = any(clause.start < end <= position for end in number_ends)
            if found != story_end and has_number:
                break
            found = clause.start
        elif found != story_end:
            break
        position = clause.start
    return found


def _in_problem(story: Story, position: int) -> int:
    """`story.text` is the problem's text without its gaps."""
    place = 0
    for character in story.text[:position]:
        place = story.problem.text.index(character, place) + 1
    return place
