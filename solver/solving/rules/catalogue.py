"""Every rule, in the order in which they are tried."""

from solver.solving.rules import (
    blanks,
    calculation,
    circles,
    comparing,
    concepts,
    consecutive,
    equations,
    estimates,
    extremes,
    fitting,
    growing,
    laws,
    letters,
    meanings,
    missing_numbers,
    number_sentences,
    offered_words,
    operation_parts,
    options,
    ordering,
    precedence,
    ratio_parts,
    remainders,
    schedules,
    sequences,
    story_options,
    sums,
    tables,
    truth,
)
from solver.solving.rules.phrases.facts import fact_patterns
from solver.solving.rules.phrases.grammar import outlines
from solver.solving.rules.rule import Rule

RULES: tuple[Rule, ...] = (
    truth.solve,
    blanks.as_instructed,
    options.solve,
    story_options.solve,
    estimates.solve,
    calculation.solve,
    equations.solve,
    remainders.solve,
    laws.fill,
    laws.as_product,
    missing_numbers.solve,
    missing_numbers.among_measures,
    letters.simplify,
    laws.name,
    fitting.solve,
    comparing.solve,
    ordering.solve,
    consecutive.solve,
    operation_parts.solve,
    precedence.first_step,
    precedence.combine,
    sums.convert,
    number_sentences.solve,
    blanks.solve,
    schedules.solve,
    sequences.solve,
    tables.solve,
    growing.solve,
    letters.solve_story,
    offered_words.solve,
    circles.solve,
    circles.folded,
    ratio_parts.solve,
    extremes.solve,
    growing.pairs,
    meanings.solve,
    concepts.decline,
)


def make_patterns() -> None:
    """Those of the grammar's templates and of the facts, which are otherwise made as items need them."""
    outlines()
    fact_patterns()
