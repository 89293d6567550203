import pytest

from solver.core.messages import SuanshuError
from solver.models.attribution import parting_step
from solver.models.generator import occlusion
from solver.models.generator.decoding import decode
from solver.models.trace import Choice
from solver.papers.sheets import split_problem
from solver.solving.inspection import attribute, finished_answer, inspect
from solver.solving.pipeline import Pipeline
from solver.solving.story.text import Story

PROBLEM = "一支笔3元，买12支，付50元，应找回多少元？"
MORE = "果园里有梨树48棵，桃树比梨树多15棵，桃树有多少棵？"


@pytest.fixture(scope="module")
def thesis():
    return Pipeline("thesis")


def trace_of(pipeline, text, *forced):
    return pipeline.trace([pipeline.read(text)], forced)[0]


@pytest.mark.parametrize("which", [0, 1], ids=["first pass", "second pass"])
def test_with_nothing_hidden_each_choice_has_the_traces_probability(pipeline, which):
    trace = pipeline.passes[which].judge([Story(pipeline.read(PROBLEM))])[0].trace
    candidate = len(trace.candidates) - 1
    found = attribute(pipeline, trace, candidate)
    for step, effects in zip(trace.candidates[candidate].steps, found.steps, strict=True):
        recorded = step.operator_probabilities, step.front_probabilities, step.back_probabilities
        for contest, odds in zip(effects.contests, filter(None, recorded), strict=True):
            assert contest.chosen.probability == pytest.approx(
                sum(odds[o] for o in contest.options), abs=1e-4
            )
            rival = max(each for place, each in enumerate(odds) if place not in contest.options)
            assert contest.runner_up.probability == pytest.approx(rival, abs=1e-4)


def test_a_hidden_word_gives_what_decoding_a_text_with_unknown_characters_gives(thesis):
    trace = trace_of(thesis, MORE)
    found = attribute(thesis, trace)
    place = [word.text for word in found.words].index("比")
    choice = trace.candidates[0].steps[0].choice
    hidden = decode(thesis.generators, "", [thesis.read(MORE.replace("比", "龘"))], thesis.beam, [choice])[0]
    operator = found.steps[0].contests[0]
    expected = hidden.candidates[0].steps[0].operator_probabilities[operator.options[0]]
    assert operator.chosen.hidden[place] == pytest.approx(expected, abs=1e-4)
    assert operator.chosen.hidden[place] != pytest.approx(operator.chosen.probability, abs=1e-4)


def test_a_word_is_hidden_at_every_mention_and_a_number_its_unit_and_a_function_word_never(thesis):
    words = {word.text: word.spans for word in attribute(thesis, trace_of(thesis, MORE)).words}
    assert len(words["桃树"]) == 2 and words["棵"] == ((len(MORE) - 2, len(MORE) - 1),)
    assert not any(character.isdigit() or character in "，？有" for word in words for character in word)


def test_the_word_that_turns_the_operator_decides_it(thesis):
    more, fewer = trace_of(thesis, MORE), trace_of(thesis, MORE.replace("多15", "少15"))
    assert parting_step(more, fewer) == 0
    assert "少" in [word.text for word in attribute(thesis, fewer).deciding(0)]


def test_a_long_text_is_read_a_bounded_number_of_times_and_no_word_is_left_out(thesis, monkeypatch):
    trace = trace_of(thesis, "学校图书馆开学以后添置许多新书，" + MORE)
    whole = attribute(thesis, trace).words
    monkeypatch.setattr(occlusion, "_CHARACTERS", 0)
    runs = attribute(thesis, trace).words
    assert len(runs) <= 8 < len(whole)
    assert sorted(s for word in runs for s in word.spans) == sorted(s for word in whole for s in word.spans)


def test_another_models_trace_is_refused(thesis, pipeline):
    with pytest.raises(SuanshuError, match="other networks"):
        attribute(pipeline, trace_of(thesis, PROBLEM))
    first, other = trace_of(thesis, MORE), trace_of(thesis, MORE.replace("多15", "少15"))
    with pytest.raises(SuanshuError, match="other networks"):
        attribute(thesis, first.model_copy(update={"candidates": other.candidates}))


def test_a_refusal_has_its_words_too(pipeline):
    refusal = Choice(operator="=", front=len(trace_of(pipeline, PROBLEM).pool) - 1)
    trace = trace_of(pipeline, PROBLEM, refusal)
    assert [contest.part for contest in attribute(pipeline, trace).steps[0].contests] == ["operator", "front"]
    assert finished_answer(trace, 0) == ""


def test_decodes_part_at_their_first_different_step_whatever_the_order_of_a_product(thesis):
    def decoded(*steps):
        choices = [Choice(operator=operator, front=front, back=back) for operator, front, back in steps]
        return trace_of(thesis, PROBLEM, *choices, Choice(operator="=", front=6))

    change = decoded(("*", 0, 1), ("-", 2, 5))
    assert parting_step(change, decoded(("*", 1, 0), ("-", 2, 5))) is None
    assert parting_step(change, decoded(("*", 1, 0), ("+", 2, 5))) == 1


def test_a_candidate_is_finished_as_the_question_asks(thesis):
    text = "163本书平均分给7个班，每班分几本，还剩几本？"
    trace = trace_of(thesis, text, Choice(operator="/", front=0, back=1), Choice(operator="=", front=4))
    assert finished_answer(trace, 0) == "23本……2本"


def test_what_the_model_reads_for_a_rule_is_noted(thesis):
    [item] = split_problem("一盒有6个月饼，4盒一共有24个。（ ）", "truth")
    solution, trace, readings = inspect(thesis, item)
    assert solution == next(thesis.solve([item])).solution and trace is None
    assert [each.solution.answer for each in readings] == ["24"]


def test_the_library_attributes_its_own_trace(solver):
    trace = solver.trace(PROBLEM)
    assert len(solver.attribute(trace).steps) == len(trace.candidates[trace.chosen].steps)
