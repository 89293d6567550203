import pytest


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("4平方米=（ ）平方分米", "400平方分米"),
        ("1日6時是幾時？", "30時"),
        ("3050克=（ ）千克（ ）克", "3千克50克"),
        ("2元5角+1元8角=（ ）元（ ）角", "4元3角"),
        ("3吨－800千克＝____千克", "2200千克"),
    ],
)
def test_a_conversion_is_exact_whatever_the_model_proposes(solve, text, written):
    solution = solve(text, "7*9")
    assert (solution.status, solution.source, solution.written_answer) == ("confident", "rule", written)


@pytest.mark.parametrize(
    "text", ["2年=（ ）天", "3斤是幾公克？", "5千米=（ ）千克", "3米=（ ）分米=（ ）厘米"]
)
def test_what_the_units_do_not_settle_is_left_to_be_checked(solve, text):
    solution = solve(text, "7*9")
    assert (solution.status, solution.source) == ("check", "model")


def test_an_answer_in_two_units_names_their_relation(solve):
    assert solve("3050克=（ ）千克（ ）克", "3050").workings["mainland"].notes == ("1千克＝1000克",)
