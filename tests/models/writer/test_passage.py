from solver.models.writer.passage import ROLES, Passage


def roles(passage):
    story = zip(passage.words[: passage.story_length], passage.tags, strict=False)
    return {word: ROLES[tag.role] for word, tag in story if tag.role}


def test_each_number_is_tagged_with_its_role_and_the_target_follows_the_story(passage):
    difference = passage("12-5")
    assert roles(difference) == {"12": "-:front", "5": "-:back"}
    assert difference.words[difference.story_length :] == ("<->", "12", "5")
    assert roles(passage("12+5")) == {"12": "+:front", "5": "+:back"}


def test_without_tagging_nothing_tells_a_sum_from_a_difference(passage):
    assert passage("12-5").untagged() == passage("12+5").untagged()


def test_a_plain_passage_tags_its_answer_span():
    assert roles(Passage.for_span("The river Ou rises in Zhejiang.", 22, 30)) == {"zhejiang": "answer"}
