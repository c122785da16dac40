"""How a message stood before the owner decided something about it, so that the decision can be taken back whole."""

from dataclasses import dataclass
from typing import Any

from alfred.store.database import Database

_Row = dict[str, Any]


@dataclass(frozen=True)
class Snapshot:
    message: _Row
    verdict: _Row | None
    lesson: _Row | None
    correction: _Row | None


class Snapshots:
    def __init__(self, database: Database) -> None:
        self._database = database

    def take(self, message: int) -> Snapshot:
        row = self._row("messages", "id", message)
        assert row, "the caller has read this message in the same transaction"
        return Snapshot(
            message=row,
            verdict=self._row("verdicts", "message", message),
            lesson=self._row("lessons", "fingerprint", row["fingerprint"]),
            correction=self._row("intent_corrections", "message", message),
        )

    def restore(self, snapshot: Snapshot) -> bool:
        """Returns whether a lesson was unlearned. A message that was answered meanwhile wants no draft."""
        before = snapshot.message
        with self._database.transaction():
            self._database.write(
                "UPDATE messages SET owner_label = ?, wants_sorting = ?, draft_problem = ?, wants_draft = ?"
                " AND NOT answered AND id NOT IN (SELECT message FROM drafts WHERE state = 'open') WHERE id = ?",
                *(before[name] for name in ("owner_label", "wants_sorting", "draft_problem", "wants_draft", "id")),
            )
            self._put("verdicts", "message", before["id"], snapshot.verdict)
            if snapshot.verdict and snapshot.verdict["provisional"]:  # the survey may have ended meanwhile
                self._database.write("UPDATE messages SET wants_sorting = 1 WHERE id = ?", before["id"])
            lesson = self._put("lessons", "fingerprint", before["fingerprint"], snapshot.lesson)
            return self._put("intent_corrections", "message", before["id"], snapshot.correction) or lesson

    def _row(self, table: str, key: str, value: object) -> _Row | None:
        row = self._database.row(f"SELECT * FROM {table} WHERE {key} = ?", value)
        return None if row is None else dict(row)

    def _put(self, table: str, key: str, value: object, row: _Row | None) -> bool:
        if self._row(table, key, value) == row:
            return False
        self._database.write(f"DELETE FROM {table} WHERE {key} = ?", value)
        if row:
            places = ", ".join("?" * len(row))
            self._database.write(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({places})", *row.values())
        return True
