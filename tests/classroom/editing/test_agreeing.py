"""After an edit the question, the working, the numbering and her own work still agree."""

import pytest

from solver.classroom import editing
from solver.classroom.editing.fields import fields_of, pick, quick_answers, revise
from solver.classroom.editing.retyped import as_rows, from_rows
from solver.classroom.files import file_stem, sheet_language
from solver.classroom.key import AnswerKey
from solver.papers.sheets import split_sheet

PENS = "小明买了3支笔，每支12元，付50元，应找回多少元？"
PAPER = f"""三年级练习
一、计算
1. 3+4=
2. 5+6=
二、解决问题
3. 池塘里有鹅46只，鸭29只。
（1）鹅和鸭一共有多少只？
（2）鹅比鸭多多少只？
4. {PENS}答案：14元"""
GEESE, CHANGE = 2, 4


@pytest.fixture(scope="module")
def key(pipeline):
    return editing.make_key(pipeline, split_sheet(PAPER))


def items(key):
    return [entry.solution.question for entry in key.entries]


def labels(key):
    return " ".join(item.label for item in items(key))


def revised(key, index, **changes):
    return revise(key, index, fields_of(key.entries[index], key.layout)._replace(**changes))


def test_a_value_changed_under_numbers_read_changes_in_every_printed_part(pipeline, key):
    problem = key.entries[GEESE].computed.problem
    geese, ducks, *rest = as_rows(problem)
    key = editing.reread(
        pipeline, key, GEESE, from_rows(problem, [geese._replace(value="146"), ducks, *rest])
    )
    assert [item.text[:14] for item in items(key)[2:4]] == ["池塘里有鹅146只，鸭29只"] * 2
    assert [entry.solution.answer for entry in key.entries[2:4]] == ["175", "117"]
    assert AnswerKey.from_json(key.to_json()).entries[GEESE].solution == key.entries[GEESE].solution


@pytest.mark.parametrize(
    ("was", "typed", "now", "answer"),
    [
        ("打八折", "7", "打7折", "140"),
        ("打八折", "0.75", "打7.5折", "150"),
        ("打八折", "70%", "打7折", "140"),
        ("降价15%", "20", "降价20%", "160"),
    ],
)
def test_a_rate_changed_under_numbers_read_keeps_its_sign(pipeline, was, typed, now, answer):
    key = editing.make_key(pipeline, split_sheet(f"衣服200元，{was}，现价多少元？"))
    price, rate = as_rows(problem := key.entries[0].computed.problem)
    key = editing.reread(pipeline, key, 0, from_rows(problem, [price, rate._replace(value=typed)]))
    assert (items(key)[0].text, key.entries[0].solution.answer) == (f"衣服200元，{now}，现价多少元？", answer)
    assert AnswerKey.from_json(key.to_json()).entries[0].solution == key.entries[0].solution


def test_a_stem_edited_in_one_part_changes_in_the_other_and_a_question_does_not(pipeline, key):
    changed = editing.rewrite(pipeline, key, 3, "池塘里有鹅50只，鸭29只。鸭比鹅少多少只？")
    assert items(changed)[GEESE].text == "池塘里有鹅50只，鸭29只。鹅和鸭一共有多少只？"
    assert [entry.solution.answer for entry in changed.entries[2:4]] == ["79", "21"]
    assert [entry.uid for entry in changed.entries] == [entry.uid for entry in key.entries]


def test_a_headings_instruction_still_holds_after_rewording_and_is_not_printed(pipeline):
    key = editing.make_key(pipeline, split_sheet("一、计算（得数保留一位小数）\n1. 7÷3=\n2. 8÷3="))
    entry = editing.rewrite(pipeline, key, 0, "10÷3=").entries[0]
    assert (entry.solution.question.text, entry.solution.answer) == ("10÷3=", "3.3")


def test_rewording_keeps_her_correction_in_the_editor_and_in_the_sheet(pipeline, key):
    key = editing.correct(key, CHANGE, "50-12")
    in_editor = editing.rewrite(pipeline, key, CHANGE, PENS.replace("小明", "小华"))
    in_sheet = editing.make_key(pipeline, split_sheet(PAPER.replace("小明", "小华")), key)
    for entry in (in_editor.entries[CHANGE], in_sheet.entries[CHANGE]):
        assert (entry.solution.question.text[:2], entry.solution.answer, entry.needs_review) == (
            "小华",
            "38",
            False,
        )


def test_a_kept_correction_is_to_check_where_its_words_or_the_meaning_have_gone(pipeline, key):
    named = revised(key, CHANGE, sentence="答：应找给小明14元。")
    entry = editing.rewrite(pipeline, named, CHANGE, PENS.replace("小明", "小华")).entries[CHANGE]
    assert entry.needs_review and "小明" in entry.solution.reason
    entry = editing.rewrite(pipeline, editing.correct(key, 3, "46-29+1"), 3, items(key)[GEESE].text).entries[
        3
    ]
    assert entry.needs_review and entry.solution.answer == "18" and "75" in entry.solution.reason


@pytest.mark.parametrize(
    ("before", "after", "stands"),
    [
        ("如图，角1是锐角吗？", "如图，角1是钝角吗？", False),
        ("如图，求长方形的周长。", "如图，求长方形的面积。", False),
        ("如图，小明比小红高多少？", "如图，小红比小明高多少？", False),
        ("一根绳长3米，用去1米，还剩多少米？", "一根绳长3分米，用去1分米，还剩多少分米？", False),
        ("如图，小明比小红高多少？", "如图，小华比小红高多少", True),
        ("一根绳长3米，用去1米，还剩多少米？", "一根彩带长3米，用去1米，还剩多少米？", True),
    ],
)
def test_her_answer_is_sure_after_rewording_only_if_nothing_that_matters_changed(
    pipeline, before, after, stands
):
    key = editing.correct(editing.make_key(pipeline, split_sheet(before)), 0, "", answer="2米")
    key = editing.rewrite(pipeline, key, 0, after)
    for each in (key, editing.rewrite(pipeline, key, 0, f"{after} ")):
        assert (each.entries[0].solution.written_answer, each.entries[0].needs_review) == ("2米", not stands)


@pytest.mark.parametrize(
    ("after", "answer"),
    [("如图，小明和小红谁矮？", ""), ("如图，小华和小红谁高？", ""), ("如图，小明和小丽谁高？", "小明")],
)
def test_the_sheets_answer_to_an_unsolved_item_goes_when_it_asks_something_else(pipeline, after, answer):
    key = editing.accept(editing.make_key(pipeline, split_sheet("如图，小明和小红谁高？答：小明")), 0)
    entry = editing.rewrite(pipeline, key, 0, after).entries[0]
    assert (entry.solution.written_answer, entry.needs_review) == (answer, not answer)


def test_an_added_item_is_read_and_worked_as_its_heading_asks(pipeline):
    sheet = "一、判断\n1. 2×3=6（ ）\n二、用竖式计算\n2. 23×14=\n三、填空\n3. 2米=（ ）厘米"
    key = editing.make_key(pipeline, split_sheet(sheet))
    for text, section in zip(("6×7=43（ ）", "35×12=", "一张床长约2（米）。"), key.sections, strict=True):
        key = editing.add(pipeline, key, text, section.name)
    claim, product, unit = (entry.solution for entry in key.entries[1::2])
    assert claim.written_answer == "×" and product.workings["mainland"].columns
    assert (unit.question.text, unit.question.included_answer) == ("一张床长约2（ ）。", "米")


def test_options_that_she_deletes_go_and_an_answer_that_she_types_is_not_joined_in(pipeline, key):
    choice = editing.make_key(pipeline, split_sheet("一支笔6元，买4支要（A）元。\nA. 24 B. 10 C. 2"))
    plain = editing.rewrite(pipeline, choice, 0, "一支笔6元，买4支要多少元？", with_options=True)
    assert (items(plain)[0].choices, plain.entries[0].solution.written_answer) == ((), "24元")
    joined = editing.join_with_next(pipeline, key, GEESE, f"{items(key)[GEESE].text}答：75只")
    assert "75" not in items(joined)[GEESE].text


def test_working_in_words_alone_is_not_taken_for_the_answer(key):
    changed = revised(key, CHANGE, working="先算花了多少钱")
    assert fields_of(changed.entries[CHANGE], key.layout)[:2] == ("14元", "先算花了多少钱")


def test_new_numbers_drop_her_correction_and_the_sheets_old_answer(pipeline, key):
    key = editing.rewrite(pipeline, editing.correct(key, CHANGE, "50-12"), CHANGE, PENS.replace("50", "100"))
    assert (key.entries[CHANGE].solution.answer, items(key)[CHANGE].included_answer) == ("64", None)


def test_numbers_stay_in_a_run_and_do_so_when_the_sheet_is_solved_again(pipeline, key):
    changes = {
        "1 2(1) 2(2) 3": editing.remove(key, 0),
        "1 2 3 4": editing.remove(key, GEESE),
        "1 2 3 4(1) 4(2) 5": editing.add(pipeline, key, "7+8=", "一、计算"),
        "1 2 3(1) 3(2) 4 5": editing.add(pipeline, key, "7+8="),
        "1(1) 1(2) 2 3(1) 3(2) 4": editing.rewrite(pipeline, key, 0, "3+4=\n\n4+4="),
        "1 附加 3(1) 3(2) 4": editing.renumber(key, 1, "附加"),
    }
    for expected, changed in changes.items():
        assert labels(changed) == labels(editing.make_key(pipeline, split_sheet(PAPER), changed)) == expected


def test_a_section_that_starts_again_from_one_keeps_its_numbers(pipeline):
    key = editing.make_key(pipeline, split_sheet("一、口算\n1. 1+1=\n2. 2+2=\n二、计算\n1. 3+3=\n2. 4+4="))
    assert labels(editing.remove(key, 0)) == "1 1 2"


def test_her_title_headings_and_grade_outlive_saving_and_solving_again(pipeline, key):
    key = editing.set_headings(key, "第一单元", {"一、计算": "一、口算"})
    key = editing.set_grade(pipeline, editing.set_headings(key, key.title, {"一、口算": "一、速算"}), 5)
    again = editing.make_key(pipeline, split_sheet(PAPER), AnswerKey.from_json(key.to_json()))
    assert (again.title, again.grade, items(again)[0].grade, again.source) == ("第一单元", 5, 5, PAPER)
    assert items(again)[0].section == again.sections[0].name == "一、速算"


def test_a_long_source_does_not_stop_a_saved_key_from_opening(key):
    long = key.model_copy(update={"source": "题" * 300_000})
    assert AnswerKey.from_json(long.to_json()).source == long.source


def test_fields_that_she_left_alone_follow_the_one_that_she_changed(key):
    def printed(key):
        return (entry := key.entries[CHANGE]).needs_review, *fields_of(entry, key.layout)

    steps = "3×12＝36（元）\n50－36＝14（元）"
    assert printed(revised(key, CHANGE, sentence="答：找回14元钱。")) == (
        False,
        "14元",
        steps,
        "答：找回14元钱。",
    )
    assert printed(revised(key, CHANGE, answer="15元")) == (False, "15元", "", "答：应找回15元。")
    assert printed(revised(key, CHANGE, working="50-12")) == (False, "38元", "50-12", "答：应找回38元。")
    assert printed(revised(revised(key, CHANGE, working="50-12"), CHANGE, answer="15元"))[0]


@pytest.mark.parametrize("text", ["42÷6○42÷7", "96是4的（ ）倍，15的6倍是（ ）。", "4.05米=（ ）米（ ）厘米"])
def test_an_answer_that_is_more_than_the_workings_last_result_stays_when_she_edits_around_it(pipeline, text):
    key = editing.make_key(pipeline, split_sheet(text))
    working = fields_of(key.entries[0], key.layout).working
    for changed in (revised(key, 0, working=f"解：\n{working}"), revised(key, 0, sentence="答：见上。")):
        assert changed.entries[0].solution.answers == key.entries[0].solution.answers != ()


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("一、判斷\n1. 如圖，兩條線一樣長。（ ）\n2. 如圖，甲比較大。（ ）", "○ ×"),
        ("如图，甲的面积○乙的面积", "＞ ＜ ＝"),
        ("如图，带这些钱够不够？", "够 不够"),
        ("如图，哪个是锐角？（ ） A. 甲 B. 乙", "A B"),
        ("如图，在○里填上合适的数。", ""),
        (PENS, ""),
    ],
)
def test_one_click_gives_each_answer_that_the_item_allows(pipeline, text, offered):
    key = editing.make_key(pipeline, split_sheet(text))
    assert quick_answers(key.entries[0], key.layout) == tuple(offered.split())
    for answer in offered.split():
        entry = pick(key, 0, answer).entries[0]
        assert (entry.solution.written_answer, entry.needs_review) == (answer, False)


def test_headings_follow_the_papers_script_or_else_the_interfaces(pipeline):
    def key_for(text, interface):
        return editing.make_key(pipeline, split_sheet(text), script=interface)

    traditional = key_for("一本書120頁，看了45頁，還剩幾頁？", "zh-Hans").model_copy(
        update={"layout": "mainland"}
    )
    assert sheet_language(traditional) == "zh-Hant"
    alike = [key_for("3+4=", interface) for interface in ("zh-Hant", "zh-Hans", "en")]
    assert [(sheet_language(key), key.layout) for key in alike] == [
        ("zh-Hant", "taiwan"),
        *[("zh-Hans", "mainland")] * 2,
    ]


def test_a_download_is_named_after_the_title_or_else_her_file(key):
    assert file_stem(key.model_copy(update={"title": '../三年级: "1/2"'})) == "三年级 1 2"
    assert file_stem(key.model_copy(update={"title": ""}), "周练.docx") == "周练"
