"""Verdicts, and the history of how each message was handled."""

from collections.abc import Iterable
from dataclasses import astuple

from alfred.domain.records import HistoryEntry
from alfred.domain.verdict import Verdict
from alfred.store.database import Database


class Verdicts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, message: int, verdict: Verdict, *, provisional: bool) -> None:
        with self._database.transaction():
            self._database.write(
                "REPLACE INTO verdicts (message, label, spam_score, reason, category, needs_reply, urgent, language,"
                " kind, provisional) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                *(message, *astuple(verdict), provisional),
            )
            self._database.write("UPDATE messages SET wants_sorting = 0 WHERE id = ?", message)

    def add_history(self, message: int, entries: Iterable[HistoryEntry]) -> None:
        self._database.write_many(
            "INSERT INTO history (message, kind, name, text, seconds) VALUES (?, ?, ?, ?, ?)",
            [(message, entry.kind, entry.name, entry.text, entry.seconds) for entry in entries],
        )

    def history(self, message: int) -> list[HistoryEntry]:
        rows = self._database.rows(
            "SELECT kind, name, text, seconds FROM history WHERE message = ? ORDER BY id", message
        )
        return [HistoryEntry(*row) for row in rows]
