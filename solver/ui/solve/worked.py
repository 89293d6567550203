"""A question's text, answer and working, as every list shows them."""

from collections.abc import Iterator, Sequence
from urllib.parse import quote

from solver.classroom.exports.bar_diagrams import draw_bars
from solver.classroom.exports.column_sums import draw_column_sum
from solver.classroom.exports.drawing import Drawing, svg
from solver.classroom.key import Entry
from solver.core.paper import Figure
from solver.core.solution import Layout, Working
from solver.language.script import fold
from solver.solving.methods.bar_models import bar_model
from solver.solving.working.step_questions import GENERATED_SIGN, StepLabel, write_captions
from solver.ui.chips import text_with_chips
from solver.ui.language import current_language, t
from solver.ui.markup import Html, percent, tag

_FIGURE_TEXT = 11
_SIGNS = {"confident": "✓", "accepted": "✓", "corrected": "✎", "check": "!", "unsolved": "?"}


def question_html(entry: Entry) -> Html:
    """In her own words. Where the model read others, such as a table's rows as sentences, those follow."""
    question, problem = entry.solution.question, entry.solution.problem
    label = [tag("b", question.label, css="label")] if question.label else []
    choices = [tag("span", choice.written, css="choice") for choice in question.choices]
    text, read = [question.text], []
    if problem and entry.computed.source == "model":
        marked = text_with_chips(problem, entry.edited)
        if _letters(problem.text) == _letters(question.text):
            text = marked
        else:
            read = [tag("small", t("solve.read_as"), marked, css="quiet read-as")]
    return tag("p", label, text, choices, map(_printed_figure, question.figures), read, css="question")


def _letters(text: str) -> list[str]:
    return [character for character in fold(text) if character.isalnum()]


def _printed_figure(figure: Figure) -> Html:
    source = f"data:image/jpeg;base64,{figure.jpeg}"
    return tag("img", css="crop", src=source, alt=t("pictures.figure"), style=f"width: {figure.width:.0f}pt")


def answer_html(entry: Entry, with_doubts: bool = True) -> Html:
    solution = entry.solution
    reviewed = "corrected" if entry.correction else "accepted" if entry.accepted else "confident"
    status = solution.status if entry.needs_review else reviewed
    line = [tag("span", f"{_SIGNS[status]} {t(f'status.{status}')}", css=f"status {status}")]
    if solution.answers:
        line.insert(0, tag("strong", solution.written_answer))
    # A variant's odds are its original's: the model never saw these numbers.
    is_decoded = entry.generated != "variant" or entry.alternatives
    if solution.answers and solution.source == "model" and is_decoded:
        line.append(tag("small", t("solve.model_odds", odds=percent(solution.confidence)), css="quiet"))
    if entry.generated:
        line.append(_generated(t(f"exports.generated_{entry.generated}")))
    if entry.edited:
        line.append(tag("small", f"✎ {t('solve.edited')}", css="quiet"))
    doubts = [doubt.render(current_language()) for doubt in solution.doubts if entry.needs_review]
    if solution.included_answer_differs and not entry.needs_review:
        doubts.append(t("solve.sheet_differs", answer=solution.question.included_answer))
    return tag("div", tag("div", line, css="answer"), _doubts_html(doubts) if doubts and with_doubts else [])


def _doubts_html(doubts: Sequence[str]) -> Html:
    """The weightiest in a line, and the rest behind a click."""
    first, *rest = doubts
    if not rest:
        return tag("div", first, css="doubts")
    more = tag("small", t("solve.more_reasons", count=len(rest)), css="quiet")
    return tag(
        "details", tag("summary", first, more), tag("ul", (tag("li", each) for each in rest)), css="doubts"
    )


def working_html(entry: Entry, layout: Layout, labels: Sequence[StepLabel] = ()) -> Html:
    working = entry.solution.workings.get(layout, Working())
    captions = write_captions(entry.solution, working, labels)

    def steps() -> Iterator[Html]:
        yield from (tag("div", note) for note in working.notes)
        for place, line in enumerate(working.steps):
            if caption := captions.get(place):
                mark = [_generated(t("solve.generated"))] if caption.is_generated else []
                yield tag("div", caption.text, mark, css="finds")
            yield tag("div", line)

    blocks = [
        tag("div", tag("small", t(f"solve.working_{name}"), css="quiet"), lines)
        for name, lines in (
            ("steps", list(steps())),
            ("combined", [tag("div", line) for line in working.combined]),
        )
        if lines
    ]
    blocks += [_figure(draw_column_sum(each, _FIGURE_TEXT), " ".join(each.lines)) for each in working.columns]
    bars = [draw_bars(model) for model in [bar_model(entry.solution)] if model]
    diagram = [_figure(each, f"{t('exports.bar_model')} {each.description}") for each in bars]
    return tag(
        "div", diagram, tag("div", blocks, css="side-by-side"), tag("div", working.sentence), css="working"
    )


def _figure(drawing: Drawing, description: str) -> Html:
    """Streamlit drops inline SVG. As a mask it still takes the theme's colour."""
    picture = quote(svg(drawing, 'xmlns="http://www.w3.org/2000/svg" font-family="sans-serif"'))
    size = f"width: {1.1 * drawing.width:.0f}pt; aspect-ratio: {drawing.width / drawing.height:.3f}"
    style = f'{size}; mask-image: url("data:image/svg+xml,{picture}")'
    return tag("div", css="figure", role="img", aria_label=description, style=style)


def _generated(words: str) -> Html:
    return tag("small", f"{GENERATED_SIGN} {words}", css="quiet generated")
