import pytest
import torch

from solver.models.writer.batch import Passages, Said
from solver.models.writer.search import search

CPU = torch.device("cpu")


def tensors(network, passages, questions):
    return (
        Passages.of(passages, network.vocabulary, network.generated, CPU),
        Said.of(questions, passages, network.generated, CPU),
    )


@pytest.mark.parametrize(("copying", "pooled"), [("maxout", torch.amax), ("sum", torch.sum)])
def test_a_repeated_words_copy_score_is_the_maximum_or_the_sum_over_its_places(
    untrained, passage, copying, pooled
):
    network, story = untrained(copying=copying), passage()
    passages, said = tensors(network, [story], [["苹果"]])
    encoded = network.encode(passages)
    decoded = network.decode(encoded.reading, said, encoded.start)
    first, second = (place for place, word in enumerate(story.words) if word == "苹果")
    assert torch.allclose(decoded.copy_scores[..., first], pooled(decoded.scores[..., [first, second]], -1))
    assert decoded.copy_scores[..., second].isneginf().all()


def test_a_longer_neighbour_in_the_batch_changes_nothing(untrained, passage):
    network = untrained()
    longer = passage("12-5", "学校的果园里今年一共有12棵苹果树，还有5棵去年新种的梨树。")
    (alone,), (beside, _) = search(network, [passage()], 3), search(network, [passage(), longer], 3)
    assert [draft.words for draft in alone] == [draft.words for draft in beside]
    assert alone[0].probability == pytest.approx(beside[0].probability, rel=1e-4)


def test_the_search_gives_a_question_the_probability_that_training_does(untrained, passage):
    network = untrained()
    with torch.no_grad():
        network.generate.bias[0] += 1.2  # so that questions end before the limit
    ended = [
        d for d in search(network, [passage()], 8)[0] if d.words and not d.trace("").steps[-1].chosen.word
    ]
    assert ended
    for draft in ended:
        loss = network.loss(*tensors(network, [passage()], [draft.words])) * (len(draft.words) + 1)
        assert draft.probability == pytest.approx((-loss).exp().item(), rel=1e-3)


def test_beam_one_takes_the_likeliest_word_each_time(untrained, passage):
    ((draft,),) = search(untrained(), [passage()], 1)
    assert all(step.chosen == step.likeliest[0] for step in draft.trace("").steps)


def test_the_switches_show_in_the_trace(untrained, passage):
    whole = search(untrained(), [passage()], 1)[0][0].trace("")
    assert sum(whole.self_attention[0]) == pytest.approx(1, abs=1e-4) and len(whole.gates) == len(whole.words)
    assert any(chance.copied for step in whole.steps for chance in step.likeliest)

    bare = untrained(tagging=False, copying="none", gated_self_attention=False)
    plain = search(bare, [passage()], 1)[0][0].trace("")
    assert (plain.self_attention, plain.gates, set(plain.tags)) == (None, None, {""})
    assert not any(chance.copied for step in plain.steps for chance in step.likeliest)
