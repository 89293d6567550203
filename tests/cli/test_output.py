import os
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from solver.cli.main import commands
from tests.classroom.exports.papers import word_file, word_text

COMMANDS = [["solve", "3+4="], ["ask", "有5个梨，吃了2个，还剩几个？"], ["eval", "sample"]]


@pytest.fixture
def key(tmp_path):
    path = tmp_path / "key.csv"
    path.write_text("1. 3+4=")
    return path


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
def test_an_existing_file_is_refused_before_any_work(command, key):
    result = CliRunner().invoke(commands, [*command, "--output", str(key), "--model", "missing"], input="y\n")
    assert (result.exit_code, result.stdout, key.read_text()) == (2, "", "1. 3+4=")
    assert "--force" in result.stderr


def test_a_folder_that_is_not_there_is_refused_before_any_work(tmp_path):
    result = CliRunner().invoke(commands, [*COMMANDS[0], "--output", str(tmp_path / "no" / "key.csv")])
    assert (result.exit_code, result.stdout) == (2, "")


def test_force_replaces_it(key):
    assert CliRunner().invoke(commands, [*COMMANDS[0], "--output", str(key), "--force"]).exit_code == 0
    assert "7" in key.read_text(encoding="utf-8")


def test_not_even_force_replaces_the_file_on_standard_input(key):
    with key.open() as piped:
        command = [sys.executable, "-m", "solver", "solve", "--output", key, "--force"]
        result = subprocess.run(command, stdin=piped, capture_output=True, check=False)
    assert (result.returncode, key.read_text()) == (2, "1. 3+4=")


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("reply", "is_replaced"), [(b"y\n", True), (b"\n", False)])
def test_a_terminal_is_asked(key, reply, is_replaced):
    keyboard, terminal = os.openpty()
    os.write(keyboard, reply)
    command = [sys.executable, "-m", "solver", *COMMANDS[0], "--output", key, "--no-step-questions"]
    subprocess.run(command, stdin=terminal, stderr=terminal, stdout=subprocess.DEVNULL, check=False)
    assert b"Replace it?" in os.read(keyboard, 1000)
    assert (key.read_text(encoding="utf-8") != "1. 3+4=") == is_replaced
    for end in (keyboard, terminal):
        os.close(end)


def test_a_style_chooses_the_key(run):
    word_file("一、口算\n6×7=    8×9=").save("paper.docx")
    for style, shown in (("in-place", "一、口算6×7=428×9=72"), ("short", "共2题一、口算4272")):
        assert run("solve", "--file", "paper.docx", "--output", f"{style}.docx", "--style", style)[0] == 0
        assert word_text(Path(f"{style}.docx").read_bytes()).endswith(shown)
    assert run("solve", "--file", "paper.docx", "--output", "class.html", "--style", "class")[0] == 0
    assert Path("class.html").read_text(encoding="utf-8").count('<section class="slide') == 2


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (("6×7=", "--style", "short"), "Add an --output"),
        (("6×7=", "--style", "class", "--output", "key.docx"), "ends in .html"),
        (("6×7=", "--style", "short", "--output", "key.docx", "--for-pupils"), "leave out --for-pupils"),
        (("6×7=", "--style", "in-place", "--output", "key.docx"), "with --file"),
        (("--file", "paper.pdf", "--style", "in-place", "--output", "key.docx"), "the same extension"),
    ],
)
def test_a_style_that_cannot_be_followed_is_refused_before_the_work(run, arguments, remedy):
    status, out, err = run("solve", *arguments)
    assert status and not out and remedy in " ".join(err.split())


def test_the_grade_decides_a_divisions_form_for_a_sheet_and_for_a_saved_key(tmp_path):
    def printed(*arguments):
        return CliRunner().invoke(commands, ["solve", *map(str, arguments)]).stdout

    saved = tmp_path / "key.json"
    assert "131.75" in printed("527÷4=", "--grade", 5)
    assert "131……3" in printed("527÷4=", "--grade", 3, "--output", saved)
    assert "131.75" in printed("--file", saved, "--grade", 5)
