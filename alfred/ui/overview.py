"""One reading of everything that the window shows around the open message."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from alfred.domain.records import MessageSummary, OutboxEntry, View
from alfred.settings.choices import Settings

if TYPE_CHECKING:
    from alfred.engine.engine import Engine, Status

Place = View | Literal["outbox", "sent"]
PAGE_SIZE = 100


@dataclass(frozen=True)
class Listing:
    """What the list is asked to show. A search covers all mail, whatever the place."""

    place: Place = "review"
    query: str = ""
    limit: int = PAGE_SIZE


@dataclass(frozen=True)
class Overview:
    listing: Listing
    items: list[MessageSummary] | list[OutboxEntry]
    counts: dict[Place, int]
    unsent: list[OutboxEntry]
    partly_refused: list[OutboxEntry]
    settings: Settings
    status: Status
    awaiting_rehearsal: list[str]

    @property
    def stuck(self) -> list[OutboxEntry]:
        """Replies that go nowhere until the owner decides."""
        return [entry for entry in self.unsent if entry.state in ("failed", "held", "uncertain")]


def read_overview(engine: Engine, listing: Listing) -> Overview:
    """Runs on the bridge's thread."""
    entries = engine.outbox.entries()[::-1]
    sent = [entry for entry in entries if entry.state == "sent"]
    unsent = [entry for entry in entries if entry.state not in ("sent", "cancelled")]
    items: list[MessageSummary] | list[OutboxEntry]
    if listing.query:
        items = engine.mail.search(listing.query, listing.limit)
    elif listing.place == "outbox":
        items = unsent[: listing.limit]
    elif listing.place == "sent":
        items = sent[: listing.limit]
    else:
        items = engine.mail.view(listing.place, listing.limit)
    counts: dict[Place, int] = {"outbox": len(unsent), "sent": len(sent)}
    for view, count in engine.mail.counts().items():
        counts[view] = count
    partly_refused = [entry for entry in sent if entry.detail]
    return Overview(
        listing,
        items,
        counts,
        unsent,
        partly_refused,
        engine.settings(),
        engine.status(),
        engine.moves.awaiting_rehearsal(),
    )
