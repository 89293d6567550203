from pathlib import Path

from solver.classroom.files import key_file
from solver.classroom.key import AnswerKey
from solver.classroom.practice.second_paper import second_paper

HERE = Path(__file__).parent


def test_a_key_saved_without_step_questions_awaits_them_and_gives_a_paper_b():
    key = AnswerKey.from_json((HERE / "answer-key-v1.json").read_bytes())
    assert key.shows_labels and {(each.labels, each.generated) for each in key.entries} == {(None, None)}
    quotient, remainder = second_paper(key, 1).entries[0].solution.answers
    assert (quotient.value, remainder.value) != (6, 2) and remainder.value > 0


def test_a_version_1_key_opens_with_its_step_questions_and_generated_entries():
    key = AnswerKey.from_json((HERE / "labelled-answer-key-v1.json").read_bytes())
    assert [label.source for label in key.entries[0].labels] == ["writer", "teacher", "problem"]
    assert ([each.generated for each in key.entries], key.shows_labels) == ([None, "variant"], False)
    assert "再求：足球要多少钱？" in key_file(key, "html", "en", "guided").decode()
