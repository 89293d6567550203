"""The commands. Only the one that runs is imported, so that --help is instant."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import Any, NamedTuple

import typer
from typer.core import TyperCommand, TyperGroup

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class Listed(NamedTuple):
    home: str
    """`module:name` of its function, or of its group of commands."""
    summary: str
    """The first line of its own help, which a test compares."""


COMMANDS = {
    "app": Listed("app:open_app", "Open the app in a browser. It listens on this computer alone."),
    "solve": Listed("solve:solve", "Solve a problem or a worksheet, with the working."),
    "ask": Listed(
        "ask:ask",
        "Write more questions about a problem or a story, easy to hard, each with its worked answer.",
    ),
    "mark": Listed("mark:mark", "Mark a class's answers against a key, and say what went wrong."),
    "train": Listed("train:train", "Train a model, and keep the weights that do best on validation."),
    "label": Listed("label:label", "Find equations for training rows that have only an answer."),
    "combine": Listed(
        "combine:combine", "Join checkpoints into one model, and fit its reranker and its status."
    ),
    "eval": Listed("evaluate:evaluate", "Score a model on every row of a split, and class its failures."),
    "score": Listed("score:score", "Score whole papers against their keys, from the text to the last blank."),
    "reproduce": Listed(
        "reproduce:reproduce",
        "Train and score the thesis's four models, for its Tables 1 to 3. Run it again to resume.",
    ),
    "data": Listed("data:data", "Install data sets."),
}


class _LazyGroup(TyperGroup):
    """Lists stand-ins, and swaps in the real command once it is named."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        for name, listed in COMMANDS.items():
            self.add_command(TyperCommand(name, help=listed.summary))

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if (name := args[0]) in COMMANDS:
            module, attribute = COMMANDS[name].home.split(":")
            found = getattr(import_module(f"solver.cli.{module}"), attribute)
            holder = typer.Typer()
            if isinstance(found, typer.Typer):
                holder.add_typer(found, name=name)
            else:
                holder.command(name)(found)
            self.add_command(typer.main.get_group(holder).commands[name])
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        from solver.core.messages import SuanshuError  # brings pydantic

        try:
            return super().invoke(ctx)
        except SuanshuError as error:
            print(" ".join(str(error).splitlines()), file=sys.stderr)
            sys.exit(2)


commands = typer.Typer(
    cls=_LazyGroup, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)


@commands.callback()
def _introduce() -> None:
    """Suanshu (算樹) solves Chinese primary-school word problems and shows every step."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A pipe on Windows would otherwise take the local code page, which may have no Chinese.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # By default the collector walks the imported modules again and again, for a sixth of the start-up time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Looking for them would read the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # On Linux torch's threads spin so long for each other that, on a busy machine, one problem takes seconds.
    os.environ.setdefault("GOMP_SPINCOUNT", "2000")
    try:
        commands(prog_name="suanshu")
    finally:
        gc.freeze()  # or they are all walked once more at exit
