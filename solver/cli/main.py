"""The commands. Each imports its heavy parts when it runs, so that --help is instant."""

import io
import sys

import typer

from solver.cli.app import open_app
from solver.cli.ask import ask
from solver.cli.combine import combine
from solver.cli.data import data
from solver.cli.evaluate import evaluate
from solver.cli.label import label
from solver.cli.reproduce import reproduce
from solver.cli.solve import solve
from solver.cli.train import train
from solver.messages import SuanshuError

commands = typer.Typer(
    help="Suanshu (算樹) solves Chinese primary-school word problems and shows every step.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
commands.command("app")(open_app)
commands.command("solve")(solve)
commands.command("ask")(ask)
commands.add_typer(data, name="data")
commands.command("train")(train)
commands.command("label")(label)
commands.command("combine")(combine)
commands.command("eval")(evaluate)
commands.command("reproduce")(reproduce)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A pipe on Windows would otherwise take the local code page, which may have no Chinese.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        commands(prog_name="suanshu")
    except SuanshuError as error:
        print(" ".join(str(error).splitlines()), file=sys.stderr)
        sys.exit(2)
