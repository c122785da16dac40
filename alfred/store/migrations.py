"""Brings a store up to the current format. Step N is `schema/NNN.sql`; a released step never changes."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from filelock import FileLock

from alfred.errors import StoreError
from alfred.notices import Notice
from alfred.store.database import Database


def shipped_steps() -> list[str]:
    return [path.read_text("utf-8") for path in sorted((Path(__file__).parent / "schema").glob("*.sql"))]


def migrate(database: Database, steps: Sequence[str]) -> None:
    try:
        if not database.path.exists():
            # SQLite gives its side files the permissions of this one.
            database.path.touch(mode=0o600)
        if _version(database, len(steps)) < len(steps):
            with FileLock(database.path.with_suffix(".lock"), mode=0o600):
                _upgrade(database, steps)
    except OSError as error:
        raise StoreError(Notice("store.cannot_write_beside", path=database.path, cause=error.strerror)) from error


def _version(database: Database, newest: int) -> int:
    version = int(database.value("PRAGMA user_version"))
    if version > newest:
        raise StoreError(Notice("store.too_new", path=database.path, version=version, newest=newest))
    return version


def _upgrade(database: Database, steps: Sequence[str]) -> None:
    version = _version(database, len(steps))
    if version == 0:
        database.value("PRAGMA page_size = 16384")  # fewer overflow pages a message
        database.value("PRAGMA journal_mode = WAL")
    elif version < len(steps):
        _back_up(database, version)
    for number, script in enumerate(steps[version:], start=version + 1):
        with database.transaction():
            for statement in _statements(script):
                database.write(statement)
            database.write(f"PRAGMA user_version = {number}")


def _back_up(database: Database, version: int) -> None:
    backup = database.path.with_suffix(f".format-{version}.backup")
    backup.unlink(missing_ok=True)
    backup.touch(mode=0o600)
    with database.explaining_errors(), closing(sqlite3.connect(backup)) as target, database.connection() as source:
        source.backup(target)


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit first, and so part a step from its version number."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
