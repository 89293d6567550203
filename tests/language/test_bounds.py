"""What is still read at the edge of a limit, and the inputs that once took minutes."""

import json
from pathlib import Path

import pytest

from benchmarks.fuzzing import office
from solver.classroom.exports.typesetting import blocks
from solver.classroom.key import AnswerKey, Entry
from solver.core.messages import SuanshuError
from solver.core.paper import PICTURE
from solver.core.parser import parse
from solver.language.reader import read_problem
from solver.models.trace import Trace
from solver.papers.files import read_file, read_paper
from solver.papers.sheets import split_problem, split_sheet
from solver.research.data.own_files import read_own_file
from solver.research.failures.tags import Tags
from solver.solving.corrections import explain_correction
from solver.solving.explain import unsolved
from solver.solving.gaps import find_gaps

STORED = Path(__file__).parents[1] / "stored"

PENS = "一支笔3元，买12支要多少元？"
ENDLESS = "有3个梨，" * 3000


def test_the_questions_around_an_endless_line_are_still_read():
    first, endless, last = split_sheet(f"1. {PENS}\n{ENDLESS}\n3. {PENS}").items
    assert [(q.label, q.body, q.fault) for q in (first, last)] == [("1", PENS, None), ("3", PENS, None)]
    assert "15,000 characters" in str(endless.fault)
    assert len(endless.text) < 2000


def test_the_start_of_an_endless_line_is_never_taken_for_a_problem(solver):
    with pytest.raises(SuanshuError, match="limit is 1,000"):
        solver.trace(PENS + "很" * 20_000)


def test_a_key_with_an_endless_line_opens_again():
    (question,) = split_problem(ENDLESS * 100)
    key = AnswerKey(
        model="m", layout="mainland", entries=(Entry(computed=unsolved(question, [question.fault])),)
    )
    assert AnswerKey.from_json(key.to_json()) == key


def test_a_long_numbered_sheet_that_lost_its_line_breaks_is_split():
    problem = "很久" * 80 + PENS
    questions = split_sheet(" ".join(f"{n}. {problem}" for n in range(1, 71))).items
    assert [(q.label, q.body) for q in questions] == [(str(n), problem) for n in range(1, 71)]


def test_a_long_story_is_not_repeated_in_full_for_each_of_many_questions():
    questions = split_problem("有3个" + "很" * 4000 + "大的梨，" + "吃了几个？" * 20 + "好" * 4000)
    assert len(questions) == 20
    assert all(1000 < len(question.body) < 2500 for question in questions[1:])


def test_an_early_instruction_outlasts_many_of_another_kind():
    sheet = split_sheet("π取3\n" + "得数保留一位小数\n" * 50 + "1. 圆的半径是2米，周长是多少米？")
    assert sheet.items[0].body.endswith("（得数保留一位小数）（π取3）")


def test_a_key_is_found_after_many_lines_that_look_like_its_heading():
    sheet = split_sheet("解答\n" * 200 + f"1. {PENS}\n2. {PENS}\n参考答案\n1. 36元\n2. 35元")
    assert [question.included_answer for question in sheet.items] == ["36元", "35元"]


@pytest.mark.parametrize(
    ("text", "count"),
    [("1号" * 600 + "中间" * 600, 600), ("3月2日8时" * 500, 1500), ("4月5日3月2日天" * 300, 1200)],
    ids=["numbered", "times", "dates"],
)
def test_a_repeated_cue_is_read_to_the_end(text, count):
    assert len(read_problem(text).quantities) == count


def test_quantities_are_not_looked_for_in_a_book():
    with pytest.raises(SuanshuError, match="limit is 5,000"):
        read_problem(ENDLESS)


def test_a_retyped_unit_cannot_be_endless():
    first, second = read_problem(PENS).quantities[-2:]
    with pytest.raises(SuanshuError, match="unit of number 2 is too long"):
        read_problem(PENS, [first, second.model_copy(update={"unit": "支" * 500})])


def test_a_teacher_can_answer_a_text_too_long_to_solve():
    (question,) = split_problem("很" * 9000 + "是多少？（得数保留整数）")
    assert explain_correction(question, None, "10÷3").answer == "3"


@pytest.mark.parametrize("text", ["计算2^99", "2^3^2=", "(" * 41 + "1+1" + ")" * 41])
def test_an_oversized_sum_never_goes_to_the_model(text):
    (gap,) = find_gaps(text)
    assert gap.fatal and gap.message.key.startswith("arithmetic.")


def test_the_parser_gives_no_value_too_large_to_print():
    assert len(str(parse("9" * 100 + "^10").value)) == 1000
    with pytest.raises(SuanshuError, match="too large"):
        parse(f"({'9' * 100}^10)^10")


def changed_sample(kind, change):
    fields = json.loads((STORED / f"{kind}-v1.json").read_bytes())
    change(fields)
    return json.dumps(fields)


@pytest.mark.parametrize(
    "change",
    [
        lambda trace: trace["problem"]["quantities"][0].update(end=10**9),
        lambda trace: trace["problem"].update(text=trace["problem"]["text"] + "很" * 6000),
        lambda trace: trace["pool"][0].update(written="9" * 5000),
        lambda trace: [
            each.update(value=f"{7**1200 + n}/{11**1000 + n}") for n, each in enumerate(trace["pool"])
        ],
        lambda trace: trace.update(model="\ud800"),
    ],
)
def test_a_trace_that_could_not_be_drawn_is_refused(change):
    with pytest.raises(SuanshuError, match="damaged"):
        Trace.from_json(changed_sample("trace", change))


@pytest.mark.parametrize(
    "change",
    [
        lambda key: key.update(title="\ud800"),
        lambda key: key["entries"][0]["computed"]["problem"].update(text="9" * 500),
        lambda key: key["entries"][0]["computed"]["problem"]["quantities"][0].update(start=-1),
        lambda key: key["entries"][0]["computed"].update(workings=dict.fromkeys(range(2000))),
    ],
)
def test_a_key_that_could_not_be_shown_or_exported_is_refused(change):
    with pytest.raises(SuanshuError, match="damaged"):
        AnswerKey.from_json(changed_sample("answer-key", change))


def test_an_escaped_emoji_is_no_damage():
    assert "😀" in Tags.from_json(changed_sample("tags", lambda f: f["tags"][0].update(note="😀"))).to_json()


def test_a_table_wider_than_word_allows_is_exported_as_lines():
    assert blocks("1\t" * 70 + "\n2\t3") == ["1\u3000" * 70, "2\u30003"]


def test_half_a_surrogate_pair_in_word_is_an_unreadable_character():
    content = office.docx(f'<p><r><t>{PENS}</t><sym char="D800"/></r></p>')
    assert read_paper("a.docx", content).items[0].fault.key == "files.unreadable_question"


def test_a_word_label_or_equation_cannot_be_endless():
    numbering = (
        f'<abstractNum abstractNumId="0"><lvl><lvlText val="{"题" * 9000}"/></lvl></abstractNum>'
        '<num numId="1"><abstractNumId val="0"/></num>'
    )
    body = f'<p><pPr><numPr><numId val="1"/></numPr></pPr><fldSimple instr="EQ {"1" * 9000}"/></p>'
    assert read_file("a.docx", office.docx(body, numbering)).text == f"{'题' * 100} {PICTURE}"


def test_a_picture_written_out_in_markdown_is_no_endless_line():
    text = f"{PENS}![图](data:image/png;base64,{'A' * 50_000})"
    assert read_file("a.md", text.encode()).text == PENS + PICTURE


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f"text,answer\n{ENDLESS * 10},1\n{PENS},36"),
        ("a.jsonl", f'{{"text": "{ENDLESS * 10}"}}\n{{"text": "{PENS}", "answer": 36}}'),
    ],
    ids=["csv", "jsonl"],
)
def test_an_endless_row_of_a_data_set_does_not_take_the_others_with_it(name, content):
    endless, good = read_own_file(name, content.encode()).splits["validation"]
    assert (endless.fault.key, good.answer) == ("data.long_text", 36)
