import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch

from solver.models.batching import in_batches, side_by_side


@pytest.fixture
def two_threads():
    torch.set_num_threads(2)
    yield
    torch.set_num_threads(1)


@pytest.mark.parametrize("count", [0, 1, 15, 16, 300])
def test_each_item_gets_its_result_and_the_same_batch_on_any_count_of_threads(two_threads, count):
    lengths = [index * 37 % 101 for index in range(count)]
    alone, shared = (
        in_batches(lambda batch: [(each, batch) for each in batch], range(count), lengths, run)
        for run in (map, side_by_side)
    )
    assert alone == shared and [each for each, _ in alone] == list(range(count))
    assert all(len(batch) <= 64 for _, batch in alone)


def test_two_batches_run_at_once_on_a_thread_each(two_threads):
    meeting = threading.Barrier(2, timeout=10)

    def work(_):
        meeting.wait()
        return torch.get_num_threads()

    assert side_by_side(work, "ab") == [1, 1]


def test_a_fault_reaches_the_caller_and_later_threads_keep_torchs_setting(two_threads):
    with pytest.raises(ZeroDivisionError):
        side_by_side(lambda each: 1 / each, [1, 0, 2])
    with ThreadPoolExecutor(1) as later:
        assert later.submit(torch.get_num_threads).result() == torch.get_num_threads() == 2
