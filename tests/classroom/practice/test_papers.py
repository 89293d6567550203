from solver.classroom import editing
from solver.classroom.practice.papers import sharing_a_stem, with_added
from solver.classroom.practice.second_paper import second_paper
from solver.papers.sheets import split_sheet
from tests.classroom.practice.made import CHANGE, COST, STORY, entry, key_of

SHEET = f"""四年级数学练习（A卷）
一、解决问题
1. {CHANGE}答案：14元
2. 桃树120棵，梨树比桃树少30棵。
(1) 梨树有多少棵？
(2) 一共多少棵？
3. 把除数24抄成了42，得到商8，正确的商是多少？"""
EXPRESSIONS = ("50-3*12", "120-30", "120-30+120", "42*8/24")


def questions(key):
    return [each.solution.question for each in key.entries]


def new_question():
    return entry(STORY + COST, "3*12").model_copy(update={"generated": "question"})


def test_paper_b_has_the_same_places_with_new_numbers_and_names_what_it_left():
    first = key_of(SHEET, *EXPRESSIONS)
    second = second_paper(first, 1)
    pairs = list(zip(questions(first), questions(second), strict=True))
    assert all((a.label, a.section) == (b.label, b.section) for a, b in pairs)
    assert [a.text != b.text for a, b in pairs] == [True, True, True, False]
    assert [each.generated for each in second.entries] == ["variant"] * 3 + [None]
    assert [each.included_answer for each in pairs[0]] == ["14元", None]
    assert second.title == "四年级数学练习（B卷）"
    assert [str(notice).partition(". ")[0] for notice in second.notices] == [
        "These keep their old numbers: 一(3)"
    ]


def test_the_seed_decides_the_paper():
    key = key_of(SHEET, *EXPRESSIONS)
    assert second_paper(key, 5) == second_paper(key, 5) != second_paper(key, 6)


def test_only_questions_with_the_same_facts_go_together():
    assert [len(parts) for parts in sharing_a_stem(key_of(SHEET, *EXPRESSIONS).entries)] == [1, 2, 1]


def test_chosen_questions_are_numbered_under_a_heading_and_added_once():
    key = key_of(SHEET, *EXPRESSIONS)
    parts = second_paper(key, 1).entries[1:3]
    added = with_added(with_added(key, [[new_question()], key.entries[:1]]), [[new_question()], parts])
    assert [(each.section, each.label) for each in questions(added)[4:]] == [
        ("补充练习", "1"),
        ("补充练习", "2(1)"),
        ("补充练习", "2(2)"),
    ]


def test_added_questions_stay_with_their_sheet_and_do_not_follow_the_teacher_to_another(pipeline):
    sheet, other = split_sheet(CHANGE), split_sheet("每盒有6个鸡蛋，7盒一共有多少个？")
    key = with_added(editing.make_key(pipeline, sheet), [[new_question()]])
    assert [each.generated for each in editing.make_key(pipeline, sheet, key).entries] == [None, "question"]
    for earlier in (key, with_added(key.emptied(), [[new_question()]])):
        assert [each.generated for each in editing.make_key(pipeline, other, earlier).entries] == [None]


def test_an_edited_question_is_solved_again_and_is_still_marked_as_generated(pipeline):
    key = with_added(key_of(CHANGE, "50-3*12").emptied(), [[new_question()]])
    (edited,) = editing.rewrite(pipeline, key, 0, "一支笔3元，买11支，一共花了多少元？").entries
    assert (edited.solution.answer, edited.generated, edited.edited) == ("33", "question", True)
