import pytest

from solver.classroom import editing
from solver.classroom.practice.step_questions import label_key, unlabelled, with_labels
from solver.solving.working.step_questions import write_captions
from tests.classroom.practice.made import BALLS, CHANGE, COST, STEP_QUESTIONS, MadeAsker, key_of


def captions(key, index=0):
    """Each with the line that it stands over."""
    entry = key.entries[index]
    working = entry.solution.workings[key.layout]
    written = write_captions(entry.solution, working, entry.labels or ())
    return [(caption.marked, working.steps[line]) for line, caption in written.items()]


def labelled(text, *expressions, questions=STEP_QUESTIONS, layout="mainland"):
    return label_key(MadeAsker(questions), key_of(text, *expressions, layout=layout))


def test_each_step_says_what_it_finds_and_the_last_asks_the_problems_own_question():
    assert captions(labelled(BALLS, "15*60+8*45")) == [
        ("先求：篮球花了多少元？◇", "15×60＝900（元）"),
        ("再求：足球花了多少元？◇", "8×45＝360（元）"),
        ("最后求：一共花了多少元？", "900＋360＝1260（元）"),
    ]


def test_a_step_without_a_confirmed_question_stays_unlabelled():
    key = labelled(BALLS, "15*60+8*45", questions={"8*45": "足球花了多少元？"})
    assert [text for text, _ in captions(key)] == ["再求：足球花了多少元？◇", "最后求：一共花了多少元？"]
    bare = labelled(BALLS, "15*60+8*45", questions={})
    assert (captions(bare), unlabelled(bare)) == ([], [])


@pytest.mark.parametrize("repeated", [COST, "足球花了多少元？"])
def test_the_same_words_never_ask_for_two_values(repeated):
    key = labelled(BALLS, "15*60+8*45", questions=STEP_QUESTIONS | {"15*60": repeated})
    assert "15×60＝900（元）" not in [line for _, line in captions(key)]


def test_a_question_stands_after_a_conversion_and_follows_the_problems_script():
    text = "繩子長2公尺，剪了3段，每段12公分，還剩幾公分？"
    key = labelled(text, "200-3*12", questions={"3*12": "剪掉幾公分？"}, layout="taiwan")
    assert key.entries[0].solution.workings["taiwan"].steps[0] == "2公尺＝200公分"
    assert captions(key) == [("先求：剪掉幾公分？◇", "3×12＝36"), ("再求：還剩幾公分？", "200－36＝164")]


def test_the_brackets_for_a_choices_letter_are_no_part_of_the_question():
    key = labelled(f"1. {CHANGE}（ ）\nA. 14 B. 36 C. 47", "50-3*12")
    assert captions(key)[-1][0] == "再求：应找回多少元？"


def test_only_workings_of_several_steps_go_to_the_writer():
    key = key_of(
        f"1. 每盒6个，7盒有多少个？\n2. {CHANGE}\n3. 26人坐船，每条坐4人，至少要几条？",
        "6*7",
        "50-3*12",
        "26/4",
    )
    assert unlabelled(key) == [1]
    assert [bool(each.labels) for each in label_key(MadeAsker(), key).entries] == [False, True, False]


def test_the_teachers_wording_is_not_marked_as_generated_and_is_never_overwritten():
    key = labelled(BALLS, "15*60+8*45")
    edited = editing.relabel(key, 0, ["篮球花了多少元？", " 足球  要多少钱？", ""])
    assert [text for text, _ in captions(edited)] == ["先求：篮球花了多少元？◇", "再求：足球 要多少钱？"]
    assert with_labels(label_key(MadeAsker(), edited), key.entries) == edited
    assert edited.entries[0].is_touched


def test_a_correction_drops_the_old_questions_even_if_they_arrive_after_it():
    key = labelled(CHANGE, "50-3*12")
    corrected = with_labels(editing.correct(key, 0, "50-12-3"), key.entries)
    assert (corrected.entries[0].labels, unlabelled(corrected)) == (None, [0])
    assert captions(editing.correct(key, 0, "50－3×12")) == captions(key) != []
