"""What users' scripts and links rely on. Additions are free; nothing that is pinned may go or change.

`public-api.txt` has a line for each promise. After an addition, run this file as a script to append its lines.
"""

import inspect
import json
import re
from contextlib import redirect_stdout
from fractions import Fraction
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from types import NoneType
from typing import get_args
from urllib.parse import parse_qs, urlsplit

import pytest
from streamlit.testing.v1 import AppTest
from typer import Context
from typer.main import get_command

import solver
from solver.cli.main import commands
from solver.core.paths import ROOT
from solver.models.trace import Choice
from solver.research.failures.study import FILTERS
from solver.ui.page import PAGES
from solver.ui.steps.address import Address

HERE = Path(__file__).parent
PINNED = HERE / "public-api.txt"
PROBLEM = "一支笔3元，买12支，付50元，应找回多少元？"


def library():
    yield from (f"name {getattr(solver, name).__name__}" for name in solver.__all__)
    methods = [(solver.Solver, name) for name in vars(solver.Solver) if not name.startswith("_")]
    for owner, name in [*methods, (solver.Trace, "to_json"), (solver.Trace, "from_json")]:
        signature, title = inspect.signature(getattr(owner, name)), f"{owner.__name__}.{name}"
        parameters = [each for each in signature.parameters.values() if each.name != "self"]
        yield f"{title} needs {[each.name for each in parameters if each.default is each.empty]}"
        for place, each in enumerate(parameters):
            default = "" if each.default is each.empty else f" = {each.default!r}"
            yield f"{title} takes {each.name}{default} {'by keyword' if each.kind is each.KEYWORD_ONLY else f'at {place}'}"
        returned = re.sub(r"\w+\.", "", inspect.formatannotation(signature.return_annotation))
        yield f"{title} returns {returned}"


def kinds(annotation):
    """Each type and each choice on its own, so that another may be added."""
    if parts := get_args(annotation):
        return [kind for part in parts for kind in kinds(part)]
    return [] if annotation is NoneType else [getattr(annotation, "__name__", repr(annotation))]


def command_line(command=None, title="suanshu"):
    command = command or get_command(commands)
    yield f"{title} needs {[each.opts[0] for each in command.params if each.required]}"
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for each in command.params:
        names = (
            [f"argument {arguments.index(each)}"] if each in arguments else each.opts + each.secondary_opts
        )
        yield from (f"{title} {name} is {each.default} by default" for name in names)
        yield from (f"{title} {names[0]} takes {kind}" for kind in kinds(each.type_descriptor.annotation))
        if each.multiple or each.nargs == -1:
            yield f"{title} {names[0]} repeats"
    for name in list(getattr(command, "commands", ())):
        _, part, _ = command.resolve_command(Context(command), [name])
        yield from command_line(part, f"{title} {name}")


def fields(title, value):
    if isinstance(value, dict):
        for name, part in value.items():
            yield from fields(f"{title}.{name}", part)
    elif isinstance(value, list):
        yield f"{title} is there"
        for part in value:
            yield from fields(f"{title}[]", part)
    elif value is None:
        yield f"{title} is there"
    else:
        yield from (f"{title} is there", f"{title} is {type(value).__name__}")


def printed(*arguments):
    with redirect_stdout(StringIO()) as out:
        commands(list(map(str, arguments)), standalone_mode=False)
    return out.getvalue()


def records():
    """From saved keys and the thesis model, which stay as they are."""
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setenv("SUANSHU_DATA", folder)
        rows, results = Path(folder, "own.jsonl"), Path(folder, "results.jsonl")
        rows.write_text(json.dumps({"id": "a", "text": PROBLEM, "expression": "50-3*12", "grade": 3}))
        printed("eval", rows, "--model", "thesis", "--output", results)
        key = ("--file", HERE / "answer-key-v1.json", "--format", "jsonl")
        # The variant of an unchecked answer has a reason.
        unchecked = Path(folder, "unchecked.json")
        unchecked.write_bytes(key[1].read_bytes().replace(b'"accepted":true', b'"accepted":false'))
        outputs = {
            "solve": printed("solve", *key),
            "ask": printed("ask", "--file", unchecked, *key[2:], "--questions", "0", "--variants", "1"),
            "eval": results.read_text(),
        }
    for name, lines in outputs.items():
        for line in lines.splitlines():
            yield from fields(f"JSON {name}", json.loads(line))


def addresses():
    yield from (f"page /{name}" for name in PAGES if (ROOT / "pages" / f"{name}.py").is_file())
    yield from (f"page /failures is filtered by {name}" for name in FILTERS)


def promises():
    return list(dict.fromkeys([*library(), *command_line(), *records(), *addresses()]))


def test_no_name_flag_field_or_page_has_gone_or_changed():
    pinned, kept = PINNED.read_text("utf-8").splitlines(), promises()
    assert len(pinned) > 200
    assert [line for line in pinned if line not in kept] == []


def test_a_solution_keeps_its_attributes():
    solution = solver.Solver.load("thesis").solve(PROBLEM)
    question, answer, step = solution.question, solution.answers[0], solution.steps[0]
    assert (solution.answer, solution.unit, solution.expression) == ("14", "元", "50-3*12")
    assert (answer.value, type(answer.value), answer.unit) == (14, Fraction, "元")
    assert (question.id, question.label, question.text) == (None, None, PROBLEM)
    assert (step.kind, step.operator, step.front, step.back, step.result) == (
        "operation",
        "*",
        "3",
        "12",
        "36",
    )
    assert 0 < solution.confidence <= 1 and (solution.reason is None) == (solution.status == "confident")


def follow(link):
    parts = urlsplit(link)
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120).switch_page(f"pages{parts.path}.py")
    app.query_params.update(parse_qs(parts.query))
    assert not app.run().exception
    return app.session_state


@pytest.mark.parametrize(
    ("link", "chosen"),
    [
        ("/solve?lang=zh-Hant", {"language_choice": "zh-Hant"}),
        ("/more_questions?lang=zh-Hans", {"language_choice": "zh-Hans"}),
        ("/models?model=thesis", {"models_model": "thesis"}),
        (
            "/dataset?data=sample&q=多少&by=word&split=train&grade=3&operations=2&operator=*&constant=1&kind=integer",
            {"source_choice": "sample", "dataset_q": "多少", "dataset_by": "word", "dataset_split": ["train"]}
            | {"dataset_grade": ["3"], "dataset_operations": ["2"], "dataset_operator": ["*"]}
            | {"dataset_constant": ["1"], "dataset_kind": ["integer"]},
        ),
        (
            "/dataset?data=sample&q=相遇&view=audit&finding=inexpressible&model=thesis",
            {"dataset_view": "audit", "dataset_finding": "inexpressible", "dataset_model": "thesis"},
        ),
        (
            "/failures?data=sample&split=test&model=thesis&view=slices&measure=strict&answer=right",
            {"failures_split": "test", "failures_model": "thesis", "failures_view": "slices"}
            | {"failures_measure": "strict", "failures_answer": "right"},
        ),
    ],
)
def test_an_old_link_makes_the_same_choices(link, chosen, tmp_path, monkeypatch):
    monkeypatch.setenv("SUANSHU_DATA", str(tmp_path))
    state = follow(link)
    assert {name: state[name] for name in chosen} == chosen


def test_an_old_link_opens_the_same_step():
    place = follow(f"/step_by_step?text={PROBLEM}&model=thesis&rerank=off&force=*,0,1;-,,&step=2")["place"]
    forced = Choice(operator="*", front=0, back=1), Choice(operator="-")
    assert (place.address, place.step) == (
        Address(text=PROBLEM, model="thesis", forced=forced, reranking=False),
        1,
    )


if __name__ == "__main__":
    old = PINNED.read_text("utf-8").splitlines()
    PINNED.write_text("".join(f"{line}\n" for line in dict.fromkeys([*old, *promises()])), "utf-8")
