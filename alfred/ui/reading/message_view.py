"""One message from top to bottom: headers, verdict, replies, notes, body, attachments and conversation."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from alfred.domain.mail import Address, Attachment, Mail
from alfred.domain.records import MessageSummary
from alfred.domain.verdict import OwnerLabel
from alfred.ui.bridge import Bridge
from alfred.ui.decisions import Decisions
from alfred.ui.dialogs import choose_folder
from alfred.ui.layouts import MARGIN, Shelf, column, panel, row, rule, scrolling
from alfred.ui.notices import Note, Notices
from alfred.ui.plain import Button, Command, Label
from alfred.ui.reading.body_view import BodyView
from alfred.ui.reading.history_dialog import show_history
from alfred.ui.reading.mail_notes import invitation_card, notes_about
from alfred.ui.reading.pictures import decode_pictures, images_in
from alfred.ui.reading.reply_cards import ReplyCards
from alfred.ui.toast import Toast
from alfred.ui.wording import category_of, file_size, full_time, name_of, short_time, shortened, subject_of, tr

if TYPE_CHECKING:
    from alfred.engine.mail_desk import OpenMessage

_MOST_LISTED = 50


class MessageView(QFrame):
    mark_wanted = Signal(str)
    message_wanted = Signal(int)

    def __init__(self, bridge: Bridge, toast: Toast) -> None:
        super().__init__()
        self._bridge = bridge
        self._toast = toast
        self._opened: OpenMessage | None = None
        self.decisions = Decisions(self, bridge, toast)
        self.replies = ReplyCards(bridge, self)
        self.mark_spam = Command(self, tr("&Spam"), partial(self._mark, "spam"), "Ctrl+J")
        self.mark_ham = Command(self, tr("&Not spam"), partial(self._mark, "ham"), "Ctrl+Shift+J")
        self.why = Command(self, tr("&Why?"), self._explain, "Ctrl+I")

        self._subject, self._sender, self._recipients = Label(role="heading"), Label(), Label(role="muted")
        self._date, self._reason = Label(role="muted", wrap=False), Label(role="muted")
        self._date.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._spam_button = Button.for_command(self.mark_spam, "quiet")
        self._ham_button = Button.for_command(self.mark_ham, "quiet")
        self._notes = Notices()
        self._reply_cards, self._invitation, self._attachments, self._conversation = Shelf(), Shelf(), Shelf(), Shelf()
        self.body = BodyView()
        self._more = Button(tr("Show more of this long message"), self.body.show_more)
        self.body.written.connect(self._more.setVisible)

        verdict = (self._reason, self._ham_button, self._spam_button, Button.for_command(self.why, "quiet"))
        self._scroller = scrolling(
            column(
                self._subject,
                column(self._sender, row(self._recipients, self._date, grow=self._recipients), gap=3),
                column(rule(), row(*verdict, gap=2, grow=self._reason), rule(), gap=4),
                *(self._notes, self._reply_cards, self._invitation, self._attachments),
                *(self.body, self._more, self._conversation, None),
                gap=10,
                margins=(MARGIN, 16, MARGIN, 12),
            )
        )
        self.setLayout(column(self._scroller))
        self.setMinimumHeight(130)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.allow_commands(False)

    def allow_commands(self, allowed: bool) -> None:
        verdict = self._opened.summary.verdict if self._opened else None
        label = verdict.label if verdict else ""
        self.mark_spam.setEnabled(allowed and label != "spam")
        self.mark_ham.setEnabled(allowed and label in ("spam", "unsure"))
        self.why.setEnabled(allowed)
        self.decisions.follow([self._opened.summary] if allowed and self._opened else [])

    def scroll_by_page(self, pages: int) -> None:
        bar = self._scroller.verticalScrollBar()
        bar.setValue(bar.value() + pages * bar.pageStep() * 9 // 10)

    def show_message(self, opened: OpenMessage) -> None:
        before, self._opened = self._opened, opened
        if before is None or before.summary.id != opened.summary.id:
            before = None
            self._scroller.verticalScrollBar().setValue(0)
        if before is None or (before.mail, before.blocks) != (opened.mail, opened.blocks):
            self._show_headers(opened.mail, opened.summary)
            self._show_contents(opened)
        if before is None or before.replies != opened.replies:
            live = [entry for entry in reversed(opened.replies) if entry.state != "cancelled"]
            self._reply_cards.hold(*map(self.replies.card, live))
        if before is None or before.conversation != opened.conversation:
            others = [self._link_to(other) for other in opened.conversation[-_MOST_LISTED:]]
            self._conversation.hold(*([Label(tr("Also in this conversation"), "strong"), *others] if others else []))
        self._show_verdict(opened)

    def _show_headers(self, mail: Mail, summary: MessageSummary) -> None:
        self._subject.setText(shortened(subject_of(mail.subject), 300))
        self._sender.setText(str(mail.sender) or name_of(mail.sender))
        self._date.setText(full_time(summary.received))
        elsewhere = any(each.address.casefold() != mail.sender.address.casefold() for each in mail.reply_to)
        lines = ((tr("To {}"), mail.to), (tr("Cc {}"), mail.cc), (tr("Replies go to {}"), mail.reply_to * elsewhere))
        self._recipients.setText("\n".join(line.format(_addresses(who)) for line, who in lines if who))

    def _show_contents(self, opened: OpenMessage) -> None:
        mail, blocks = opened.mail, opened.blocks
        self._invitation.hold(*([invitation_card(mail.invitation)] if mail.invitation else []))
        files = [self._attachment(opened.summary.id, *each) for each in enumerate(mail.attachments[:_MOST_LISTED])]
        if unlisted := len(mail.attachments) - len(files):
            files.append(Label(tr("And {} more, which another mail program can show.").format(unlisted), "muted"))
        self._attachments.hold(*files)
        self.body.show_blocks(blocks)
        if any(images_in(blocks)):
            self._bridge.slow(self, lambda _: decode_pictures(blocks), partial(self.body.show_pictures, blocks))

    def _show_verdict(self, opened: OpenMessage) -> None:
        verdict, notes = opened.summary.verdict, list(notes_about(opened.mail))
        if verdict is None:
            self._reason.setText(tr("Alfred has not sorted this message."))
        elif verdict.label == "ham":
            parts = (tr("Urgent") if verdict.urgent else "", category_of(verdict), verdict.reason)
            self._reason.setText(" · ".join(filter(None, parts)))
        elif verdict.label == "unsure":
            self._reason.setText(tr("Unsure, so left in your inbox"))
            notes.insert(0, Note("warning", tr("This may be spam. {}").format(verdict.reason)))
        else:
            self._reason.setText(
                tr("Spam, in {}").format(opened.summary.folder) if opened.summary.folder else tr("Spam")
            )
            notes.insert(0, Note("warning", verdict.reason))
        self._notes.tell(notes)
        self._spam_button.setVisible(verdict is None or verdict.label != "spam")
        self._ham_button.setVisible(verdict is not None and verdict.label != "ham")

    def _attachment(self, message: int, index: int, attachment: Attachment) -> QWidget:
        def save_in(folder: Path) -> None:
            self._toast.say(tr("Saving {}…").format(shortened(attachment.name)))
            self._bridge.slow(
                self,
                lambda engine: engine.mail.save_attachment(message, index, folder),
                lambda path: self._toast.say(tr("Saved as {}").format(path)),
            )

        name, size = Label(attachment.name), Label(file_size(attachment.size), "muted", wrap=False)
        save = Button(tr("Save…"), lambda: choose_folder(self, tr("Save the attachment in"), save_in), "quiet")
        save.setAccessibleName(tr("Save {}").format(attachment.name))
        return panel(row(name, size, save, margins=(12, 4, 6, 4), grow=name), "card")

    def _link_to(self, other: MessageSummary) -> QWidget:
        who = f"{shortened(name_of(other.sender), 24)}, {short_time(other.received)}"
        snippet = Label(shortened(other.snippet, 90), "muted")
        link = Button(who, lambda: self.message_wanted.emit(other.id), "quiet")
        snippet.setIndent(7)
        return panel(column(link, snippet, gap=0, margins=(5, 4, 12, 8)), "card")

    def _mark(self, label: OwnerLabel) -> None:
        self.mark_wanted.emit(label)

    def _explain(self) -> None:
        if self._opened:
            show_history(self, self._opened)


def _addresses(people: tuple[Address, ...]) -> str:
    return shortened(", ".join(person.address or person.name for person in people), 300)
