"""Connections and transactions. Each thread gets a connection of its own."""

from __future__ import annotations

import sqlite3
import threading
import time
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from alfred.errors import StoreError
from alfred.notices import Notice

Row = sqlite3.Row
_LOCK_WAIT_SECONDS = 20


@dataclass
class _Line:
    """One thread's way to the file. Closing a connection while another thread uses it would crash the process."""

    in_use: threading.RLock = field(default_factory=threading.RLock)
    connection: sqlite3.Connection | None = None


class Database:
    def __init__(
        self, path: Path, *, lock_wait_seconds: float = _LOCK_WAIT_SECONDS, now: Callable[[], float] = time.time
    ) -> None:
        self._now = now
        self.path = path
        self._lock_wait_seconds = lock_wait_seconds
        self._lines: dict[int, _Line] = {}
        weakref.finalize(self, _close_all, self._lines).atexit = False  # a late thread may have opened one more

    @contextmanager
    def connection(self) -> Iterator[sqlite3.Connection]:
        """This thread's own, which stays open until the block ends."""
        line = self._line()
        with line.in_use:
            yield self._opened(line)

    def close(self) -> None:
        """Waits for the queries and transactions that are under way. A later one opens its connection again."""
        _close_all(self._lines)

    def _line(self) -> _Line:
        thread = threading.get_ident()
        return self._lines.get(thread) or self._lines.setdefault(thread, _Line())

    def _opened(self, line: _Line) -> sqlite3.Connection:
        if line.connection is None:
            line.connection = connection = sqlite3.connect(
                self.path, timeout=self._lock_wait_seconds, isolation_level=None, check_same_thread=False
            )
            connection.row_factory = Row
            connection.create_function("now", 0, self._now)
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute("PRAGMA temp_store = MEMORY")  # or nearly every insert would copy pages to a file
            # A `sending` mark that a power cut could undo would send the reply again.
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA fullfsync = ON")
        return line.connection

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. An inner transaction joins the outer one. Never keep one open across a network call."""
        line = self._line()
        with self.explaining_errors(), line.in_use:
            connection = self._opened(line)
            if connection.in_transaction:
                yield
                return
            connection.execute("BEGIN IMMEDIATE")
            try:
                yield
                self._commit(connection)
            finally:
                if connection.in_transaction:
                    connection.rollback()

    def _commit(self, connection: sqlite3.Connection) -> None:
        connection.commit()

    def write(self, sql: str, *values: object) -> sqlite3.Cursor:
        line = self._line()
        with line.in_use:
            if line.connection and line.connection.in_transaction:
                return line.connection.execute(sql, values)
            with self.transaction():
                return self._opened(line).execute(sql, values)

    def write_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with self.transaction(), self.connection() as connection:
            connection.executemany(sql, rows)

    def insert(self, sql: str, *values: object) -> int:
        return self.write(sql, *values).lastrowid or 0

    def rows(self, sql: str, *values: object) -> list[Row]:
        line = self._line()
        try:
            with line.in_use:
                return self._opened(line).execute(sql, values).fetchall()
        except sqlite3.Error:
            with self.explaining_errors():
                raise

    def row(self, sql: str, *values: object) -> Row | None:
        rows = self.rows(sql, *values)
        return rows[0] if rows else None

    def value(self, sql: str, *values: object) -> Any:
        row = self.row(sql, *values)
        return None if row is None else row[0]

    def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, *values)]

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            explanation = self._explain(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            if explanation is None:
                raise
            raise StoreError(explanation) from error

    def _explain(self, code: int) -> Notice | None:
        if code == sqlite3.SQLITE_FULL:
            return Notice("store.disk_full", path=self.path)
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return Notice("store.locked", path=self.path)
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return Notice("store.damaged", path=self.path)
        if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM):
            return Notice("store.inaccessible", path=self.path)
        return None


def _close_all(lines: dict[int, _Line]) -> None:
    for line in list(lines.values()):
        with line.in_use:
            if line.connection:
                line.connection.close()
            line.connection = None
