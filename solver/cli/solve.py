"""`suanshu solve`"""

import sys
from typing import Annotated

import typer

from solver.cli.batches import print_results, solve_in_batches
from solver.cli.inputs import read_parts, read_source
from solver.cli.keys import key_for, labelled, pipeline_loader
from solver.cli.options import (
    BeamOption,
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
    RerankOption,
    StepQuestionsOption,
    StyleOption,
)
from solver.cli.output import Output
from solver.cli.records import Printing, as_printed
from solver.models.shipped import DEFAULT_MODEL
from solver.papers.grades import with_grade
from solver.research.training.workers import Workers


def solve(
    text: Annotated[
        str | None, typer.Argument(help="A problem or a whole sheet. By default, standard input.")
    ] = None,
    files: FileOption = None,
    model: ModelOption = DEFAULT_MODEL,
    style: FormatOption = "text",
    output: OutputOption = None,
    force: ForceOption = False,
    key_style: StyleOption = "worked",
    for_pupils: PupilsOption = False,
    guided: GuidedOption = False,
    step_questions: StepQuestionsOption = None,
    grade: GradeOption = None,
    layout: LayoutOption = None,
    language: LanguageOption = None,
    beam_width: BeamOption = None,
    reranking: RerankOption = True,
) -> None:
    """Solve a problem or a worksheet, with the working."""
    destination = Output.checked(output, files or (), for_pupils, guided, force, key_style)
    pipeline = pipeline_loader(model, beam_width, reranking)
    if not destination and not (files and files[0].name.lower().endswith(".json")):
        parts = (with_grade(part, grade) if grade else part for part in read_parts(text, files or ()))
        solve_in_batches(parts, pipeline, style, layout, language or "en", bool(step_questions))
        return
    if not Workers.launched().is_leader:  # A key is made, or was saved, whole.
        return

    key = key_for(read_source(text, files or ()), pipeline, layout, step_questions, grade)
    printing = Printing(key.layout, language or "en", bool(step_questions))
    if step_questions:
        key = labelled(key, pipeline, printing.language)

    for notice in key.notices:
        print(notice.render(printing.language), file=sys.stderr)
    print_results([as_printed(key.entries, style, printing)], style)
    if destination:
        destination.write(key, language, pipeline)
