"""From a rule's finding to the item's Solution."""

from solver.core.messages import message
from solver.core.solution import LAYOUTS, Solution
from solver.solving.matching import against_sheet, find_options
from solver.solving.rules.rule import Finding, Query
from solver.solving.working.sentence import plain_sentence


def conclude(query: Query, finding: Finding) -> Solution:
    if finding.solution:
        return finding.solution
    item, answers, written, doubts = query.item, finding.answers, finding.printed, list(finding.doubts)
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
        confidence=1.0,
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
