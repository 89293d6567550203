import pytest

from solver.research.data.figures import stated_numbers


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("一台車5萬6000元，付了2萬500元", [56000, 20500]),
        ("有3万5千人，分成7组", [35000, 7]),
        ("有1亿2000万人", [120_000_000]),
        ("有4万零80人", [40080]),
        ("去年产值3千万元", [30_000_000]),
        ("有5万人，走了1.5万人", [5, 1.5]),
        ("两船每时行20千km", [20]),
        ("长3千米200米", [3, 200]),
    ],
)
def test_digits_with_place_words_between_them_are_one_number(text, numbers):
    assert [number.value for number in stated_numbers(text)] == numbers
