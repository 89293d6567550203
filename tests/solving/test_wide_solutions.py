import pytest

from solver.core.canonical import bind
from solver.core.messages import SuanshuError
from solver.core.paper import Item, Option
from solver.language.reader import read_problem
from solver.models.generator.config import Judgement
from solver.research.data.formulations import read_formulation
from solver.solving.passes import Judged
from solver.solving.pipeline import Pipeline
from solver.solving.ranking.confidence import conclude, rank
from solver.solving.ranking.groups import Proposal, group_by_answer
from solver.solving.story.text import Story

HENS = "笼子里有鸡和兔共20只，一共有56条腿。鸡和兔各有多少只？"
CLUB = "书法组有43人，比围棋组的2倍少5人。围棋组有多少人？"


def solve(text, *beam, **item):
    """As if the model gave these formulations, the first with nearly all the probability."""
    problem = read_problem(text)
    proposals = [
        Proposal(read_formulation(each).map(lambda tree: bind(tree, problem.numbers())), 0.01 if at else 0.98)
        for at, each in enumerate(beam)
    ]
    options = group_by_answer(Story(problem), proposals, by_method=True)
    return conclude(Item(text=text, body=text, **item), rank(options, {}), Judgement())


def lines(solution, layout="mainland"):
    return [*solution.workings[layout].steps, solution.workings[layout].sentence]


def test_a_system_is_solved_exactly_and_written_out():
    solution = solve(HENS, "x+y=20; 2*x+4*y=56; x; y")
    assert (solution.status, solution.expression) == ("confident", "x+y=20;2*x+4*y=56")
    assert [answer.printed for answer in solution.answers] == ["12只", "8只"]
    assert lines(solution) == [
        "解：设鸡和兔各有x只、y只。",
        "x＋y＝20",
        "2x＋4y＝56",
        "解得x＝12，y＝8",
        "答：鸡和兔各有12只、8只。",
    ]


def test_an_equation_is_the_working_where_the_problem_demands_one_and_else_arithmetic_is():
    demanded = solve(CLUB + "（列方程解）", "(43+5)/2", "x*2-5=43; x")
    assert lines(demanded)[:2] == ["解：设围棋组有x人。", "2x－5＝43"]
    assert lines(demanded)[-2:] == ["x＝24", "答：围棋组有24人。"]
    assert solve(CLUB, "x*2-5=43; x", "(43+5)/2").expression == "(43+5)/2"


def test_an_unknown_may_be_a_divisor():
    assert solve("甲独做要12天，两人合做要4天，乙独做要几天？", "1/12+1/x=1/4; x").answer == "6"


@pytest.mark.parametrize(
    "written",
    ["x+y=20; x; y", "x*x=56; x", "x+20=x+56; x", "x+y=20; y+x=20; x", "x", "x/(x-20)=20/(x-20); x"],
)
def test_equations_that_fix_no_single_value_give_no_answer(written):
    with pytest.raises(SuanshuError, match="no single solution"):
        solve(HENS, written)


def test_each_answer_takes_the_unit_and_the_form_of_its_own_question():
    solution = solve("一本书有80页，看了20页。还剩多少页？看了全书的百分之几？", "80-20; 20/80")
    assert (solution.status, [answer.printed for answer in solution.answers]) == (
        "confident",
        ["60页", "25%"],
    )
    assert lines(solution)[-1] == "答：还剩60页，看了全书的25%。"


def test_too_few_answers_are_checked():
    text = "有红花9朵，黄花4朵。一共几朵？红花多几朵？红花是黄花的几倍？"
    assert solve(text, "9+4; 9-4").status == "check"


def test_a_quotient_and_its_remainder_are_one_division():
    solution = solve("有27个蛋，每盒装6个，可以装满几盒？还剩几个？", "floor(27/6); mod(27,6)")
    assert (solution.written_answer, len(solution.workings["mainland"].steps)) == ("4盒……3个", 1)


@pytest.mark.parametrize(
    ("question", "budget", "word", "value"),
    [
        ("带{}元够不够？", 100, "不够", "false"),
        ("带{}元够吗？", 112, "够", "true"),
        ("{}元能買到嗎？", 90, "不能", "false"),
    ],
)
def test_a_verdict_is_in_the_words_of_its_question(question, budget, word, value):
    solution = solve("每本14元，买8本，" + question.format(budget), f"14*8<={budget}")
    assert [(each.kind, each.value, each.printed) for each in solution.answers] == [("truth", value, word)]
    assert solution.status == "confident"


def test_a_verdict_shows_both_sides_and_may_be_followed_by_an_amount():
    solution = solve("每本14元，买8本，带100元够吗？如果不够，还差多少元？", "14*8<=100; 14*8-100")
    assert lines(solution) == ["14×8＝112（元）", "112＞100", "112－100＝12（元）", "答：不够，还差12元。"]


@pytest.mark.parametrize(("relation", "name"), [("max", "小丽"), ("min", "小华")])
def test_the_side_that_wins_is_named(relation, name):
    solution = solve("小华3分钟跳了270下，小丽5分钟跳了475下。谁跳得快？", f"{relation} 270/3 | 475/5")
    assert (solution.answers[0].kind, solution.answer, solution.status) == ("text", name, "confident")


@pytest.mark.parametrize("title", ["师傅", "老师", "阿姨", "爷爷"])
def test_a_surname_keeps_its_title(title):
    text = f"赵{title}4天编了36个筐，孙{title}7天编了56个筐。谁编得快？"
    assert solve(text, "max 36/4 | 56/7").answer == f"赵{title}"


def test_a_side_without_a_name_is_checked():
    solution = solve("3分钟跳270下和5分钟跳475下，哪个快？", "max 270/3 | 475/5")
    assert solution.status == "check" and "95" in solution.answer


def test_a_verdict_finds_its_option():
    choices = (Option(letter="A", text="小华"), Option(letter="B", text="小丽"))
    solution = solve(
        "小华3分钟跳了270下，小丽5分钟跳了475下。谁跳得快？", "max 270/3 | 475/5", choices=choices
    )
    assert solution.answers[0].choice == 2


def test_what_cannot_be_answered_is_unsolved_and_has_no_number():
    solution = solve("存了3000元，存期3年，利息是多少元？", "none", "3000*3")
    assert (solution.status, solution.answers) == ("unsolved", ())
    assert solution.doubts[0].key == "judging.no_answer"


def test_an_answer_among_the_options_overrules_a_likelier_one():
    text = "绳子长12米，剪去5米，还剩多少米？"
    story = Story(read_problem(text))
    (trace,) = Pipeline("thesis").trace([story.problem])
    reranker = {"probability": 1.0}
    beam = [Proposal(read_formulation("12-5"), 0.9), Proposal(read_formulation("12+5"), 0.1)]
    judged = Judged(trace, rank(group_by_answer(story, beam), reranker), Judgement(reranker=reranker), 0)

    def among(*options):
        choices = tuple(Option(letter=letter, text=each) for letter, each in zip("AB", options, strict=True))
        return judged.among_options(Item(text=text, body=text, choices=choices))

    assert among("60", "17").trace.chosen == 1
    assert among("7", "17") is None and among("60", "3") is None
