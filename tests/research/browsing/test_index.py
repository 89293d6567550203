import numpy as np

from solver.research.browsing.summary import length_bars, operator_bars, tally, tally_members


def nearest(index, text, **options):
    return [(index.row(place).id, round(score, 2)) for place, score in index.nearest(text, 2, **options)]


def test_rows_come_back_as_they_were_read(index):
    read = [row for rows in index.source.splits.values() for row in rows]
    assert [index.row(position) for position in range(len(index))] == read


def test_a_bad_row_is_not_browsed(index_of):
    index = index_of(
        [("good", "train", 1, "3加4是几？", None, "7"), ("bad", "train", 1, "3加5是几？", None, "?")]
    )
    assert index.table()["id"].to_pylist() == ["good"]


def test_the_nearest_problems_are_training_rows_whatever_their_numbers_and_script(index):
    assert nearest(index, "樹上有99個蘋果，摘下1個，還剩多少個蘋果？")[0] == ("apples", 1.0)
    (first, best), (second, next_best) = nearest(index, index.row(6).text)
    assert (first, second) == ("apples", "rice")
    assert 1 > best > next_best > 0


def test_a_row_is_not_its_own_neighbour(index):
    assert "apples" not in dict(nearest(index, index.row(1).text, but=1))
    assert nearest(index, "飞机") == []


def test_a_set_with_no_training_rows_is_searched_whole(index_of):
    index = index_of([("a", None, 1, "有3只猫，走了1只，剩几只？", None, "2")])
    assert nearest(index, "有9只猫，走了4只，剩几只？") == [("a", 1.0)]


def test_a_set_without_words_or_equations_has_empty_charts(index_of):
    index = index_of([("a", None, None, "3+4=", None, "7")])
    assert index.words().frequent(np.ones(1, dtype=bool), 5) == nearest(index, "3+4=") == []
    assert tally(index, "template") == {}


def test_the_charts_count_the_chosen_rows(index):
    train = index.where("split", "train")
    assert tally(index, "operator_count", train) == {1: 2, 2: 2}
    assert tally(index, "template")["n1-n2"] == 2
    assert tally_members(index, "operators") == {"*": 5, "-": 4}
    assert length_bars(index, train) == [("15–19", 1), ("20–24", 3)]
    frequent = dict(index.words().frequent(train, 50))
    assert (frequent["多少"], frequent["苹果"]) == (4, 1)
    assert not {"还", "平方米"} & frequent.keys()


def test_the_last_bar_takes_the_long_tail(index_of):
    index = index_of([(str(n), None, None, "加1" * 9 * n, "1" + "+1" * n, None) for n in (8, 9, 12)])
    every_row = np.ones(3, dtype=bool)
    assert operator_bars(index, every_row) == {"8": {8: 1}, "9+": {9: 1, 12: 1}}
    assert length_bars(index, every_row) == [("140–144", 1), ("145–149", 0), ("150+", 2)]
