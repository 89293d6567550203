"""The same problem with new numbers."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from operator import eq, ne
from random import Random

from solver.classroom.editing import Solving
from solver.classroom.key import Entry
from solver.classroom.practice import MAX_VARIANTS
from solver.classroom.practice.choices import with_new_choices
from solver.classroom.practice.difficulty import has_fixed_answer
from solver.classroom.practice.originals import Original
from solver.classroom.practice.redrawing import Redrawn
from solver.classroom.practice.relations import amounts_in, kind_of, same_order, stay_distinct, story_rules
from solver.classroom.practice.search import Factors, Rule, find_factors
from solver.classroom.practice.slots import Place, gather_slots
from solver.classroom.practice.steps import plausibility_rules, step_rules
from solver.classroom.practice.wide import System
from solver.core.expression import Expression, Number, amounts, map_operands
from solver.core.messages import SuanshuError, message
from solver.core.paper import PICTURE
from solver.language.reader import read_problem
from solver.solving.story.text import Story


def vary(
    parts: Sequence[Entry], count: int, seed: int, pipeline: Solving | None = None
) -> list[tuple[Entry, ...]]:
    """Up to `count` different variants of a question, or of several that share a stem and so change together.

    A seed's first variants are the same whatever `count` is. Raises SuanshuError, with the reason, for none.
    """
    if count not in range(MAX_VARIANTS + 1):
        raise SuanshuError("practice.count", limit=MAX_VARIANTS)
    pattern = _pattern_of(parts, pipeline)
    rng = Random(f"{seed}/{parts[0].solution.question.body}")
    found: dict[tuple[str, ...], tuple[Entry, ...]] = {}
    answers = {tuple(part.solution.written_answer for part in parts)}
    is_fixed = isinstance(pattern, Redrawn) and all(has_fixed_answer(part.computed) for part in parts)
    while len(found) < count:
        fresh = (each for each in pattern.variants(rng) if _texts(each) not in found)
        if (variant := next(fresh, None) if is_fixed else _with_a_new_answer(fresh, answers)) is None:
            break
        found[_texts(variant)] = variant
        answers.add(tuple(entry.solution.written_answer for entry in variant))
    if count and not found:
        has_choices = any(part.solution.question.choices for part in parts)
        raise SuanshuError("practice.no_choices" if has_choices else "practice.no_numbers_fit")
    return [tuple(map(as_sure_as, parts, variant)) for variant in found.values()]


def _pattern_of(parts: Sequence[Entry], pipeline: Solving | None) -> "_Pattern | Redrawn":
    if not all(part.solution.answers for part in parts):
        raise SuanshuError("practice.no_answer")
    if any(PICTURE in part.solution.question.text for part in parts):
        raise SuanshuError("practice.puzzle")
    if all(map(_is_by_rule, parts)):
        return Redrawn(parts, pipeline)
    return _Pattern([Original.of(part) for part in parts])


def _is_by_rule(entry: Entry) -> bool:
    """And the teacher has let the rule's answer stand."""
    values = ([answer.value for answer in each.answers] for each in (entry.computed, entry.solution))
    return entry.computed.source == "rule" and eq(*values)


def _texts(variant: Sequence[Entry]) -> tuple[str, ...]:
    items = (entry.solution.question for entry in variant)
    return tuple(item.body + "".join(sorted(each.text for each in item.choices)) for item in items)


def _with_a_new_answer(
    variants: Iterator[tuple[Entry, ...]], known: set[tuple[str, ...]]
) -> tuple[Entry, ...] | None:
    """Failing that, one that shares its answer with an earlier variant."""
    first = None
    for variant in variants:
        if tuple(entry.solution.written_answer for entry in variant) not in known:
            return variant
        first = first or variant
    return first


class _Pattern:
    def __init__(self, originals: list[Original]) -> None:
        self._originals = originals
        self._stories = {original.story.problem.text: original.story for original in originals}
        for original in originals:  # What is printed may differ from what the solver read.
            text = original.entry.solution.question.text
            self._stories.setdefault(text, Story(read_problem(text)))
        slots = self._slots = gather_slots(list(self._stories.values()))
        self._slot_of: dict[Story, dict[int, int]] = {story: {} for story in self._stories.values()}
        for number, slot in enumerate(slots):
            for story, position in slot.places:
                self._slot_of[story][position] = number
        self._rules = [rule for original in originals for rule in self._rules_for(original)]
        self._free = {number: slots[number] for number in sorted(self._changeable())}
        if not self._free:
            raise SuanshuError("practice.all_fixed")

    def _over_slots(self, node: Expression, story: Story) -> Expression:
        if not isinstance(node, Number):
            return map_operands(node, lambda operand: self._over_slots(operand, story))
        slot = None if node.quantity is None else self._slot_of[story].get(node.quantity)
        return Number(node.value, node.written, slot)

    def _used(self, original: Original) -> set[int | None]:
        terms = (self._over_slots(expression, original.story) for expression in original.expressions)
        return {leaf.quantity for term in terms for leaf in amounts(term)} - {None}

    def _rules_for(self, original: Original) -> Iterator[Rule]:
        story, used, solution = original.story, self._used(original), original.entry.solution
        is_rounded = any(step.kind in ("rounding", "remainder") for step in solution.steps[-1:])
        for expression in original.expressions:
            yield from step_rules(
                self._over_slots(expression, story), is_rounded, "%" in solution.written_answer
            )
        stated = [amount for each, slots in self._slot_of.items() for amount in amounts_in(each, slots)]
        spare = dict.fromkeys(amount for amount in stated if amount.leaf.quantity not in used)
        roots = (self._over_slots(expression, story) for expression in original.expressions)
        yield from stay_distinct([*roots, *dict.fromkeys(amount.leaf for amount in stated)])
        for outcome in original.outcomes:
            for step in outcome.steps:
                term, dimensions = self._over_slots(step, story), outcome.dimensions
                yield from plausibility_rules(outcome, step, term)
                unit = story.unit(outcome.unit) if step is outcome.expression else dimensions.unit_of(step)
                if step is outcome.expression and unit and unit.counts and len(outcome.steps) > 1:
                    # The rabbits stay fewer than the heads, so that there are hens too.
                    counts = (leaf for leaf, kind in stated if kind and ":" not in kind and kind != "share")
                    yield from (same_order(term, leaf) for leaf in counts if leaf.value > step.value)
                # The cost stays under the money that was brought, and a result that is stated stays true.
                for leaf, kind in spare:
                    if kind == kind_of(unit) if unit else leaf.value == step.value:
                        yield same_order(term, leaf)
        if original.worked:
            system = System(original.worked.formulation)
            yield Rule(tuple(self._over_slots(leaf, story) for leaf in system.stated), system.comes_out_alike)
        for each in dict.fromkeys((story, self._stories[solution.question.text])):
            yield from story_rules(each, amounts_in(each, self._slot_of[each]), used)

    def _changeable(self) -> set[int]:
        """The numbers that are worked with, and any other that follows from them."""
        wanted = {
            number for original in self._originals for number in self._used(original) if number is not None
        }
        wanted.update(number for rule in self._rules if rule.grain == 0 for number in rule.slots)
        ambiguous = {value for original in self._originals for value in original.ambiguous_values()}
        for original in self._originals:
            printed = self._stories[original.entry.solution.question.text]
            wanted -= set(self._slot_of[original.story].values()) - set(self._slot_of[printed].values())
        return {
            number
            for number in wanted
            if self._slots[number].forms
            and not any(
                ambiguous & {p.quantity.value, p.quantity.working_value} for p in self._slots[number].places
            )
        }

    def variants(self, rng: Random) -> Iterator[tuple[Entry, ...]]:
        roots = (self._over_slots(original.expressions[0], original.story) for original in self._originals)
        changes = [Rule((root,), partial(ne, root.value)) for root in roots]
        for factors in find_factors(self._free, [*self._rules, *changes], rng):
            with suppress(SuanshuError):
                entries = [self._entry(original, factors, rng) for original in self._originals]
                if all(entries):
                    yield tuple(filter(None, entries))

    def _rewritten(self, story: Story, factors: Factors) -> tuple[Story, dict[int, Fraction]] | None:
        """The new text as it reads, with each quantity's factor; None if it doesn't read as it was meant."""
        text, old = story.problem.text, story.problem.quantities
        own = {position: factors[n] for position, n in self._slot_of[story].items() if factors.get(n, 1) != 1}
        for position in sorted(own, reverse=True):
            slot, quantity = self._slots[self._slot_of[story][position]], old[position]
            written = slot.forms[slot.places.index(Place(story, position))].write(
                quantity.value * own[position]
            )
            text = text[: quantity.start] + (written or "") + text[quantity.end :]
        problem = read_problem(text)
        meant = [
            (q.working_value * own.get(n, 1), q.working_unit, q.kind == "incidental")
            for n, q in enumerate(old)
        ]
        read = [(q.working_value, q.working_unit, q.kind == "incidental") for q in problem.quantities]
        return (Story(problem, story.script), own) if read == meant else None

    def _entry(self, original: Original, factors: Factors, rng: Random) -> Entry | None:
        old = original.entry.solution
        body = self._rewritten(original.story, factors)
        is_as_read = old.question.text == old.question.body
        printed = body if is_as_read else self._rewritten(self._stories[old.question.text], factors)
        if body is None or printed is None:
            return None
        text, stem = printed[0].problem.text, old.question.stem
        # Only numbers have changed, so the stem ends at the same stop.
        stem = stem and stem[-1].join(text.split(stem[-1])[: stem.count(stem[-1])]) + stem[-1]
        changes = {"text": text, "body": body[0].problem.text, "stem": stem, "included_answer": None}
        item = old.question.model_copy(update=changes)
        pairs = zip(original.story.problem.quantities, body[0].problem.quantities, strict=True)
        moved = {before.value: after.value for before, after in pairs}
        solution = with_new_choices(old, item, moved, lambda each: original.solve(each, *body), rng)
        numbers = [[answer.number for answer in each.answers] for each in (old, solution or old)]
        is_meant_to_change = self._used(original) & self._free.keys() and any(numbers[0])
        if solution is None or (is_meant_to_change and eq(*numbers)):
            return None
        return Entry(computed=solution)


def as_sure_as(original: Entry, variant: Entry) -> Entry:
    """The variant is worked as the original was, so it is exactly as likely to be wrong."""
    solution = variant.computed
    if original.needs_review:
        doubts = (message("practice.doubtful_original"),)
        solution = solution.model_copy(update={"status": "check", "doubts": doubts})
    return Entry(computed=solution, finish=original.finish, accepted=original.accepted, generated="variant")
