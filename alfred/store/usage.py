"""How many tokens each model has read and written, day by day."""

from datetime import date

from alfred.domain.replies import Usage
from alfred.store.database import Database


class UsageLog:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, day: date, model: str, remote: bool, read: int, written: int) -> None:
        self._database.write(
            "INSERT INTO usage VALUES (?1, ?2, ?3, 1, ?4, ?5) ON CONFLICT DO UPDATE"
            " SET calls = calls + 1, tokens_read = tokens_read + ?4, tokens_written = tokens_written + ?5",
            *(day.isoformat(), model, remote, read, written),
        )

    def since(self, day: date) -> list[Usage]:
        """Newest first."""
        rows = self._database.rows("SELECT * FROM usage WHERE day >= ? ORDER BY day DESC, model", day.isoformat())
        return [Usage(date.fromisoformat(day), model, bool(remote), *counts) for day, model, remote, *counts in rows]
