"""`suanshu ask`"""

import json
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

import typer

from solver.cli.common import ModelOption, progress_bar
from solver.cli.keys import (
    FileOption,
    FormatOption,
    GuidedOption,
    LanguageOption,
    LayoutOption,
    Output,
    OutputOption,
    PupilsOption,
    StepQuestionsOption,
    pipeline_loader,
    read_source,
    solve_sheet,
)
from solver.cli.records import as_empty_record, as_text, as_written_record
from solver.explaining.answer_key import AnswerKey, Entry
from solver.explaining.solution import Layout
from solver.messages import Language, SuanshuError, translate
from solver.model.shipped import DEFAULT_MODEL
from solver.practice import DEFAULT_SEED, MAX_VARIANTS, QUESTION_LIMIT

if TYPE_CHECKING:
    from solver.practice.questions import Offers


def ask(
    text: Annotated[
        str | None,
        typer.Argument(help="A problem, a bare story or a whole sheet. By default, standard input."),
    ] = None,
    file: FileOption = None,
    style: FormatOption = "text",
    questions: Annotated[
        int, typer.Option(metavar="N", min=0, help="The most new questions for each problem.")
    ] = QUESTION_LIMIT,
    variants: Annotated[
        int,
        typer.Option(
            metavar="N",
            min=0,
            max=MAX_VARIANTS,
            help="Also each problem with new numbers. With --questions 0, --variants 1 makes paper B.",
        ),
    ] = 0,
    seed: Annotated[int, typer.Option(help="The same seed gives the same variants.")] = DEFAULT_SEED,
    model: ModelOption = DEFAULT_MODEL,
    output: OutputOption = None,
    for_pupils: PupilsOption = False,
    guided: GuidedOption = False,
    step_questions: StepQuestionsOption = None,
    layout: LayoutOption = None,
    language: LanguageOption = None,
) -> None:
    """Write more questions about a problem or a story, easy to hard, each with its worked answer."""
    from solver.practice.papers import second_paper, sharing_a_stem, with_added
    from solver.practice.questions import Offers, load_asker, offer_questions, offer_variants

    if not questions and not variants:
        raise SuanshuError("practice.nothing_wanted")
    destination = Output.checked(output, file, for_pupils, guided, step_questions)
    source, pipeline = read_source(text, file), pipeline_loader(model)
    key = source if isinstance(source, AnswerKey) else solve_sheet(pipeline(), source)
    key = key.model_copy(update={"layout": layout or key.layout})
    printer = _Printer(style, key.layout, language or "en")
    for notice in key.notices:
        print(notice.render(printer.language), file=sys.stderr)

    chosen: list[Sequence[Entry]] = []
    with progress_bar() as bar:
        for parts in bar.track(list(sharing_a_stem(key.entries)), description="Writing"):
            written = offer_questions(load_asker(pipeline()), parts, questions) if questions else Offers([])
            varied = offer_variants(parts, written.found, variants, seed) if variants else Offers([])
            printer.show(parts, written, varied)
            chosen += [offer.entries for offer in (*written.found, *varied.found)]

    if destination and not chosen:
        print(translate("practice.nothing_to_write", printer.language, path=output), file=sys.stderr)
    elif destination and (questions, variants) == (0, 1):
        destination.write(second_paper(key, seed), language, pipeline)
    elif destination:
        empty = AnswerKey(model=key.model, layout=key.layout, shows_labels=key.shows_labels, entries=())
        destination.write(with_added(empty, chosen), language, pipeline)


class _Printer(NamedTuple):
    style: Literal["text", "jsonl"]
    layout: Layout
    language: Language

    def show(self, parts: Sequence[Entry], written: "Offers", varied: "Offers") -> None:
        source = parts[0].solution.question
        reason = " ".join(each.why_none.render(self.language) for each in (written, varied) if each.why_none)
        if self.style == "text":
            self._as_text(
                parts, [entry for offer in (*written.found, *varied.found) for entry in offer.entries], reason
            )
        elif written.found or varied.found:
            self._as_records(written, varied)
            if reason:
                name = source.label or source.text[:20] if source.id is None else source.id
                print(f"{name}: {reason}", file=sys.stderr)
        else:
            print(json.dumps(as_empty_record(source, reason), ensure_ascii=False))

    def _as_records(self, written: "Offers", varied: "Offers") -> None:
        from solver.asking.stories import cut_question

        for offer in (*written.found, *varied.found):
            for entry in offer.entries:
                text = entry.solution.question.text
                question = offer.written.question if offer.written else cut_question(text)[1] or text
                record = as_written_record(
                    entry, "question" if offer.written else "variant", question, self.layout, self.language
                )
                print(json.dumps(record, ensure_ascii=False))

    def _as_text(self, parts: Sequence[Entry], entries: Sequence[Entry], reason: str) -> None:
        for question in (part.solution.question for part in parts):
            print(f"# {question.label}. {question.text}" if question.label else f"# {question.text}")
        for number, entry in enumerate(entries, 1):
            print(
                "\n"
                + as_text(entry.placed(label=str(number), section=None, id=None), self.layout, self.language)
            )
        print(f"\n{reason}\n" if reason else "")
