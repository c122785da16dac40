"""The lists of messages that the window and the command line show."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime

from alfred.domain.mail import Address
from alfred.domain.records import MessageSummary, View
from alfred.domain.verdict import OWNER_REASONS, Verdict
from alfred.store.database import Database, Row

_HAS_DRAFT = "m.id IN (SELECT message FROM drafts WHERE state = 'open')"
_LABEL = "coalesce(m.owner_label, v.label)"
# A rescued message is shown in the inbox at once, before the server has been told.
_IN_INBOX = "m.present AND (m.role = 'inbox' OR (m.role = 'junk' AND m.owner_label = 'ham'))"
_SORTED = "verdicts AS v CROSS JOIN messages AS m ON m.id = v.message"
_ANY = "messages AS m LEFT JOIN verdicts AS v ON v.message = m.id"
_VIEWS: dict[View, str] = {
    "review": f"{_ANY} WHERE m.id IN"
    " (SELECT message FROM drafts WHERE state = 'open' UNION SELECT id FROM messages WHERE wants_draft)",
    "other": f"{_SORTED} WHERE {_LABEL} = 'ham' AND {_IN_INBOX} AND NOT m.wants_draft AND NOT {_HAS_DRAFT}",
    "unsure": f"{_SORTED} WHERE {_LABEL} = 'unsure' AND {_IN_INBOX}",
    "spam": f"{_SORTED} WHERE {_LABEL} = 'spam' AND m.present AND m.role IN ('inbox', 'junk')",
}
_SUMMARY = (
    f"SELECT m.*, v.*, {_HAS_DRAFT} AS has_draft,"
    " (SELECT name FROM folders AS f WHERE f.account = m.account AND f.role = m.role AND m.present) AS folder FROM"
)


class Listings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def view(self, view: View, limit: int) -> list[MessageSummary]:
        urgent_first = "v.urgent DESC," if view == "review" else ""
        return self.summaries(
            self._database.column(
                f"SELECT m.id FROM {_VIEWS[view]} ORDER BY {urgent_first} m.received_at DESC, m.id DESC LIMIT ?", limit
            )
        )

    def counts(self) -> dict[View, int]:
        return {view: self._database.value(f"SELECT count(*) FROM {source}") for view, source in _VIEWS.items()}

    def sorted_messages(self) -> list[MessageSummary]:
        return [_summary(row) for row in self._database.rows(f"{_SUMMARY} {_SORTED} ORDER BY m.received_at DESC, m.id")]

    def summaries(self, messages: Sequence[int]) -> list[MessageSummary]:
        rows = self._database.rows(
            f"{_SUMMARY} {_ANY} WHERE m.id IN (SELECT value FROM json_each(?))", json.dumps(list(messages))
        )
        by_id = {row["id"]: _summary(row) for row in rows}
        return [by_id[message] for message in messages if message in by_id]


def _summary(row: Row) -> MessageSummary:
    return MessageSummary(
        id=row["id"],
        account=row["account"],
        message_id=row["message_id"],
        sender=Address(row["sender_name"], row["sender_address"]),
        subject=row["subject"],
        snippet=row["snippet"],
        received=datetime.fromtimestamp(row["received_at"], UTC),
        folder=row["folder"],
        verdict=_verdict(row),
        has_draft=bool(row["has_draft"]),
        wants_draft=bool(row["wants_draft"]),
        draft_problem=row["draft_problem"],
    )


def _verdict(row: Row) -> Verdict | None:
    """The owner's label shows at once, before the message has been sorted again."""
    if row["label"] is None:
        return None
    owner_label = row["owner_label"]
    return Verdict(
        label=owner_label or row["label"],
        spam_score=row["spam_score"],
        reason=OWNER_REASONS[owner_label] if owner_label else row["reason"],
        category=row["category"],
        needs_reply=bool(row["needs_reply"]) and owner_label != "spam",
        urgent=bool(row["urgent"]) and owner_label != "spam",
        language=row["language"],
        kind=row["kind"],
    )
