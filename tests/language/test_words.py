from importlib.resources import files

from solver.language.words import TOTAL_FREQUENCY, cut, part_of_speech


def test_words_are_cut_and_tagged_whichever_is_asked_first():
    assert part_of_speech("骆驼") == "n"
    assert cut("骆驼运送粮食") == ["骆驼", "运送", "粮食"]


def test_the_total_frequency_is_that_of_the_installed_dictionary():
    entries = map(str.split, (files("jieba") / "dict.txt").read_text("utf-8").splitlines())
    kept = (int(frequency) for word, frequency, _ in entries if len(word) <= 4 and int(frequency) >= 5)
    assert sum(kept) == TOTAL_FREQUENCY
