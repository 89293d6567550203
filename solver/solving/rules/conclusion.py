"""From a rule's finding to the item's Solution."""

from collections.abc import Sequence

from solver.core.messages import Message, message
from solver.core.paper import Item, Method
from solver.core.solution import LAYOUTS, Solution, Working
from solver.solving.matching import against_sheet, find_options
from solver.solving.rules.rule import Finding, Query
from solver.solving.working.sentence import plain_sentence

# A heading's 验算 or 简算 speaks of its sums, and binds nothing else that stands under it.
_FOR_SUMS: tuple[Method, ...] = ("stepwise", "shortcut", "verify", "remainder")


def unfollowed(item: Item, shown: Sequence[Method]) -> list[Message]:
    """A doubt for each method that the item asks for and its working doesn't show."""
    shown = [*shown, "diagram"]  # Judged once the solution is whole.
    is_sum = "stepwise" in shown and "equation" not in shown
    shown = [*shown, "columns"] if "equation" in shown else shown
    missed = [each for each in item.methods if each not in shown and (is_sum or each not in _FOR_SUMS)]
    return [message("rules.unfollowed", method=message(f"rules.method_{each}")) for each in missed]


def _revised(solution: Solution, working: Working, doubts: Sequence[Message]) -> Solution:
    """An assembled solution, with the rule's own working and doubts where it has changed them."""
    if solution.status == "unsolved":
        return solution
    workings = solution.workings
    if working != Finding.of(solution).working:
        kept = {"notes": working.notes, "combined": working.combined, "columns": working.columns}
        kept |= {} if working.steps == workings["mainland"].steps else {"steps": working.steps}
        workings = {layout: each.model_copy(update=kept) for layout, each in workings.items()}
    status = "check" if doubts else solution.status
    return solution.model_copy(update={"workings": workings, "doubts": tuple(doubts), "status": status})


def conclude(query: Query, finding: Finding) -> Solution:
    item, answers, written = query.item, finding.answers, finding.printed
    doubts = [*finding.doubts, *(unfollowed(item, finding.methods) if answers else ())]
    if finding.solution:
        return _revised(finding.solution, finding.working, doubts)
    if item.choices:
        places = list(dict.fromkeys(answer.choice - 1 for answer in answers if answer.choice))
        if not places and (places := find_options(item, answers, finding.program)):
            answers = tuple(answer.model_copy(update={"choice": places[0] + 1}) for answer in answers)
        letters = "、".join(item.choices[place].letter for place in places)
        if len(places) > 1:
            doubts.insert(0, message("explaining.several_choices", letters=letters))
        if places:
            written = f"{letters}（{written}）"
        else:
            doubts.insert(0, message("explaining.no_matching_choice", answer=written))
    working = finding.working
    solution = Solution(
        question=item,
        source="rule",
        status="confident",
        confidence=finding.confidence,
        doubts=tuple(doubts),
        answers=answers,
        written_answer=written,
        program=finding.program,
        workings={
            layout: working.model_copy(
                update={"sentence": working.sentence or plain_sentence(written, layout)}
            )
            for layout in LAYOUTS
        },
    )
    return against_sheet(solution)
