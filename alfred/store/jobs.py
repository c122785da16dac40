"""Work that one process asks of the process that holds the profile's lock."""

import json
from typing import Any

from alfred.store.database import Database


class Jobs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, kind: str, arguments: dict[str, Any]) -> int:
        return self._database.insert("INSERT INTO jobs (kind, arguments) VALUES (?, ?)", kind, json.dumps(arguments))

    def waiting(self, kind: str) -> list[tuple[int, dict[str, Any]]]:
        rows = self._database.rows(
            "SELECT id, arguments FROM jobs WHERE kind = ? AND outcome IS NULL ORDER BY id", kind
        )
        return [(row["id"], json.loads(row["arguments"])) for row in rows]

    def finish(self, job: int, outcome: dict[str, Any]) -> None:
        self._database.write("UPDATE jobs SET outcome = ? WHERE id = ?", json.dumps(outcome), job)

    def outcome(self, job: int) -> dict[str, Any] | None:
        outcome = self._database.value("SELECT outcome FROM jobs WHERE id = ?", job)
        return None if outcome is None else dict(json.loads(outcome))

    def remove(self, job: int) -> None:
        self._database.write("DELETE FROM jobs WHERE id = ?", job)
