import sqlite3
from contextlib import closing

import pytest

from alfred.errors import StoreError
from alfred.store.database import Database
from alfred.store.migrations import migrate, shipped_steps
from alfred.store.store import Store


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "store.sqlite"
    with closing(Store(path)) as store:
        store.accounts.ensure("owner@example.org")
    return path


def accounts_in(path):
    with closing(sqlite3.connect(path)) as connection:
        return [address for (address,) in connection.execute("SELECT address FROM accounts")]


def test_a_store_from_a_newer_version_is_refused_and_left_as_it_is(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="newer Alfred"):
        Store(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("intact_bytes", [0, 200])
def test_a_damaged_store_is_reported_and_left_as_it_is(path, intact_bytes):
    damaged = path.read_bytes()[:intact_bytes] + b"\xff" * 50_000
    path.write_bytes(damaged)
    with pytest.raises(StoreError, match="damaged"), closing(Store(path)) as store:
        store.accounts.problems()
    assert path.read_bytes() == damaged


def test_a_locked_store_is_reported_and_works_again_afterwards(path):
    with closing(Database(path, lock_wait_seconds=0.01)) as database, closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreError, match="locked"):
            database.write("INSERT INTO accounts (address) VALUES ('second')")
        other.rollback()
        database.write("INSERT INTO accounts (address) VALUES ('third')")
    assert accounts_in(path) == ["owner@example.org", "third"]


def test_a_full_disk_is_reported_and_undoes_the_whole_transaction(path):
    def write_too_much():
        with database.transaction():
            database.write("DELETE FROM accounts")
            database.write("INSERT INTO accounts (address) VALUES (?)", "x" * 1_000_000)

    with closing(Database(path)) as database:
        database.value(f"PRAGMA max_page_count = {database.value('PRAGMA page_count')}")
        with pytest.raises(StoreError, match="full"):
            write_too_much()
    assert accounts_in(path) == ["owner@example.org"]


def test_a_migration_backs_up_first_and_a_failed_one_changes_nothing(path):
    steps = shipped_steps()
    with closing(Database(path)) as database:
        with pytest.raises(sqlite3.OperationalError):
            migrate(database, [*steps, "DELETE FROM accounts;\nNOT SQL;\n"])
        assert (database.value("PRAGMA user_version"), accounts_in(path)) == (len(steps), ["owner@example.org"])
        migrate(database, [*steps, "DELETE FROM accounts;\n"])
        assert (database.value("PRAGMA user_version"), accounts_in(path)) == (len(steps) + 1, [])
    (backup,) = path.parent.glob("*.backup")
    assert accounts_in(backup) == ["owner@example.org"]
    assert backup.stat().st_mode & 0o077 == 0
