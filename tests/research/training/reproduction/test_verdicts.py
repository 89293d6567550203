import json
import re
from pathlib import Path

import numpy as np
import pytest

from solver.core.messages import LANGUAGES, SuanshuError
from solver.core.paths import ROOT
from solver.research.training.recipe import load_recipe
from solver.research.training.reproduction import published
from solver.research.training.reproduction.estimates import Estimate, counted_share, paired_gap, share
from solver.research.training.reproduction.results import load_results, pack, read_results
from solver.research.training.reproduction.tables import report
from solver.research.training.reproduction.verdicts import Claim, judge_figure, judge_gap, weigh_claim

STORED = Path(__file__).parents[3] / "stored" / "reproduction-v1.json"


def right_on(*spans, rows=1000):
    """A seed for each span of rows."""
    return np.array([[row in span for row in range(rows)] for span in spans])


@pytest.mark.parametrize(
    ("ours", "theirs", "finding"),
    [
        (0.040, 0.041, ("agrees", None)),
        (0.020, 0.075, ("agrees", "smaller")),
        (0.080, 0.041, ("agrees", "larger")),
        (0.005, 0.014, ("within_noise", None)),
        (0.001, 0.014, ("within_noise", None)),
        (0.002, 0.041, ("disagrees", "absent")),
        (-0.020, 0.014, ("disagrees", "reversed")),
    ],
)
def test_a_gap_is_judged_by_its_interval(ours, theirs, finding):
    assert judge_gap(Estimate(ours, ours - 0.01, ours + 0.01), theirs) == finding


def test_a_figure_disagrees_only_beyond_the_noise_of_both_test_sets():
    assert judge_figure(counted_share(0.622, 4632), 0.606) == ("within_noise", None)
    assert judge_figure(counted_share(0.63, 4632), 0.606) == ("disagrees", "higher")
    assert judge_figure(counted_share(0.58, 4632), 0.606) == ("disagrees", "lower")
    assert judge_figure(counted_share(0.0, 4), 0.333, their_rows=3) == ("within_noise", None)


def test_a_gap_on_the_same_rows_is_surer_than_one_on_different_rows():
    assert paired_gap(right_on(range(520)), right_on(range(500))) == pytest.approx(
        (0.02, 0.0103, 0.0297), abs=1e-4
    )
    assert paired_gap(right_on(range(520)), right_on(range(500, 1000))).low < 0


def test_seeds_that_differ_widen_an_interval_and_seeds_that_agree_leave_it():
    assert share(right_on(range(500), range(500))) == pytest.approx((0.5, 0.4691, 0.5309), abs=1e-4)
    uneven = right_on(range(480), range(500), range(520))
    assert share(uneven) == pytest.approx((0.5, 0.4415, 0.5585), abs=1e-4)
    assert paired_gap(uneven, right_on(*[range(480)] * 3)).low < 0


def test_a_claim_is_weighed_on_the_rows_where_the_two_models_differ():
    stored = read_results(STORED.read_bytes())
    literal = {"generator": [True] * 8 + [False], "baseline": [True] + [False] * 8}
    runs = [
        run.model_copy(update={"marks": run.marks | {"literal": pack(literal.get(run.variant, [False] * 9))}})
        for run in stored.runs[:7]  # the second seed is unfinished, so it doesn't count
    ]
    results = stored.model_copy(update={"runs": runs})
    gap, p_values, finding = weigh_claim(results, Claim("generator", "baseline"), "literal")
    assert (gap.value, p_values, finding.verdict) == (pytest.approx(7 / 9), [2 / 2**7], "agrees")


def test_the_thesis_s_table_3_averages_below_its_table_1():
    assert published.pooled(0) == (published.ROWS, pytest.approx(0.572, abs=5e-4))
    assert published.pooled(6) == (70, 13 / 70)


@pytest.mark.parametrize("language", LANGUAGES)
def test_version_1_results_open_and_fill_every_table(language):
    results = read_results(STORED.read_bytes())
    assert (results.seeds, results.rows) == ([1, 2], 9)
    written = report(results, language)
    assert written.count("\n## ") == 4 and "nan" not in written


@pytest.mark.parametrize(
    "damage",
    [
        lambda fields: fields["runs"][0]["marks"].pop("strict"),
        lambda fields: fields["runs"][0]["marks"].update(strict="zzzz"),
        lambda fields: fields["runs"].append(fields["runs"][0]),
        lambda fields: fields["split"]["operator_counts"].pop(),
    ],
)
def test_results_that_do_not_cover_each_row_once_are_refused(damage):
    fields = json.loads(STORED.read_bytes())
    damage(fields)
    with pytest.raises(SuanshuError, match="damaged"):
        read_results(json.dumps(fields).encode())


def test_the_committed_results_come_from_the_committed_recipe():
    assert load_results().recipe == load_recipe("reproduction")


def test_the_manual_prints_the_committed_results():
    claims, accuracy, *_ = re.findall(r"(?:^\|.*\n)+", report(load_results(), "en"), re.MULTILINE)
    manual = (ROOT / "docs" / "results.md").read_text(encoding="utf-8")
    assert claims in manual
    assert accuracy in manual
