"""`suanshu ask`"""

import json
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from solver.classroom.key import Entry
from solver.classroom.practice import DEFAULT_SEED, MAX_VARIANTS, QUESTION_LIMIT
from solver.cli.common import progress_bar
from solver.cli.inputs import read_source
from solver.cli.keys import key_for, pipeline_loader
from solver.cli.options import (
    FileOption,
    ForceOption,
    FormatOption,
    GradeOption,
    GuidedOption,
    LanguageOption,
    LayoutOption,
    ModelOption,
    OutputOption,
    PupilsOption,
    StepQuestionsOption,
)
from solver.cli.output import Output
from solver.cli.records import Printing, as_text, as_written_record
from solver.core.messages import SuanshuError, translate
from solver.models.shipped import DEFAULT_MODEL
from solver.research.training.workers import refuse_workers

if TYPE_CHECKING:
    from solver.classroom.practice.offers import Offer


def ask(
    text: Annotated[
        str | None,
        typer.Argument(help="A problem, a bare story or a whole sheet. By default, standard input."),
    ] = None,
    files: FileOption = None,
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
    force: ForceOption = False,
    for_pupils: PupilsOption = False,
    guided: GuidedOption = False,
    step_questions: StepQuestionsOption = None,
    grade: GradeOption = None,
    layout: LayoutOption = None,
    language: LanguageOption = None,
) -> None:
    """Write more questions about a problem or a story, easy to hard, each with its worked answer."""
    from solver.classroom.practice.offers import Offers, load_asker, offer_questions, offer_variants
    from solver.classroom.practice.papers import name_of, sharing_a_stem, with_added
    from solver.classroom.practice.second_paper import Renewed, second_paper
    from solver.classroom.practice.step_questions import label_entries

    refuse_workers("ask")
    if not questions and not variants:
        raise SuanshuError("practice.nothing_wanted")
    destination = Output.checked(output, files or (), for_pupils, guided, force)
    source, pipeline = read_source(text, files or ()), pipeline_loader(model)
    key = key_for(source, pipeline, layout, step_questions, grade)
    printing = Printing(key.layout, language or "en", bool(step_questions))
    for notice in key.notices:
        print(notice.render(printing.language), file=sys.stderr)

    chosen: list[Sequence[Entry]] = []
    renewed: dict[str, Renewed] = {}
    with progress_bar() as bar:
        problems = bar.track(list(sharing_a_stem(key.entries)), description="Writing")
        for position, parts in enumerate(problems, 1):
            written = offer_questions(load_asker(pipeline()), parts, questions) if questions else Offers([])
            varied = (
                offer_variants(parts, written.found, variants, seed, pipeline()) if variants else Offers([])
            )
            renewed[parts[0].uid] = varied.found[0].entries if varied.found else varied.cause
            offers = [*written.found, *varied.found]
            if step_questions:
                asker = load_asker(pipeline())
                offers = [each._replace(entries=label_entries(asker, each.entries)) for each in offers]
            if style == "jsonl":
                _print_records(offers, printing)
            else:
                _print_text(parts, offers, printing)
            for reason in filter(None, (written.why_none, varied.why_none)):
                print(f"{name_of(parts[0], position)}: {reason.render(printing.language)}", file=sys.stderr)
            chosen += [offer.entries for offer in offers]

    if destination and not chosen:
        print(translate("practice.nothing_to_write", printing.language, path=output), file=sys.stderr)
    elif destination and (questions, variants) == (0, 1):
        destination.write(second_paper(key, seed, lambda parts: renewed[parts[0].uid]), language, pipeline)
    elif destination:
        destination.write(with_added(key.emptied(), chosen), language, pipeline)


def _print_records(offers: Sequence["Offer"], printing: Printing) -> None:
    from solver.classroom.new_questions.stories import cut_question

    for entries, written in offers:
        for entry in entries:
            text = entry.solution.question.text
            question = written.question if written else cut_question(text)[1] or text
            print(json.dumps(as_written_record(entry, question, printing), ensure_ascii=False), flush=True)


def _print_text(parts: Sequence[Entry], offers: Sequence["Offer"], printing: Printing) -> None:
    for question in (part.solution.question for part in parts):
        print(f"# {question.label}. {question.text}" if question.label else f"# {question.text}")
    for number, entry in enumerate((entry for offer in offers for entry in offer.entries), 1):
        print("\n" + as_text(entry.with_item(label=str(number), section=None, id=None), printing))
    print(flush=True)
