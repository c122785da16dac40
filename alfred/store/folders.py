"""The server's folders, and which copy of which message each UID names."""

from collections.abc import Collection, Mapping

from alfred.domain.account import Role
from alfred.domain.mailbox import Flags, Folder
from alfred.store.database import Database, Row


class Folders:
    """Any change to a known message's copies marks it unsettled, so that the change outlives a crash."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, account: str) -> dict[Role, Folder]:
        rows = self._database.rows("SELECT * FROM folders WHERE account = ?", account)
        return {row["role"]: _folder(row) for row in rows}

    def assign(self, account: str, names: Mapping[Role, str]) -> None:
        """Makes `names` the folders that are followed. Another name for a role is treated as a renumbering."""
        known = self.of(account)
        if {role: folder.name for role, folder in known.items()} == names:
            return
        with self._database.transaction():
            for role, folder in known.items():
                if role not in names:
                    self._unsettle("folder = ?", folder.id)
                    self._database.write("DELETE FROM folders WHERE id = ?", folder.id)
                elif names[role] != folder.name:
                    self._database.write("UPDATE folders SET name = ? WHERE id = ?", names[role], folder.id)
                    self.renumber(folder, 0)
            self._database.write_many(
                "INSERT OR IGNORE INTO folders (account, role, name) VALUES (?, ?, ?)",
                [(account, role, name) for role, name in names.items()],
            )

    def renumber(self, folder: Folder, uidvalidity: int) -> None:
        """The old UIDs mean nothing now. Their messages count as still there until the folder has been read again."""
        with self._database.transaction():
            self._database.write("UPDATE OR REPLACE copies SET uid = -message WHERE folder = ?", folder.id)
            self._database.write(
                "UPDATE folders SET uidvalidity = ?, next_uid = 0, message_count = 0, modseq = 0 WHERE id = ?",
                *(uidvalidity, folder.id),
            )

    def is_current(self, folder: Folder) -> bool:
        """False when the folder was renumbered or replaced after this record of it was read."""
        return bool(
            self._database.value(
                "SELECT 1 FROM folders WHERE id = ? AND name = ? AND uidvalidity = ?",
                *(folder.id, folder.name, folder.uidvalidity),
            )
        )

    def record_check(self, folder: Folder, next_uid: int, message_count: int, modseq: int) -> None:
        self._database.write(
            "UPDATE folders SET next_uid = ?, message_count = ?, modseq = ? WHERE id = ?",
            *(next_uid, message_count, modseq, folder.id),
        )

    def set_history_pending(self, folder: Folder, pending: bool) -> None:
        with self._database.transaction():
            self._database.write("UPDATE folders SET history_pending = ? WHERE id = ?", pending, folder.id)
            if not pending:
                self._unsettle("folder = ? AND uid < 0", folder.id)
                self._database.write("DELETE FROM copies WHERE folder = ? AND uid < 0", folder.id)

    def uids(self, folder: Folder, first: int = 1) -> set[int]:
        packed = self._database.value(
            "SELECT group_concat(uid) FROM copies WHERE folder = ? AND uid >= ?", folder.id, first
        )
        return set(map(int, packed.split(","))) if packed else set()

    def uids_in_play(self, folder: Folder, limit: int) -> list[int]:
        """The newest copies whose flags matter: those of sorted messages, and of any with a draft."""
        return self._database.column(
            "SELECT uid FROM copies WHERE folder = ? AND uid > 0"
            " AND message IN (SELECT message FROM verdicts UNION SELECT message FROM drafts) ORDER BY uid DESC LIMIT ?",
            *(folder.id, limit),
        )

    def copies_of(self, message: int, folder: Folder) -> dict[int, Flags]:
        """Its copies by UID, leaving out those flagged `\\Deleted`."""
        rows = self._database.rows(
            "SELECT * FROM copies INDEXED BY copies_by_message WHERE message = ? AND folder = ? AND NOT deleted",
            *(message, folder.id),
        )
        return {
            row["uid"]: Flags(bool(row["seen"]), bool(row["answered"]), False, bool(row["not_junk"])) for row in rows
        }

    def roles_of(self, message: int) -> set[Role]:
        return set(
            self._database.column(
                "SELECT role FROM copies JOIN folders ON folders.id = folder WHERE message = ? AND NOT deleted", message
            )
        )

    def is_flagged_answered(self, message: int) -> bool:
        return bool(self._database.value("SELECT 1 FROM copies WHERE message = ? AND answered", message))

    def is_flagged_not_junk(self, message: int) -> bool:
        return bool(self._database.value("SELECT 1 FROM copies WHERE message = ? AND not_junk", message))

    def add_copy(self, folder: Folder, uid: int, message: int, flags: Flags, *, settled: bool = False) -> None:
        self._database.write(
            "REPLACE INTO copies VALUES (?, ?, ?, ?, ?, ?, ?)",
            *(folder.id, uid, message, flags.seen, flags.answered, flags.deleted, flags.not_junk),
        )
        if not settled:
            self._database.write("DELETE FROM copies WHERE folder = ? AND uid = ?", folder.id, -message)
            self._unsettle("folder = ? AND uid = ?", folder.id, uid)

    def remove_copies(self, folder: Folder, uids: Collection[int]) -> None:
        with self._database.transaction():
            for uid in uids:
                self._unsettle("folder = ? AND uid = ?", folder.id, uid)
                self._database.write("DELETE FROM copies WHERE folder = ? AND uid = ?", folder.id, uid)

    def update_flags(self, folder: Folder, flags: Mapping[int, Flags]) -> None:
        with self._database.transaction():
            for uid, now in flags.items():
                changed = self._database.write(
                    "UPDATE copies SET seen = ?3, answered = ?4, deleted = ?5, not_junk = ?6"
                    " WHERE folder = ?1 AND uid = ?2 AND (seen, answered, deleted, not_junk) <> (?3, ?4, ?5, ?6)",
                    *(folder.id, uid, now.seen, now.answered, now.deleted, now.not_junk),
                )
                if changed.rowcount:
                    self._unsettle("folder = ? AND uid = ?", folder.id, uid)

    def _unsettle(self, which_copies: str, *values: object) -> None:
        self._database.write(
            f"UPDATE messages SET unsettled = 1 WHERE id IN (SELECT message FROM copies WHERE {which_copies})", *values
        )


def _folder(row: Row) -> Folder:
    return Folder(**{**dict(row), "history_pending": bool(row["history_pending"])})
