import pytest

from solver.core.paper import Item, Option
from solver.language.reader import read_problem
from solver.solving.corrections import explain_correction

PENS = "一支笔3元，买12支，付50元，应找回多少元？"
FILM = "电影14时30分开始，放映1小时45分，什么时候结束？"
WALK = "小红5分钟走300米，小明4分钟走260米，谁走得快？"
CIRCLE = "圆的半径是2厘米，面积是多少？"
BOATS = "有50人划船，每条船坐8人，至少需要几条船？"
OPTIONS = tuple(
    Option(letter=letter, text=text) for letter, text in zip("ABC", ["6", "7条", "8"], strict=True)
)


def correct(text, typed="", choices=(), **more):
    return explain_correction(Item(text=text, body=text, choices=choices), read_problem(text), typed, **more)


def printed(solution):
    working = solution.workings["mainland"]
    return [*working.steps, working.sentence]


@pytest.mark.parametrize(
    ("text", "typed", "kind", "value", "lines"),
    [
        (FILM, "16时15分", "time", "16:15", ["答：16时15分。"]),
        (FILM, "4时15分", "time", "4:15", ["答：4时15分。"]),
        (FILM, "下午4:15", "time", "16:15", ["答：下午4:15。"]),
        (FILM, "14时30分+1小时45分=16时15分", "time", "16:15", ["14时30分+1小时45分=16时15分", "答：16时15分。"]),
        (CIRCLE, "12.56平方厘米", "number", "12.56", ["答：面积是12.56平方厘米。"]),
        (CIRCLE, "3.14×2²=12.56（平方厘米）", "number", "12.56", ["3.14×2²=12.56（平方厘米）", "答：面积是12.56平方厘米。"]),
        (WALK, "300÷5=60，260÷4=65，答：小红走得快", "text", "小红走得快", ["300÷5=60", "260÷4=65", "答：小红走得快"]),
        (WALK, "小华", "text", "小华", ["答：小华。"]),
        ("解方程：x-1.2=7.5", "x=8.7", "number", "8.7", ["答：x=8.7。"]),
        ("解方程：2x-16=72", "2x=72+16\n2x=88\nx=44", "number", "44", ["2x=72+16", "2x=88", "x=44", "答：x=44。"]),
        ("0除以任何数都得0。（ ）", "×", "truth", "false", ["答：×。"]),
        ("47+18○60", ">", "sign", ">", ["答：>。"]),
        ("47+18○65", "=", "sign", "=", ["答：=。"]),
        ("男生20人，女生15人，男女生人数的比是（ ）。", "4:3", "ratio", "4:3", ["答：4:3。"]),
        ("一本书m页，每天看8页，看了a天，还剩（ ）页。", "m-8a", "expression", "m-8a", ["答：m-8a。"]),
        ("汽车每小时行65千米，t小时行（ ）千米。", "65t", "expression", "65t", ["答：65t。"]),
        (PENS, "14", "number", "14", ["答：应找回14元。"]),
        (PENS, "14.50", "number", "14.5", ["答：应找回14.50元。"]),
        (PENS, "3×12=36，50-36=14", "number", "14", ["3×12=36", "50-36=14", "答：应找回14元。"]),
        (PENS, "50-3×12\n=50-36\n=14（元）\n答：找回14元", "number", "14", ["50-3×12", "=50-36", "=14（元）", "答：找回14元"]),
        (BOATS, "6.25", "number", "6.25", ["答：至少需要6.25条船。"]),
        (BOATS, "50÷8=6……2，6+1=7", "number", "7", ["50÷8=6……2", "6+1=7", "答：至少需要7条船。"]),
        ("小明坐在第3列第4行，位置是（ ）。", "(3,4)", "text", "(3,4)", ["答：(3,4)。"]),
        (PENS, "50-36=14\n验算：14+36=50", "number", "14", ["50-36=14", "验算：14+36=50", "答：应找回14元。"]),
        ("要138根，带130根够不够？", "138＞130，6×23=138，所以不够", "truth", "false", ["138＞130", "6×23=138", "所以不够", "答：所以不够。"]),
        (PENS, "解：设找回x元。\nx+36=50\nx=14", "number", "14", ["解：设找回x元。", "x+36=50", "x=14", "答：x=14。"]),
        (PENS, "<script>", "text", "<script>", ["答：<script>。"]),
    ],
)  # fmt: skip
def test_the_key_prints_what_she_typed(text, typed, kind, value, lines):
    solution = correct(text, typed)
    assert [(answer.kind, answer.plain) for answer in solution.answers] == [(kind, value)]
    assert (printed(solution), solution.status) == (lines, "confident")


def test_the_answer_field_takes_a_whole_working_too():
    typed = "300÷5=60，260÷4=65，答：小明走得快"
    assert correct(WALK, answer=typed) == correct(WALK, typed)


def test_a_letter_picks_its_option():
    solution = correct(BOATS, "B", OPTIONS)
    assert (solution.answers[0].choice, solution.answer, solution.written_answer) == (2, "7", "B")


def test_an_answer_that_her_other_lines_leave_out_is_printed_too():
    solution = correct("0除以任何数都得0。（ ）", "0不能作除数", answer="×", sentence="这句话漏了条件。")
    assert printed(solution) == ["0不能作除数", "答案：×", "答：这句话漏了条件。"]


def test_several_blanks_take_several_answers():
    solution = correct("456÷3的商是（ ）位数，最高位在（ ）位上。3○2", "三，百，>")
    assert [answer.printed for answer in solution.answers] == ["三", "百", ">"]


@pytest.mark.parametrize(
    ("text", "fields", "doubt", "shown"),
    [
        (PENS, {"typed": "50-3×12=15"}, "explaining.typed_step_false", "15元"),
        (PENS, {"typed": "3×12=38，50-38=12"}, "explaining.typed_step_false", "12元"),
        (FILM, {"typed": "14时30分+1小时45分=15时75分+1分"}, "explaining.typed_step_false", "15时75分+1分"),
        (BOATS, {"typed": "50÷8=6……3"}, "explaining.typed_step_false", "6……3"),
        ("解方程：2x-16=72", {"typed": "2x=88，x=45"}, "explaining.typed_step_false", "x=45"),
        (PENS, {"typed": "50-3×12=14", "answer": "41"}, "explaining.typed_result_differs", "41元"),
        (PENS, {"typed": "50-3×12=14，答：应找回41元"}, "explaining.typed_result_differs", "41元"),
        (PENS, {"answer": "14", "sentence": "应找回41元"}, "explaining.typed_sentence_differs", "14元"),
        (PENS, {"answer": "14", "sentence": "应找回114元"}, "explaining.typed_sentence_differs", "14元"),
        (PENS, {"answer": "14", "sentence": "不是14元"}, "explaining.typed_sentence_differs", "14元"),
        (BOATS, {"typed": "E", "choices": OPTIONS}, "explaining.typed_no_option", "E"),
        (PENS, {"typed": "50-"}, "arithmetic.unfinished", "50-"),
        (PENS, {"typed": "50÷(3-3)"}, "arithmetic.division_by_zero", "50÷(3-3)"),
        (PENS, {"typed": "50-36角"}, "explaining.typed_unit", "50-36角"),
    ],
)
def test_a_disagreement_is_shown_and_never_mended(text, fields, doubt, shown):
    solution = correct(text, **fields)
    assert (solution.status, solution.doubts[0].key, solution.written_answer) == ("check", doubt, shown)


@pytest.mark.parametrize(
    ("answer", "sentence"),
    [("4:3", "长与宽的比是4:3。"), ("m-8a", "剩下m-8a。"), ("7条", "26人至少要7条船。")],
)
def test_a_sentence_that_states_her_answer_agrees_with_it(answer, sentence):
    assert correct("如图，结果是多少？", answer=answer, sentence=sentence).status == "confident"


def test_her_answer_is_held_against_an_exact_one(calculate):
    computed = calculate("26÷4=")
    statuses = [
        explain_correction(computed.question, None, typed, computed=computed).status
        for typed in ("6.5", "13/2", "6……2", "6.4")
    ]
    assert statuses == ["confident", "confident", "confident", "check"]


@pytest.mark.parametrize(
    ("text", "own", "kind", "value"),
    [
        ("如图，涂色部分是梯形。（ ）", "×", "truth", "false"),
        ("如图，两个三角形的面积相等。（ ）", "√", "truth", "true"),
        ("看图列方程。", "x=3", "number", "3"),
        ("如图，哪一个是梯形？", "B", "number", "7"),
    ],
)
def test_the_sheets_own_answer_fills_an_item_that_is_not_solved(pipeline, text, own, kind, value):
    item = Item(text=text, body=text, included_answer=own, choices=OPTIONS if own == "B" else ())
    solution = next(pipeline.solve([item])).solution
    assert (solution.answers[0].kind, solution.answer, solution.written_answer) == (kind, value, own)
    assert (solution.source, solution.status) == ("sheet", "check")
