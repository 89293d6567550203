import hashlib
import json
import threading
from fractions import Fraction
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from solver.core.messages import SuanshuError
from solver.core.printer import write_plain
from solver.research.data import catalogue, formats, overlap
from solver.research.data.datasets import load_rows, load_splits
from solver.research.data.download import install
from solver.research.data.formats import READERS
from solver.research.data.overlap import HeldOut, digests
from solver.research.data.rows import Row


def math23k_rows(*rows):
    keys = ("id", "original_text", "equation", "ans")
    return "\n".join(json.dumps(dict(zip(keys, row, strict=True)), indent=4) for row in rows).encode()


TEST_ROW = ("3", "有8个，吃了25%，吃了几个？", "x=8*25%", "2")
FILES = {
    "all.json": math23k_rows(
        ("1", "4米的(1/3)是几米？", "x=[4*(1/3)]", "1((1)/(3))"),
        ("2", "边长3米，面积是多少？", "x=3^2", "9"),
        TEST_ROW,
        ("4", "每小时走5千米，速度是多少？", "x=5千米/小时", "5"),
    ),
    "test.json": math23k_rows(TEST_ROW),
    "valid.json": b'[{"id": "2"}]',
}


@pytest.fixture
def served(tmp_path, monkeypatch):
    """A small Math23K on a local server. Change the returned dictionary to change what it sends."""
    contents = dict(FILES)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            name = self.path.lstrip("/")
            self.send_response(200 if name in contents else 404)
            self.send_header("Content-Length", str(len(FILES[name])))
            self.end_headers()
            self.wfile.write(contents.get(name, b""))

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        files = tuple(
            catalogue.DataFile(
                name, f"http://127.0.0.1:{server.server_port}/{name}", hashlib.sha256(content).hexdigest()
            )
            for name, content in FILES.items()
        )
        monkeypatch.setitem(catalogue.DATASETS, "math23k", files)
        monkeypatch.setenv("SUANSHU_DATA", str(tmp_path / "data"))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield contents
        server.shutdown()


def installed(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_download_loads_whole_in_its_standard_split(served):
    assert installed(install("math23k")) == FILES
    splits = load_splits("math23k")
    assert {split: [row.id for row in rows] for split, rows in splits.items()} == {
        "train": ["1", "4"],
        "validation": ["2"],
        "test": ["3"],
    }
    assert splits["train"][0].answer == splits["train"][0].equation.value == Fraction(4, 3)
    assert splits["train"][1].equation is None


def test_files_that_are_already_right_are_not_fetched_again(served):
    install("math23k")
    served.clear()
    assert installed(install("math23k")) == FILES


@pytest.mark.parametrize(
    ("content", "words"),
    [(FILES["all.json"][::-1], "checksum"), (FILES["all.json"][:50], "broke off"), (None, "no longer there")],
    ids=["changed", "cut short", "gone"],
)
def test_a_bad_download_leaves_nothing_behind(served, tmp_path, content, words):
    served["all.json"] = content
    if content is None:
        del served["all.json"]
    with pytest.raises(SuanshuError, match=words):
        install("math23k")
    assert installed(tmp_path / "data" / "math23k") == {}


def test_a_folder_installs_the_same_files(served, tmp_path):
    served.clear()
    with pytest.raises(SuanshuError, match=r"all\.json is in neither"):
        install("math23k", tmp_path / "copy")
    (tmp_path / "copy" / "math23k").mkdir(parents=True)
    for name, content in FILES.items():
        (tmp_path / "copy" / "math23k" / name).write_bytes(content)
    assert installed(install("math23k", tmp_path / "copy")) == FILES


def test_a_set_that_is_not_installed_names_the_command(served):
    with pytest.raises(SuanshuError, match="suanshu data get math23k"):
        load_rows("math23k", "test")


def test_a_split_that_a_set_lacks_names_those_it_has(served):
    install("math23k")
    with pytest.raises(SuanshuError, match="train, validation, test"):
        load_rows("math23k", "dev")


def summary(rows):
    return [(row.id, row.answer, row.equation and write_plain(row.equation)) for row in rows]


@pytest.fixture
def assets(tmp_path, monkeypatch):
    """In place of the shipped lists: row 2 of each set is held back, and one problem is held out."""
    (tmp_path / "data").mkdir()
    held_back = {"ape210k": {"validation": "2"}, "ccf": {"validation": "2"}}
    (tmp_path / "data" / "held-back.json").write_text(json.dumps(held_back))
    held_out = {"other": " ".join(digests("有5只猫，走了2只，还剩几只？"))}
    (tmp_path / "data" / "held-out-digests.json").write_text(json.dumps(held_out))
    monkeypatch.setattr(formats, "ASSETS", tmp_path)
    monkeypatch.setattr(overlap, "ASSETS", tmp_path)
    overlap._public_digests.cache_clear()
    yield
    overlap._public_digests.cache_clear()


def test_every_set_in_the_catalogue_has_a_reader():
    assert READERS.keys() == catalogue.DATASETS.keys()


def test_ape210k_holds_back_its_listed_rows(assets):
    rows = math23k_rows(("1", "3个(1/2)是多少？", "x=3*(1/2)", "1(1/2)"), ("2", "9的2倍是几？", "9*2", "18"))
    splits = READERS["ape210k"](rows.decode())
    assert summary(splits["train"]) == [("1", Fraction(3, 2), "3*(1/2)")]
    assert summary(splits["validation"]) == [("2", 18, "9*2")]


def test_cm17k_keeps_linear_equations_that_give_their_answers():
    rows = [
        {"id": 1, "raw_text": "7的3倍是几？", "equation": "x = 7 * 3", "ans": [21.0]},
        {"id": 2, "raw_text": "几的3倍是7.5？", "equation": "3 * x = 7.5", "ans": [2.5]},
        {"id": 3, "raw_text": "和是9，差是1，各是几？", "equation": "x + y = 9 ; x - y = 1", "ans": [5, 4]},
        {"id": 4, "raw_text": "几的平方是9？", "equation": "x * x = 9", "ans": [3]},
        {"id": 5, "raw_text": "几的3倍是9？", "equation": "3 * x = 9", "ans": [4]},
    ]
    programs = [row.written_program for row in READERS["cm17k"](json.dumps(rows))["train"]]
    assert programs == ["7*3", "3*x=7.5;x", "x+y=9;x-y=1;x;y", None, None]
    rows = rows[:3]
    assert summary(READERS["cm17k"](json.dumps(rows))["train"]) == [
        ("1", 21, "7*3"),
        ("2", Fraction(5, 2), None),
        ("3", None, None),
    ]


def test_ccf_gives_answers_alone(assets):
    splits = READERS["ccf"](
        '\ufeff0,"3米分2段,每段几米?",1_1/2\n1,4个里占1个是多少？,25%\n2,9的2倍是几？,18\n'
    )
    assert summary(splits["train"]) == [("0", Fraction(3, 2), None), ("1", Fraction(1, 4), None)]
    assert splits["train"][0].text == "3米分2段,每段几米?"
    assert summary(splits["validation"]) == [("2", 18, None)]


def test_unbiasedmwp_puts_its_numbers_and_constants_back():
    header = "Text,Numbers,Constants,Equation,Answer\n"
    train = header + "有80个，用去25%，还剩几个？,80 0.25,1,n0 * ( x1 - n1 ),60\n"
    splits = READERS["unbiasedmwp"](train, header + "9比4多几？,9 4,,n0 - n1,5\n")
    assert summary(splits["train"]) == [("train-1", 60, "80*(1-0.25)")]
    assert summary(splits["validation"]) == [("dev-1", 5, "9-4")]


def test_cmath_rows_alternate_between_its_halves_and_keep_their_grade():
    lines = [json.dumps({"input": f"{n}加1是几？", "golden": str(n + 1), "grade": n}) for n in (1, 2, 3)]
    splits = READERS["cmath"]("\n".join(lines))
    assert {split: [(row.grade, row.answer) for row in rows] for split, rows in splits.items()} == {
        "validation": [(1, 2), (3, 4)],
        "test": [(2, 3)],
    }


def test_a_file_of_ones_own_needs_only_texts_and_answers(tmp_path):
    path = tmp_path / "mine.jsonl"
    lines = '{"text": "7加2是几？", "answer": 9}\n{"id": "b", "text": "3的一半？", "answer": "3/2", "expression": "3/2"}'
    path.write_text(lines, encoding="utf-8-sig")
    assert summary(load_rows(str(path), "train")) == [("1", 9, None), ("b", Fraction(3, 2), "3/2")]


@pytest.mark.parametrize("content", ["", "[1]", '{"text": "no answer"}', "not JSON"])
def test_an_unreadable_file_is_named(tmp_path, content):
    (tmp_path / "mine.jsonl").write_text(content)
    with pytest.raises(SuanshuError, match=r"mine\.jsonl"):
        load_rows(str(tmp_path / "mine.jsonl"), "train")


def test_held_out_problems_are_known_in_any_script_or_punctuation(assets):
    held_out = HeldOut([Row.of("v", "买3个，共几元？", None)])
    assert held_out.matches("買3個, 共幾元?", whatever_numbers=False)
    assert not held_out.matches("买4个，共几元？", whatever_numbers=False)
    assert held_out.matches("买4.5个，共几元？", whatever_numbers=True)
    assert not held_out.matches("卖3个，共几元？", whatever_numbers=True)


def test_the_public_sets_are_held_out_without_being_installed(assets):
    assert HeldOut().matches("有5只猫,走了2只,还剩几只", whatever_numbers=False)


APE210K = {
    "train.ape.json": ("1", "甲与乙的比是3:4，比值是多少？", "x=3:4", "(3/4)"),
    "valid.ape.json": ("2", "边长1(1/2)米，面积是多少？", "x=1(1/2)**2", "2(1/4)"),
    "test.ape.json": ("3", "8的25%是多少？", "8*25%", "2"),
}


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"], ids=["as published", "cloned on Windows"])
def test_ape210ks_full_files_install_from_a_clone(tmp_path, monkeypatch, line_end):
    (tmp_path / "clone" / "data").mkdir(parents=True)
    files = []
    for file in catalogue.DATASETS["ape210k-full"]:
        content = math23k_rows(APE210K[file.name]).replace(b"\n", b"") + b"\n"
        (tmp_path / "clone" / "data" / file.name).write_bytes(content.replace(b"\n", line_end))
        files.append(file._replace(checksum=hashlib.sha256(content).hexdigest()))
    monkeypatch.setitem(catalogue.DATASETS, "ape210k-full", tuple(files))
    monkeypatch.setenv("SUANSHU_DATA", str(tmp_path / "data"))
    install("ape210k-full", tmp_path / "clone")
    assert {split: summary(rows) for split, rows in load_splits("ape210k-full").items()} == {
        "train": [("1", Fraction(3, 4), "3/4")],
        "validation": [("2", Fraction(9, 4), "1.5^2")],
        "test": [("3", 2, "8*0.25")],
    }


def test_a_file_may_be_known_by_its_git_hash():
    file = catalogue.DataFile("hello", "", "git:ce013625030ba8dba906f756967f9e9ca394464a")
    assert file.matches(b"hello\n")
    assert not file.matches(b"hello")


def test_a_download_reports_its_share_of_the_whole_set(served, monkeypatch):
    sized = tuple(file._replace(size=len(FILES[file.name])) for file in catalogue.DATASETS["math23k"])
    monkeypatch.setitem(catalogue.DATASETS, "math23k", sized)
    reports = []
    install("math23k", on_progress=lambda *report: reports.append(report))
    assert (reports[0], reports[-1]) == (("all.json", 0), ("valid.json", 1))
    assert reports == sorted(reports, key=lambda report: report[1])


def test_a_changed_file_counts_as_not_installed(served):
    folder = install("math23k")
    load_splits("math23k")
    (folder / "test.json").write_bytes(b"{}")
    with pytest.raises(SuanshuError, match=r"test\.json is missing or changed"):
        load_splits("math23k")


def test_hmwp_gets_back_the_words_that_it_wrote_as_digits():
    text = "2 人 买 1 些 笔 ， 每支 2 元 ， 打 0.8 折 ， 1 共 付 16 元 ， 买 了 几 支 ？"
    rows = [{"id": 1, "original_text": text, "equation": "2.0 * 0.8 * x = 16.0", "ans": [10]}]
    [row] = READERS["hmwp"](json.dumps(rows))["train"]
    assert (row.text, row.answer) == ("两人买一些笔，每支2元，打8折，一共付16元，买了几支？", 10)


def test_gsm8k_joins_a_solutions_steps_into_one_expression():
    solution = {"question": "How many?", "answer": "Half is <<18/2=9>>9, so <<18+9=27>>27.\n#### 27"}
    splits = READERS["gsm8k-zh"]("一共几个？\n", "How many?\n", json.dumps(solution))
    assert summary(splits["train"]) == [("1", 27, "18+18/2")]
