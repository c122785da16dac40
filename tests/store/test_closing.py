"""The window quits without waiting for its errands, so the store may be closed while another thread uses it."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest

from alfred.store.database import Database


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path / "store.sqlite")) as database:
        database.write("CREATE TABLE words (word TEXT)")
        yield database


def test_closing_does_not_cut_a_transaction_in_two(database):
    is_halfway, may_go_on = threading.Event(), threading.Event()

    def write():
        with database.transaction():
            database.write("INSERT INTO words VALUES ('Dear')")
            is_halfway.set()
            may_go_on.wait(30)
            database.write("INSERT INTO words VALUES ('Priya')")

    with ThreadPoolExecutor(2) as threads:
        writing = threads.submit(write)
        assert is_halfway.wait(30)
        wait([threads.submit(database.close)], 0.2)
        may_go_on.set()
    writing.result()
    assert database.column("SELECT word FROM words") == ["Dear", "Priya"]


def test_queries_outlive_any_number_of_closings(database):
    with ThreadPoolExecutor(2) as threads:
        counts = [threads.submit(database.value, "SELECT count(*) FROM words") for _ in range(500)]
        while not all(each.done() for each in counts):
            database.close()
    assert {each.result() for each in counts} == {0}
