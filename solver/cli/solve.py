"""`suanshu solve`"""

import json
import sys
from typing import Annotated

import typer

from solver.cli.common import BeamOption, ModelOption, RerankOption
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
    key_for,
    labelled,
    pipeline_loader,
    read_source,
)
from solver.cli.records import Printing, as_record, as_text
from solver.model.shipped import DEFAULT_MODEL


def solve(
    text: Annotated[
        str | None, typer.Argument(help="A problem or a whole sheet. By default, standard input.")
    ] = None,
    file: FileOption = None,
    model: ModelOption = DEFAULT_MODEL,
    style: FormatOption = "text",
    output: OutputOption = None,
    for_pupils: PupilsOption = False,
    guided: GuidedOption = False,
    step_questions: StepQuestionsOption = None,
    layout: LayoutOption = None,
    language: LanguageOption = None,
    beam_width: BeamOption = None,
    reranking: RerankOption = True,
) -> None:
    """Solve a problem or a worksheet, with the working."""
    destination = Output.checked(output, file, for_pupils, guided)
    source, pipeline = read_source(text, file), pipeline_loader(model, beam_width, reranking)
    key = key_for(source, pipeline, layout, step_questions)
    printing = Printing(key.layout, language or "en", bool(step_questions))
    if step_questions:
        key = labelled(key, pipeline, printing.language)

    for notice in key.notices:
        print(notice.render(printing.language), file=sys.stderr)
    if style == "jsonl":
        for entry in key.entries:
            print(json.dumps(as_record(entry, printing), ensure_ascii=False))
    else:
        print("\n\n".join(as_text(entry, printing) for entry in key.entries))
    if destination:
        destination.write(key, language, pipeline)
