"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from solver.classroom.exports.handout import KeyStyle
from solver.core.messages import Language
from solver.core.solution import Layout

Style = Literal["text", "jsonl"]

FileOption = Annotated[
    list[Path] | None,
    typer.Option(
        "--file",
        help="txt, md, docx, pdf, csv, xlsx, jsonl, a saved key (json), or a photo (repeat it for more).",
    ),
]
FormatOption = Annotated[Style, typer.Option("--format")]
OutputOption = Annotated[
    Path | None, typer.Option(metavar="KEY", help="Also write the key: docx, html, xlsx, csv or json.")
]
StyleOption = Annotated[
    KeyStyle,
    typer.Option(
        "--style",
        help="The key with its working, the answers alone, your own Word file or PDF answered, or a page "
        "that shows a class one step at a time.",
    ),
]
ForceOption = Annotated[bool, typer.Option("--force", help="Let --output replace a file, without asking.")]
PupilsOption = Annotated[bool, typer.Option("--for-pupils", help="Leave the answers out of --output.")]
GuidedOption = Annotated[
    bool, typer.Option("--guided", help="As --for-pupils, with a question for each step.")
]
StepQuestionsOption = Annotated[
    bool | None,
    typer.Option(
        "--step-questions/--no-step-questions",
        help="Say what each step finds. By default only KEY does, unless it was saved without them.",
    ),
]
LayoutOption = Annotated[Layout | None, typer.Option(help="By default, as the text's script suggests.")]
GradeOption = Annotated[
    int | None,
    typer.Option(min=1, max=6, help="Solve as this grade would. By default, as the paper suggests."),
]
LanguageOption = Annotated[
    Language | None,
    typer.Option(help="Of reasons and headings. By default English, but the sheet's in KEY."),
]
ModelOption = Annotated[
    str, typer.Option(metavar="NAME|DIR", help="A shipped model, or a checkpoint folder.")
]
BeamOption = Annotated[
    int | None,
    typer.Option("--beam", help="The beam's width; 1 is greedy search. By default, the model's own."),
]
RerankOption = Annotated[
    bool, typer.Option("--rerank/--no-rerank", help="Weigh the beam's answers by their values and units.")
]
