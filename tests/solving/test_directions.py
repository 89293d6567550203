import pytest

from solver.solving.doubts import is_decisive

WALK = "兄弟同時從家裡{}走，哥哥每分鐘走75公尺，弟弟每分鐘走55公尺，8分鐘後兩人相距幾公尺？"
SUMS, DIFFERENCES = ("(75+55)*8", "75*8+55*8"), ("(75-55)*8", "75*8-55*8")


def direction_doubts(solution):
    return [each for each in solution.doubts if each.key.endswith(("same_way", "opposite_ways"))]


@pytest.mark.parametrize(
    ("words", "right", "wrong"),
    [
        ("同一個方向", DIFFERENCES, SUMS),
        ("相同的方向", DIFFERENCES, SUMS),
        ("同向", DIFFERENCES, SUMS),
        ("相反方向", SUMS, DIFFERENCES),
        ("背向", SUMS, DIFFERENCES),
    ],
)
def test_speeds_must_be_joined_as_the_direction_says(solve, words, right, wrong):
    for expression in right:
        assert solve(WALK.format(words), expression).status == "confident"
    for expression in wrong:
        (doubt,) = direction_doubts(solve(WALK.format(words), expression))
        assert is_decisive(doubt) and words in doubt.render("zh-Hant")


@pytest.mark.parametrize(
    ("text", "expression"),
    [
        (
            "两地相距900米，甲乙相向而行，甲每分钟行60米，乙每分钟行80米，甲先行1分钟，再过几分钟相遇？",
            "(900-60*1)/(60+80)",
        ),
        ("两地相距900米，甲乙相向而行，甲每分钟行60米，乙每分钟行80米，3分钟后相距多少米？", "900-60*3-80*3"),
        ("甲乙相向而行，甲每分钟行60米，乙每分钟行80米，5分钟相遇，相遇时乙比甲多行多少米？", "(80-60)*5"),
        ("甲乙同向而行，甲每分钟行60米，乙每分钟行80米，5分钟一共行多少米？", "(60+80)*5"),
    ],
)
def test_other_questions_about_two_travellers_are_not_doubted(solve, text, expression):
    assert direction_doubts(solve(text, expression)) == []


def test_a_later_meeting_is_not_worked_as_the_first(solve):
    text = "湖边小路一圈600米，甲每分钟走70米，乙每分钟走50米，同时同地背向出发，第三次相遇要几分钟？"
    assert "explaining.later_meeting" in [each.key for each in solve(text, "600/(70+50)").doubts]
    assert "explaining.later_meeting" not in [each.key for each in solve(text, "600*3/(70+50)").doubts]
