"""The changes that the owner made to approved drafts. One that recurs is a preference."""

from collections.abc import Iterable

from alfred.domain.replies import Preference
from alfred.store.database import Database


class Edits:
    def __init__(self, database: Database) -> None:
        self._database = database

    def record(self, message: int, recipient: str, edits: Iterable[tuple[str, str]]) -> None:
        with self._database.transaction():
            self._database.write("DELETE FROM edits WHERE message = ?", message)
            rows = [(message, recipient.casefold(), old, new) for old, new in edits]
            self._database.write_many("INSERT INTO edits VALUES (?, ?, ?, ?)", rows)

    def preferences(self, times: int, recipient: str | None = None) -> list[Preference]:
        """Words that the owner has typed for one person alone are not used for another."""
        rows = self._database.rows(
            "SELECT instead_of, replacement, count(*) FROM edits GROUP BY instead_of, replacement HAVING count(*) >= ?1"
            " AND (?2 IS NULL OR min(recipient) = ?2 OR count(DISTINCT recipient) > 1) ORDER BY count(*) DESC, 1",
            *(times, recipient and recipient.casefold()),
        )
        return [Preference(*row) for row in rows]

    def forget(self, preference: Preference) -> None:
        self._database.write(
            "DELETE FROM edits WHERE instead_of = ? AND replacement = ?", preference.instead_of, preference.write
        )
