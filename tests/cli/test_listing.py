import inspect
import subprocess
import sys
from importlib import import_module

import pytest
import typer

from solver.cli.main import COMMANDS


@pytest.mark.parametrize("name", COMMANDS)
def test_the_list_of_commands_says_what_each_ones_own_help_says(name, run):
    module, attribute = COMMANDS[name].home.split(":")
    command = getattr(import_module(f"solver.cli.{module}"), attribute)
    own = command.info.help if isinstance(command, typer.Typer) else inspect.getdoc(command)
    assert own.splitlines()[0] == COMMANDS[name].summary
    status, printed, _ = run(name, "--help")
    assert status == 0 and f"suanshu {name} " in printed


def test_help_lists_every_command_and_imports_none():
    script = (
        "import atexit, sys; from solver.cli.main import main\n"
        "atexit.register(lambda: print(*sorted(m for m in sys.modules if m.startswith(('solver', 'pydantic')))))\n"
        "main()"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, "--help"], encoding="utf-8")
    assert all(f" {name} " in printed for name in COMMANDS)
    assert printed.splitlines()[-1] == "solver solver.cli solver.cli.main"


def test_a_mistyped_command_gets_a_suggestion(run):
    status, _, error = run("solv")
    assert status == 2 and "Did you mean 'solve'?" in error
