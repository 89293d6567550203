import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch

from solver.models.batching import in_batches
from solver.papers.sheets import split_problem


@pytest.fixture
def two_threads():
    torch.set_num_threads(2)
    yield
    torch.set_num_threads(1)


@pytest.mark.parametrize("count", [0, 1, 15, 16, 300])
def test_each_item_gets_its_result_and_the_same_batch_on_any_count_of_threads(two_threads, count):
    lengths = [index * 37 % 101 for index in range(count)]
    alone, shared = (
        in_batches(lambda batch: [(each, batch) for each in batch], range(count), lengths, threads)
        for threads in (1, 2)
    )
    assert alone == shared and [each for each, _ in alone] == list(range(count))
    assert all(len(batch) <= 64 for _, batch in alone)


def test_one_batch_is_finished_while_the_next_is_started_on_a_thread_each(two_threads):
    meeting = threading.Barrier(2, timeout=10)

    def rest(batch):
        if 0 in batch:
            meeting.wait()
        yield from (torch.get_num_threads() for _ in batch)

    def work(batch):
        if 0 not in batch:
            meeting.wait()
        return rest(batch)

    assert in_batches(work, range(20), [1] * 20, 2) == [1] * 20


def test_a_caller_that_finds_the_helper_taken_works_alone(two_threads):
    def work(batch):
        return [sum(in_batches(iter, range(20), [1] * 20, 2)) for _ in batch]

    assert in_batches(work, range(20), [1] * 20, 2) == [190] * 20


def test_a_fault_reaches_the_caller_and_the_settings_are_put_back(two_threads):
    usual = sys.getswitchinterval()
    with pytest.raises(ZeroDivisionError):
        in_batches(lambda batch: (1 / each for each in batch), range(20), [1] * 20, 2)
    with ThreadPoolExecutor(1) as later:
        assert later.submit(torch.get_num_threads).result() == torch.get_num_threads() == 2
    assert sys.getswitchinterval() == pytest.approx(usual, rel=1e-3)


def test_a_sheet_gets_the_same_solutions_with_a_helper(pipeline):
    texts = [f"每盒有{n}个鸡蛋，{'吃了2个，' * (n % 2)}7盒一共有多少个？" for n in range(3, 19)]
    items = [split_problem(text)[0] for text in ("3+4=", *texts, "小明有几个？")]
    alone = [each.solution for each in pipeline.solve(items)]
    torch.set_num_threads(2)
    try:
        assert [each.solution for each in pipeline.solve(items)] == alone
    finally:
        torch.set_num_threads(1)
