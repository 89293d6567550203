"""One item as a slide. Each piece carries the step at which it appears, and the answer's is the last."""

import re
from html import escape

from solver.classroom.exports.answer_lines import REVIEW_SIGN, AnswerLines, is_sum
from solver.classroom.exports.blanks import FILL, has_brackets
from solver.classroom.exports.class_view.board import chain_board, story_board, sum_board
from solver.classroom.exports.class_view.stages import Steps, story_pieces
from solver.classroom.exports.printout import PrintedItem
from solver.classroom.exports.typesetting import RECURRING, printable, width
from solver.classroom.exports.web_pieces import pictured, question, tag, typeset
from solver.core.messages import Language, translate
from solver.core.paper import PICTURE
from solver.core.solution import Solution

_BLANK = "\x02"
"""Stands for a blank while the text is set. `printable` lets none through from the paper."""
_NUMBER = re.compile(rf"([0-9](?:[0-9{RECURRING}]|[./又:][0-9])*%?)")
_SHAPES = {"ring": "○◯〇", "box": "□☐▢⬜"}
_LINE_WIDTH = 22
"""In characters, in the largest type."""
_AS_IN_THE_WORKING = str.maketrans("+-=", "＋－＝")


def slide(entry: PrintedItem, solution: Solution, language: Language) -> str:
    answered, steps = entry.answered or AnswerLines(), Steps()
    text = _with_marks(entry, language)
    is_bare = is_sum(solution.question)
    if not is_bare:
        asked = _story(text, entry, steps) if entry.is_word_problem else _plain(text, entry)
        board = story_board(solution, answered, steps, language)
    elif _heads_its_working(entry, answered):
        asked, board = "", chain_board(text.translate(_AS_IN_THE_WORKING), answered, steps)
    else:
        asked = _plain(text.translate(_AS_IN_THE_WORKING), entry)
        board = sum_board(text, answered, entry.is_quick, steps)

    steps.count += 1
    asked = pictured(_answered(asked, entry, steps) + _choices(entry, solution, steps), entry.figures)
    content = tag("div", asked, "asked") + board + steps.same(_ending(entry, answered, language))
    kinds = "slide" + " to-check" * entry.needs_review + " sum" * (is_bare or entry.is_drill)
    return (
        f'<section class="{kinds}" data-item="{escape(solution.question.uid)}" hidden>'
        f'{_heading(entry, answered)}<div class="stage"><div class="content">{content}</div></div></section>'
    )


def _heading(entry: PrintedItem, answered: AnswerLines) -> str:
    """What is still to check says so from the first step."""
    above = "\u3000".join(filter(None, (entry.section, entry.instruction)))
    parts = {"b": entry.label, "span": above, "small": answered.legend, "strong": answered.status}
    return f"<header>{''.join(tag(name, escape(text)) for name, text in parts.items())}</header>"


def _with_marks(entry: PrintedItem, language: Language) -> str:
    text = entry.bare_question
    for start, end in reversed(entry.blanks):
        text = text[:start] + _BLANK + text[end:]
    return text.replace(printable(PICTURE, language), PICTURE) if entry.figures else text


def _heads_its_working(entry: PrintedItem, answered: AnswerLines) -> bool:
    is_one_line = not (entry.blanks or entry.choices or entry.figures or "\n" in entry.bare_question)
    return is_one_line and not answered.columns and len(answered.beneath) > bool(answered.conclusion)


def _plain(text: str, entry: PrintedItem) -> str:
    return question(text, lambda words: typeset(words, entry.fractions))


def _story(text: str, entry: PrintedItem, steps: Steps) -> str:
    def with_numbers(words: str) -> str:
        return "".join(
            tag("em", typeset(part, entry.fractions)) if place % 2 else typeset(part)
            for place, part in enumerate(_NUMBER.split(words))
        )

    def told(paragraph: str) -> str:
        return "".join(steps.next(tag("span", with_numbers(piece))) for piece in story_pieces(paragraph))

    steps.count = -1  # The slide opens with the first piece.
    story = question(text, told, lambda cell: steps.same(tag("span", with_numbers(cell))))
    steps.count = max(steps.count, 0)
    return story


def _fills(entry: PrintedItem) -> list[str]:
    return entry.question.split(FILL)[1::2] if entry.answered and entry.answered.answer else []


def _answered(asked: str, entry: PrintedItem, steps: Steps) -> str:
    """Each blank keeps its shape, and room for its answer."""
    answers = iter(_fills(entry))
    for start, end in entry.blanks:
        written = entry.bare_question[start:end]
        # In large type, the key's √ is plainly a root sign.
        answer = steps.same(tag("b", typeset(re.sub("√$", "✓", next(answers, ""))), "answer"))
        if has_brackets(written):
            inside = f'<span class="blank">{answer}</span>'
            blank = tag("span", escape(written[0]) + inside + escape(written[-1]), "brackets")
        else:
            shapes = (name for name, signs in _SHAPES.items() if set(signs) & set(written))
            blank = f'<span class="blank {next(shapes, "rule" if written else "open")}">{answer}</span>'
        asked = asked.replace(_BLANK, blank, 1)
    return asked


def _choices(entry: PrintedItem, solution: Solution, steps: Steps) -> str:
    right = {answer.choice for answer in solution.answers}
    choices = (
        tag("li", typeset(choice) + steps.same("<mark></mark>" * (place in right)))
        for place, choice in enumerate(entry.choices, 1)
    )
    widest = max(map(width, entry.choices), default=0) + 2
    across = next((count for count in (len(entry.choices), 2) if count * widest <= _LINE_WIDTH), 1)
    return f'<ul class="choices" style="--across: {across}">{"".join(choices)}</ul>' * bool(entry.choices)


def _ending(entry: PrintedItem, answered: AnswerLines, language: Language) -> str:
    """The reason for a doubt waits for the answer, since it may quote one."""
    conclusion = answered.conclusion
    if answered.answer and not (conclusion or _fills(entry)):
        conclusion = translate("exports.answer_line", language, answer=answered.answer)
    if conclusion and entry.needs_review:
        conclusion = f"{REVIEW_SIGN} {conclusion}"
    reason = tag("p", escape(answered.reason), "reason")
    return tag("div", tag("p", typeset(conclusion), "conclusion") + reason, "ending")
