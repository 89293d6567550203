from solver.language.script import is_traditional
from solver.research.data.datasets import open_source
from solver.research.data.grounding import reaches
from solver.research.data.overlap import outline


def test_the_sample_is_sound_and_covers_every_grade_split_and_script():
    source = open_source("sample")
    rows = [row for rows in source.splits.values() for row in rows]
    assert source.remarks == ()
    assert list(source.splits) == ["train", "validation", "test"]
    assert len({outline(row.text) for row in rows}) == len({row.id for row in rows}) == len(rows) >= 200
    assert {row.grade for row in rows} == {1, 2, 3, 4, 5, 6}
    assert 0.2 < sum(is_traditional(row.text) for row in rows) / len(rows) < 0.8
    assert [row.id for row in rows if not reaches(row.equation.value, row.answer, row.text)] == []
