"""Oversized inputs for each way in, and the words with which each must be refused."""

import json
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout, suppress
from fractions import Fraction
from functools import partial
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch
from zipfile import ZIP_BZIP2

from benchmarks.fuzzing import office, seeds
from solver.classroom import editing
from solver.classroom.key import AnswerKey
from solver.cli.main import main
from solver.core.messages import SuanshuError
from solver.models.trace import Trace
from solver.research.data.datasets import own_source
from solver.research.data.rows import Row
from solver.research.failures.predictions import read_predictions
from solver.research.failures.tags import Tags

FULL_SIZE = 9_000_000
"""Bytes of an endless input: just under what may be uploaded. A bomb unpacks to ten times as many."""

_DIGITS, _BRACKETS, _POWER = "9" * 5000, "(" * 150 + "1+1" + ")" * 150, "9^9^9^9"
_PROBLEM = "有3个梨，又买4个，共几个？"
_TOO_MUCH, _DAMAGED, _RUNS_ON = "holds far more than", "is damaged", "runs on for"

Build = Callable[[], str | bytes]


class Case(NamedTuple):
    name: str
    build: Build
    submit: Callable[..., object]
    words: str

    def reply(self, content: str | bytes) -> str:
        """What the user is told."""
        try:
            return str(self.submit(content))
        except SuanshuError as error:
            return str(error)


def cases(size: int = FULL_SIZE) -> list[Case]:
    found = [*_command_cases(size), *_typed_cases(size), *_saved_cases(size), *_data_cases(size)]
    for name, build, words in _bombs(10 * size):
        found.append(
            Case(f"solve --file, {name}", build, partial(_with_file, "solve", Path(name).suffix), words)
        )
        if name.endswith(".xlsx"):
            found.append(Case(f"data set, {name}", build, partial(_upload, ".xlsx"), words))
    name, build, words = next(_bombs(10 * size))
    return [*found, Case(f"ask --file, {name}", build, partial(_with_file, "ask", Path(name).suffix), words)]


def _repeated(piece: str, size: int, around: str = "@") -> str:
    return around.replace("@", piece * (size // len(piece.encode())))


def _varied(piece: str, count: int) -> str:
    return "".join(piece.replace("@", str(number**3)) for number in range(count))


def _command_cases(size: int) -> Iterator[Case]:
    texts: list[tuple[str, Build, str]] = [
        ("5,000 digits", lambda: f"有{_DIGITS}个梨，吃了2个，还剩几个？", "the limit is 1,000"),
        ("500 digits", lambda: f"有{_DIGITS[:500]}个梨，吃了2个，还剩几个？", "more than 60 digits"),
        ("deep brackets", lambda: f"{_BRACKETS}=", "expression is too long"),
        ("100,000 brackets", lambda: "(" * 100_000, _RUNS_ON),
        ("a tower of powers", lambda: f"计算{_POWER}", "A power must be"),
        ("a huge power", lambda: f"{_DIGITS[:300]}^10=", "too large to write"),
        ("an endless line", lambda: _repeated(_PROBLEM, size), _RUNS_ON),
    ]
    for name, build, words in texts:
        yield Case(f"solve, {name}", build, partial(_command, "solve"), words)
        yield Case(f"solve --file, {name}", build, partial(_with_file, "solve", ".txt"), words)
        yield Case(f"ask, {name}", build, partial(_command, "ask"), words)
    files: list[tuple[str, Build, str]] = [
        ("an endless line.md", lambda: _repeated("*[a|", size), _RUNS_ON),
        ("an endless line.csv", lambda: _repeated(",", size), "more than 100,000 characters"),
        ("an endless line.jsonl", lambda: _repeated("梨", size, '{"text": "@"}'), _RUNS_ON),
        ("deep brackets.jsonl", lambda: _repeated("[", size), "No line of"),
        ("endless short lines.txt", lambda: _repeated("y\n", size), "almost nothing on them"),
    ]
    for name, build, words in files:
        yield Case(f"solve --file, {name}", build, partial(_with_file, "solve", Path(name).suffix), words)


def _pdf(operators: str, size: int) -> bytes:
    stream = zlib.compress(_repeated(operators, size).encode())
    objects = (
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count 1/Kids[3 0 R]>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R>>",
        b"<</Length %d/Filter/FlateDecode>>stream\n%b\nendstream" % (len(stream), stream),
    )
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % numbered for numbered in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


def _bombs(size: int) -> Iterator[tuple[str, Build, str]]:
    entity = f'<!DOCTYPE d [<!ENTITY a "{"1" * 9000}"><!ENTITY b "{"&a;" * 9000}">]>'
    shown = '<row><c t="s"><v>0</v></c></row>'
    for kind, operators in (("text", "BT /F 9 Tf (36+4=) Tj ET\n"), ("paths", "0 0 m 9 9 l S\n")):
        yield f"a bomb of {kind}.pdf", partial(_pdf, operators, max(size, 1_000_000)), "draws far more"
    yield "a bomb of paragraphs.docx", lambda: office.docx(_repeated("<p/>", size)), _TOO_MUCH
    paragraph, row = "<p><r><t>@</t></r></p>", f"<row a='@'>{'<c/>' * 99}</row>"
    yield (
        "a loosely packed bomb.docx",
        lambda: office.docx(_varied(paragraph, max(size // 560, 60_000))),
        _TOO_MUCH,
    )
    yield "a loosely packed bomb.xlsx", lambda: office.xlsx(_varied(row, 50_000)), _TOO_MUCH
    yield "a bomb of text.docx", lambda: office.docx(_repeated("9", size, paragraph)), _TOO_MUCH
    yield "a bomb with a false size.docx", lambda: office.declaring(99, office.docx(" " * size)), _DAMAGED
    yield (
        "a bzip2 bomb.docx",
        lambda: office.declaring(9, office.docx(" " * size, method=ZIP_BZIP2)),
        _DAMAGED,
    )
    yield (
        "a bomb of entities.docx",
        lambda: office.docx("<p><r><t>&b;</t></r></p>", prologue=entity),
        _DAMAGED,
    )
    yield "deep nesting.docx", lambda: office.docx("<sdt>" * 50_000 + "</sdt>" * 50_000), _DAMAGED
    yield "a bomb of rows.xlsx", lambda: office.xlsx(_repeated("<row><c/></row>", size)), _TOO_MUCH
    yield "a bomb with a false size.xlsx", lambda: office.declaring(99, office.xlsx(" " * size)), _DAMAGED
    yield "one text in every cell.xlsx", lambda: office.xlsx(shown * 20_000, "9" * 900_000), _TOO_MUCH
    yield "a far row.xlsx", lambda: office.xlsx('<row r="2000000000"><c/></row>'), "spans more than"
    yield "far columns.xlsx", lambda: office.xlsx('<row><c r="XFD1"/></row>' * 9000), "spans more than"
    yield "5,000 digits.xlsx", lambda: office.xlsx(f"<row><c><v>{_DIGITS}</v></c></row>"), _DAMAGED


def _typed_cases(size: int) -> Iterator[Case]:
    typed: list[tuple[str, Build, str]] = [
        ("5,000 digits", lambda: _DIGITS, "too long"),
        ("deep brackets", lambda: _BRACKETS, "too long"),
        ("a tower of powers", lambda: _POWER, "A power must be"),
        ("a huge power", lambda: f"{_DIGITS[:300]}^10", "too large to write"),
        ("an endless line", lambda: _repeated("1+", size), "too long"),
    ]
    for name, build, words in typed:
        yield Case(f"correction, {name}", build, _correct, words)


def _saved_cases(size: int) -> Iterator[Case]:
    openers: list[tuple[str, str, Callable[[bytes], object]]] = [
        ("answer-key", "entries", partial(_with_file, "solve", ".json")),
        ("trace", "candidates", Trace.from_json),
        ("tags", "tags", Tags.from_json),
    ]
    for kind, field, submit in openers:
        start = f'{{"format": "suanshu-{kind}", "version": 1, "{field}": '
        edit = partial(_edited, kind)
        saved: list[tuple[str, Build, str]] = [
            ("5,000 digits", partial(str, f"{start}{_DIGITS}}}"), _DAMAGED),
            ("deep brackets", partial(str, start + "[" * 100_000), _DAMAGED),
            (
                "900,000 empty parts",
                partial(_repeated, "{},", min(size, 2_700_000), start + "[@{}]}"),
                _DAMAGED,
            ),
            (
                "an endless list",
                partial(_repeated, "[],", max(5 * size, 3_300_000), start + "[@"),
                "too large",
            ),
            (
                "an endless line",
                partial(_repeated, "梨", size, start + '"@"}'),
                "far longer than any problem",
            ),
        ]
        if kind != "tags":
            saved.append(("a value of 5,000 digits", partial(edit, _DIGITS), "too many digits"))
            saved.append(("a huge power", partial(edit, "1e999999999"), "exact number"))
        yield from (Case(f"{kind}, {name}", build, submit, words) for name, build, words in saved)


def _edited(kind: str, value: str) -> str:
    sample = json.dumps(json.loads(seeds.stored(kind)[0]))
    return sample.replace('"value": "', f'"value": "{value}", "was": "')


def _data_cases(size: int) -> Iterator[Case]:
    def row(**fields: str) -> Build:
        return partial(json.dumps, {"id": "1", "text": _PROBLEM} | fields)

    shared: list[tuple[str, Build, str, str]] = [
        ("5,000 digits", row(answer=_DIGITS), "Line 1", "can be computed"),
        ("deep brackets", row(expression=_BRACKETS), "Line 1", "can be computed"),
        ("a huge power", row(expression=f"{_DIGITS[:300]}^10"), "Line 1", "can be computed"),
        ("deep JSON", lambda: _repeated('{"a":', 90_000), "isn't a JSON object", "No line of"),
        ("an endless line", lambda: _repeated("梨", size, '{"text": "@"}'), "more than 5,000", "No line of"),
        ("endless bad lines", lambda: _repeated("{error}\n", size), "reading stopped", "reading stopped"),
    ]
    for name, build, in_data, in_predictions in shared:
        yield Case(f"data set, {name}", build, partial(_upload, ".jsonl"), in_data)
        yield Case(f"predictions, {name}", build, _predict, in_predictions)
    in_a_text = row(text=f"有{_DIGITS[:4900]}个", answer="1")
    yield Case("data set, 4,900 digits in a text", in_a_text, partial(_upload, ".jsonl"), "than 60 digits")
    endless = partial(_repeated, "梨,", size, "text,answer\n@")
    yield Case("data set, an endless line.csv", endless, partial(_upload, ".csv"), "more than 5,000")


def _command(*arguments: str) -> str:
    said = StringIO()
    with (
        patch.object(sys, "argv", ["suanshu", *arguments]),
        redirect_stdout(said),
        redirect_stderr(said),
        suppress(SystemExit),
    ):
        main()
    return said.getvalue()


def _with_file(command: str, extension: str, content: str | bytes) -> str:
    with TemporaryDirectory() as folder:
        path = Path(folder, f"input{extension}")
        path.write_bytes(_encoded(content))
        return _command(command, "--file", str(path))


def _correct(typed: str) -> AnswerKey:
    return editing.correct(AnswerKey.from_json(seeds.stored("answer-key")[0]), 0, typed)


def _upload(extension: str, content: str | bytes) -> object:
    return own_source("upload", f"input{extension}", _encoded(content)).remarks


def _predict(content: str) -> str:
    notices = read_predictions(
        "input.jsonl", content.encode(), [Row.of("1", _PROBLEM, Fraction(7))]
    ).notices()
    return " ".join(map(str, notices))


def _encoded(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content
