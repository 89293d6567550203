"""Pages are built from boxes alone, as text recognition would give them."""

import pytest

from solver.core.paper import PICTURE
from solver.papers.files.page_layout.geometry import Box, Glyph, Page
from solver.papers.files.page_layout.pages import read_pages
from solver.papers.files.symbols import read_math_glyph

PENS = ("一支钢笔卖3元，李老师买了", "12支，要付多少元？")


def text(x, y, words, size=12):
    glyphs = []
    for character in words:
        width = size / 2 if character.isascii() else size
        glyphs.append(Glyph(character, Box(x, y - 0.15 * size, x + width, y + 0.85 * size)))
        x += width
    return glyphs


def problem(x, y, number):
    return text(x, y, f"{number}.{PENS[0]}") + text(x, y - 16, PENS[1])


def grid(xs, ys):
    return [Box(x, ys[-1], x, ys[0]) for x in xs] + [Box(xs[0], y, xs[-1], y) for y in ys]


def read(*texts, rules=(), images=()):
    # Backwards, since the order of drawing must not matter.
    glyphs = [glyph for each in texts for glyph in each][::-1]
    return read_pages([(0, Page(Box(0, 0, 595, 842), glyphs, list(rules), list(images), []))]).text.split(
        "\n"
    )


def problems(*numbers):
    return [f"{number}.{''.join(PENS)}" for number in numbers]


@pytest.mark.parametrize("numbers", [(1, 3, 2, 4), (1, 2, 3, 4)], ids=["down", "across"])
@pytest.mark.parametrize("rules", [[], grid((45, 222, 400), (715, 665, 615))], ids=["bare", "ruled"])
def test_problems_side_by_side_are_not_interleaved(numbers, rules):
    places = [(50, 700), (226, 700), (50, 650), (226, 650)]
    lines = read(
        *(problem(*place, number) for place, number in zip(places, numbers, strict=True)), rules=rules
    )
    assert lines == problems(*(numbers if rules else (1, 2, 3, 4)))


def test_rows_of_sums_and_options_are_read_across_above_and_below_columns():
    page = [text(50, 740, "3×4="), text(300, 740, "5×6="), text(50, 720, "7×8="), text(300, 720, "9×2=")]
    page += [text(50, 690, "二、应用题"), problem(50, 660, 1), problem(50, 620, 2), problem(300, 660, 3)]
    page += [
        text(50, 570, "三、选择题"),
        text(50, 540, "A.苹果比梨多得多一些"),
        text(300, 540, "B.苹果比梨少得多一些"),
    ]
    page += [text(50, 520, "C.苹果和梨正好一样多"), text(300, 520, "D.苹果和梨无法比多少")]
    assert "".join(line[0] for line in read(*page)) == "3579二123三AC"


def test_a_line_down_the_page_parts_its_columns_though_a_table_touches_it():
    rules = [*grid((40, 300, 560), (760, 90)), *grid((40, 150, 300), (760, 740))]
    page = [text(50, 745, "四年级"), text(160, 745, "姓名"), text(50, 700, "3×4="), text(50, 680, "5×6=")]
    lines = read(*page, text(310, 700, "7×8="), rules=rules)
    assert lines == ["四年级\t姓名", "3×4=", "5×6=", "7×8="]


def test_a_table_keeps_its_empty_and_wrapped_cells():
    cells = [text(55, 700, "种类"), text(105, 700, "每天的产"), text(105, 686, "量"), text(165, 700, "单价")]
    cells += [text(55, 660, "苹果"), text(165, 660, "8")]
    assert read(*cells, rules=grid((50, 100, 160, 210), (715, 680, 650))) == [
        "种类\t每天的产量\t单价",
        "苹果\t\t8",
    ]


@pytest.mark.parametrize(
    ("page", "rules", "line"),
    [
        ([text(50, 700, "0.16×6"), text(68, 708, ".")], [], "0.16\u0307×6"),
        ([text(50, 700, "0.3"), text(62, 701, "˙")], [], "0.3\u0307"),
        ([text(50, 700, "5"), text(56, 704, "2"), text(62, 700, "+1")], [], "5²+1"),
        ([text(50, 700, "2"), text(56, 709, "10", 8), text(64, 700, "+1")], [], "2¹⁰+1"),
        ([text(50, 700, "3"), text(68, 700, "+25")], grid((57, 67), (710, 699)), "3□+25"),
        ([text(50, 700, "有3528个")], [Box(62, 704, 74, 704)], "有28个"),
        ([text(50, 700, "重4"), text(70, 700, "60克")], [], "重4 60克"),
        ([text(50, 700, "○"), text(53, 701, "2", 9), text(62, 700, "12个")], [], "②12个"),
        ([text(50, 706, "⎛"), text(50, 694, "⎝"), text(62, 700, "1+2")], [], "(1+2"),
        (
            [
                [Glyph("(", Box(50, 689, 54, 719)), Glyph(")", Box(72, 689, 76, 719))],
                text(54, 700, "1+2"),
                text(76, 714, "2", 7),
            ],
            [],
            "(1+2)²",
        ),
    ],
)
def test_signs_are_read_with_their_neighbours(page, rules, line):
    assert read(*page, rules=rules) == [line]


def test_a_label_is_told_from_a_decimal_by_the_indent_under_it():
    assert read(text(50, 700, "5.2025年有几天？"), text(62, 684, "请写出算式。"))[0] == "5. 2025年有几天？"


@pytest.mark.parametrize(("start", "picture"), [("", ""), ("如图", PICTURE)])
def test_a_picture_at_the_side_is_kept_only_for_a_problem_that_points_to_it(start, picture):
    lines = read(
        text(50, 700, f"1.{start}{PENS[0]}"), text(50, 684, PENS[1]), images=[Box(300, 660, 360, 720)]
    )
    assert lines == [f"1.{start}{''.join(PENS)}{picture}"]


def test_glyph_numbers_of_cambria_math_are_known():
    assert [read_math_glyph(number, "ABCDEF+CambriaMath") for number in (0x754, 0x1240, 0x33)] == [
        "x",
        "(",
        None,
    ]
    assert read_math_glyph(0x754, "Arial") is None
