import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from alfred.processes.priority import put_thread_behind


@pytest.mark.skipif(sys.platform != "linux", reason="Only there has a thread a priority of its own.")
def test_a_worker_steps_back_once_and_leaves_the_windows_thread_as_it_was():
    def niceness_behind():
        put_thread_behind()
        return os.nice(0)

    before = os.nice(0)
    with ThreadPoolExecutor(1) as worker:
        assert [worker.submit(niceness_behind).result() for _ in range(2)] == [max(before, 5)] * 2
    assert os.nice(0) == before
