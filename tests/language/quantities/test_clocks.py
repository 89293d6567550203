import pytest

from solver.language.reader import read_problem


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("晚上9时睡觉，第二天早上6时起床，睡了几小时？", "21时 30时"),
        ("晚上9時睡覺，隔天早上6時30分起床，睡了幾小時幾分鐘？", "1260分鐘 1830分鐘"),
        ("火车21:15出发，次日7:05到达，行驶了几时几分？", "1275分 1865分"),
        ("夜班从22:00到6:00，共多少小时？", "22时 30时"),
        ("昨天晚上10点下雨，今天早上5点停，下了几小时？", "22时 29时"),
        ("轮船8月30日11:00开出，9月1日17:00到达，航行了多少小时？", "11时 65时"),
        ("商店9:00开门，5:00关门，营业几小时？", "9时 17时"),
        ("上午8:00-11:30，下午2:00-5:30上班，一天工作多少小时？", "8时 11.5时 14时 17.5时"),
        ("从下午1时行驶到下午6时，行了几小时？", "1时 6时"),
        ("9点去郊游，下午3点回来，去了多久？", "9时 15时"),
        ("早上6时日出，18时日落，白天有几小时？", "6时 18时"),
        ("电影7:40开始，8:15结束，放映了多长时间？", "460分钟 495分钟"),
        ("8:00上课，小明7:40到校，提前了多少分钟？", "480分钟 460分钟"),
        ("8:50上课，上了40分钟，几时几分下课？", "530分 40分钟"),
    ],
)
def test_times_of_day_are_counted_from_one_midnight(worked, text, expected):
    assert worked(text) == expected
    assert not read_problem(text).unsettled_units


def test_the_end_of_a_range_is_a_time_whatever_follows(worked):
    assert worked("货车从上午9时到下午2时共行了300千米，平均每小时行多少千米？") == "9时 14时 300千米"


def test_a_share_before_when_is_no_number_of_hours(worked):
    assert worked("小船每分钟行80米，行到全程的3/4时已用9分钟，全程多少米？") == "80米 0.75 9分钟"
