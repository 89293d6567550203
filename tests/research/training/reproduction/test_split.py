from fractions import Fraction

from solver.language.reader import read_problem
from solver.models.generator.config import GeneratorConfig
from solver.research.data.rows import Row, read_equation
from solver.research.training.recipe import Recipe
from solver.research.training.reproduction import split as splitting
from solver.research.training.reproduction.results import Results, load_results
from solver.research.training.reproduction.scoring import describe_split, earned_marks, mark_rows
from solver.research.training.reproduction.split import ThesisSplit, split_rows

ROWS = [Row.of(str(number), "", None) for number in range(1, 23_163)]
CONFIG = GeneratorConfig()


def row(text, equation):
    tree = read_equation(equation)
    return Row.of(text, text, tree.value if tree else Fraction(1), tree)


def test_math23ks_ids_split_into_the_rows_that_the_committed_results_were_scored_on(monkeypatch):
    monkeypatch.setattr(splitting, "load_splits", lambda _: {"test": ROWS[9000:], "train": ROWS[:9000]})
    split = splitting.thesis_split()
    assert [len(part) for part in split] == [17_530, 1000, 4632]
    assert len({each.id for part in split for each in part}) == len(ROWS)
    assert tuple(each.id for each in split.test) == load_results().split.test_ids


def test_the_split_follows_its_seed_and_not_the_order_of_the_rows():
    rows = ROWS[:100]
    assert split_rows(rows, 20, 10, seed=1) == split_rows(rows[::-1], 20, 10, seed=1)
    assert split_rows(rows, 20, 10, seed=1).test != split_rows(rows, 20, 10, seed=2).test


def test_test_rows_that_repeat_a_training_row_are_counted_and_kept():
    test = [
        row("有8個蘋果, 吃了3個, 還剩幾個?", "8-3"),
        row("有9个苹果，吃了2个，还剩几个？", "nonsense"),
        row("有12米布，用去(1/3)，还剩几米？", "12*(1-(1/3))"),
    ]
    split = ThesisSplit([row("有8个苹果，吃了3个，还剩几个？", "8-3")], [], test)
    results = Results(recipe=Recipe(name="any"), split=describe_split(split, CONFIG))
    assert results.unpack(results.split.duplicates).tolist() == [True, False, False]
    assert results.unpack(results.split.near_duplicates).tolist() == [True, True, False]
    assert results.split.operator_counts == (1, None, 2)


def test_only_literal_marks_mind_the_order_that_a_variant_was_taught():
    gold = row("每盒3支，12盒有几支？", "12*3")
    numbers = read_problem(gold.text).numbers(CONFIG.quantity_kinds)
    raw = GeneratorConfig(equation_normalisation=False)
    forgiving = {"value", "strict", "operator", "number_selection"}
    every = forgiving | {"literal", "literal_number_selection"}
    assert earned_marks(gold, read_equation("3*12"), numbers, CONFIG) == every
    assert earned_marks(gold, read_equation("12*3"), numbers, CONFIG) == forgiving
    assert earned_marks(gold, read_equation("3*12"), numbers, raw) == forgiving
    assert earned_marks(gold, read_equation("12*3"), numbers, raw) == every


def test_an_invalid_equation_and_an_unread_row_are_wrong_and_only_the_first_is_invalid():
    rows = [
        row("有8个，吃了3个，剩几个？", "8-3"),
        row("有几个？", "1"),
        row("有5个，吃了3个，剩几个？", "5-3"),
    ]
    marks = mark_rows(rows, {rows[0].text: None, rows[2].text: read_equation("5-3")}, CONFIG)
    assert (marks["invalid"], marks["value"]) == (f"{0b1000_0000:x}", f"{0b0010_0000:x}")
