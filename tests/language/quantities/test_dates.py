import pytest

from solver.language.reader import read_problem


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("从3月2日到9日，共几天？", "2日 9日"),
        ("从7月25日到8月7日，共几天？", "25日 38日"),
        ("从7月15日到下个月的9日，共几天？", "15日 40日"),
        ("从12月28日到1月3日，共几天？", "28日 34日"),
        ("2024年2月20日到3月5日，共几天？", "20日 34日"),
        ("民國114年2月20日到4月5日，共幾天？", "20日 64日"),
        ("每天送30瓶，第三季度送多少瓶？", "30瓶 92天"),
        ("每天用2吨，七、八两个月用多少吨？", "2吨 62天"),
        ("每天用2吨，2024年2月用多少吨？", "2吨 29天"),
        ("6天做90道，照这样计算，3月份做多少道？", "6天 90道 31天"),
    ],
)
def test_the_calendar_gives_the_days(worked, text, expected):
    assert worked(text) == expected
    assert not read_problem(text).unsettled_units


def test_a_later_month_says_how_it_was_counted():
    later = read_problem("从3月25日到5月2日，共几天？").quantities[-1]
    assert later.conversion.facts == ("3月有31天", "4月有30天", "31＋30＋2＝63")
