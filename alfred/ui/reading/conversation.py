"""The rest of a message's conversation. Each message is one line until it is unfolded."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from alfred.domain.records import MessageSummary
from alfred.ui.bridge import Bridge
from alfred.ui.layouts import Shelf, column, row
from alfred.ui.plain import Button, Label
from alfred.ui.reading.body_view import BodyView
from alfred.ui.wording import name_of, short_time, shortened, tr

if TYPE_CHECKING:
    from alfred.engine.mail_desk import OpenMessage

_FIRST_LISTED, _MORE_LISTED = 3, 10


class Conversation(Shelf):
    message_wanted = Signal(int)

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._others: list[MessageSummary] = []
        self._cards: list[_Card] = []

    def show_others(self, others: list[MessageSummary]) -> None:
        """`others` is oldest first. The newest is shown first, as in a quoted history."""
        if [each.id for each in others] != [each.id for each in self._others]:
            self._others = others
            self._list(_FIRST_LISTED)

    def unfold(self, unfolded: bool) -> None:
        for card in self._cards:
            card.unfold(unfolded)

    def _list(self, count: int) -> None:
        self._cards = [_Card(self._bridge, each, self) for each in self._others[::-1][:count]]
        parts: list[QWidget] = [Label(tr("Also in this conversation"), "muted"), *self._cards] if self._cards else []
        if (unlisted := len(self._others) - count) > 0:
            parts.append(
                Button(tr("Show earlier ({})").format(unlisted), partial(self._list, count + _MORE_LISTED), "quiet")
            )
        self.hold(*parts)


class _Card(QFrame):
    def __init__(self, bridge: Bridge, message: MessageSummary, conversation: Conversation) -> None:
        super().__init__()
        self.setObjectName("card")
        self._bridge = bridge
        self._message = message.id
        self._is_unfolded = False
        self._snippet, self._body = Label(shortened(message.snippet, 90), "muted"), Shelf()
        self._toggle = Button(tr("Unfold"), lambda: self.unfold(not self._is_unfolded), "quiet")
        who = Label(tr("You") if message.is_own else shortened(name_of(message.sender), 28), "strong", wrap=False)
        go = Button(tr("Open"), lambda: conversation.message_wanted.emit(message.id), "quiet")
        top = row(who, Label(short_time(message.received), "muted", wrap=False), None, row(self._toggle, go, gap=0))
        self.setLayout(column(top, self._snippet, self._body, gap=2, margins=(12, 5, 6, 9)))

    def unfold(self, unfolded: bool) -> None:
        self._is_unfolded, message = unfolded, self._message
        self._toggle.setText(tr("Fold") if unfolded else tr("Unfold"))
        if unfolded:
            self._bridge.quick(self, lambda engine: engine.mail.open(message), self._show)
        else:
            self._body.hold()
            self._snippet.show()

    def _show(self, opened: OpenMessage) -> None:
        if self._is_unfolded:
            body = BodyView()
            self._snippet.hide()
            self._body.hold(body)
            body.show_blocks(opened.blocks[: opened.history_start])
