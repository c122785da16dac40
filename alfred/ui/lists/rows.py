"""What one row of the list says, and the model that holds the rows."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from functools import cached_property

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from alfred.domain.overviews import FollowUp
from alfred.domain.records import MessageSummary, OutboxEntry
from alfred.notices import code_of
from alfred.ui.lists.briefing import Line
from alfred.ui.places import Item
from alfred.ui.theme import Tone
from alfred.ui.wording import (
    category_of,
    coming_day,
    coming_time,
    counted,
    name_of,
    short_time,
    shortened,
    state_of,
    subject_of,
    tr,
    worded,
)

Tag = tuple[str, Tone]
_SOON_DAYS = 3


@dataclass(frozen=True)
class Look:
    """All but its item that goes into a row."""

    has_model: bool
    names_account: bool
    names_folder: bool
    today: date


@dataclass(frozen=True)
class Row:
    key: tuple[str, int]
    message: int
    item: Item
    person: str
    subject: str
    snippet: str
    time: datetime
    account: str  # empty where all rows are of one
    summary: MessageSummary | None = None
    section: str = ""
    point: str = ""  # what is still open
    alarm: Tag | None = None
    due: Tag | None = None
    state: Tag | None = None  # of its draft or reply
    kind: str = ""  # its category, or its folder
    is_unread: bool = False
    marks: tuple[str, ...] = ()  # the names of icons

    @cached_property
    def when(self) -> str:
        return short_time(self.time)

    @property
    def tags(self) -> list[str]:
        return [tag[0] for tag in (self.alarm, self.due, self.state, (self.kind,)) if tag and tag[0]]

    @property
    def is_follow_up(self) -> bool:
        return isinstance(self.item, Line) and self.item.follow_up is not None


def row_for(item: Item, look: Look) -> Row:
    if isinstance(item, Line):
        row = replace(_message_row(item.message, look), item=item, section=item.section)
        return _as_follow_up(row, item.follow_up) if item.follow_up else row
    if isinstance(item, OutboxEntry):
        words = (
            tr("To: {}").format(", ".join(item.recipients)),
            item.subject,
            shortened(item.detail or item.text, 200),
        )
        account = item.account * look.names_account
        return Row(("reply", item.id), item.message, item, *words, item.approved, account, state=state_of(item))
    return _message_row(item, look)


def _message_row(summary: MessageSummary, look: Look) -> Row:
    verdict, person = summary.verdict, name_of(summary.sender)[:200]
    if summary.kind != "reply":
        person = tr("To: {}").format(person if summary.sender.address else "…")
    elif summary.is_own and summary.recipient:
        person = tr("To: {}").format(summary.recipient[:200])
    elif summary.conversation_size > 1:
        person += f" ({summary.conversation_size})"
    doubt = (verdict.warning or (verdict.reason if verdict.label != "ham" else "")) if verdict else ""
    marks = {"answered": summary.is_answered, "attachment": summary.has_files, "starred": summary.is_starred}
    category = category_of(verdict) if verdict and verdict.label != "spam" else ""
    is_elsewhere = look.names_folder and not summary.is_in_inbox
    # Where the sender asks nothing, the open question is about the subject, which the row shows already.
    question = "" if summary.subject.endswith(summary.question) else summary.question
    return Row(
        *(("message", summary.id), summary.id, summary, person, subject_of(summary.subject)[:200]),
        snippet=shortened(doubt or question or summary.snippet, 200),
        time=summary.received,
        account=summary.account * look.names_account,
        summary=summary,
        point="" if doubt else shortened(worded(question), 200),
        alarm=_alarm(summary),
        due=_due(summary, look.today),
        state=_draft_state(summary, look.has_model),
        kind=shortened(summary.folder or "", 24) if is_elsewhere else category,
        is_unread=summary.is_unread,
        marks=tuple(name for name, is_set in marks.items() if is_set),
    )


def _as_follow_up(row: Row, follow_up: FollowUp) -> Row:
    question, waited = shortened(follow_up.question, 200), counted(follow_up.days, tr("one day"), tr("{} days"))
    person = name_of(follow_up.to[0])[:200]
    return replace(row, person=person, snippet=question, point=question, due=(waited, "info"), kind="")


def _alarm(summary: MessageSummary) -> Tag | None:
    if (verdict := summary.verdict) is None:
        return None
    if verdict.label == "spam":
        return tr("Spam"), "warning"
    if verdict.warning:
        return tr("Check the sender"), "danger"
    if verdict.label == "unsure":
        return tr("Unsure"), "warning"
    return (tr("Urgent"), "danger") if verdict.urgent else None


def _due(summary: MessageSummary, today: date) -> Tag | None:
    if summary.snoozed_until:
        return tr("Until {}").format(coming_time(summary.snoozed_until)), "info"
    if not (summary.verdict and summary.verdict.due) or summary.verdict.label == "spam":
        return None
    due = date.fromisoformat(summary.verdict.due)
    days, day = (due - today).days, coming_day(datetime.combine(due, time()))
    if days < 0:
        return tr("Was due {}").format(day), "danger"
    return tr("Due {}").format(day), "danger" if days == 0 else "warning" if days <= _SOON_DAYS else "info"


def _draft_state(summary: MessageSummary, has_model: bool) -> Tag | None:
    if summary.question:
        return tr("Question"), "warning"
    if summary.has_marks:
        return tr("Check the draft"), "warning"
    if summary.has_draft:
        return (tr("Draft ready"), "good") if summary.kind == "reply" else (tr("Unsent"), "info")
    if not summary.wants_draft:
        return None
    if code_of(summary.draft_problem) == "drafts.invitation":
        return tr("Invitation"), "warning"
    if summary.draft_problem:
        return tr("No draft"), "warning"
    return (tr("Draft to come"), "info") if has_model else None


class RowModel(QAbstractListModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[Row] = []
        self.headings: dict[int, str] = {}  # by the position of each section's first row

    def rowCount(self, parent: QModelIndex | QPersistentModelIndex = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: QModelIndex | QPersistentModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return None
        row = self.rows[index.row()]
        names = {"answered": tr("Answered"), "attachment": tr("Attachment"), "starred": tr("Starred")}
        before = (self.headings.get(index.row()), tr("Unread") * row.is_unread, row.person, row.subject)
        after = (*(names[each] for each in row.marks), row.when, row.account, row.snippet)
        return ", ".join(filter(None, (*before, *row.tags, *after)))

    def position_of(self, key: object) -> int | None:
        return next((position for position, row in enumerate(self.rows) if row.key == key), None)

    def replace(self, rows: list[Row]) -> bool:
        """True if rows came, went or moved, which clears the selection."""
        if [(row.key, row.section) for row in rows] == [(row.key, row.section) for row in self.rows]:
            self.rows = rows
            self.dataChanged.emit(self.index(0), self.index(len(rows) - 1))
            return False
        self.beginResetModel()
        sections = [row.section for row in rows]
        self.rows = rows
        self.headings = {sections.index(name): f"{name}  ·  {size}" for name, size in Counter(sections).items() if name}
        self.endResetModel()
        return True
