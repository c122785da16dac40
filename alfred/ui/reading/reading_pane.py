"""The right-hand column: the open message above its reply."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QStackedWidget

from alfred.domain.verdict import OwnerLabel
from alfred.errors import AlfredError, InputError
from alfred.ui.bridge import Bridge
from alfred.ui.layouts import column, panel
from alfred.ui.notices import EmptyState
from alfred.ui.reading.message_view import MessageView
from alfred.ui.replying.reply_pane import ReplyPane
from alfred.ui.replying.situation import Situation
from alfred.ui.toast import Toast
from alfred.ui.wording import tr

if TYPE_CHECKING:
    from alfred.engine.engine import Engine

# Nothing can be decided until it has been on screen this long, so a double press never reaches the next message.
READING_PAUSE_MS = 600


class ReadingPane(QStackedWidget):
    decided = Signal()  # the open message may have left its list
    message_wanted = Signal(int)
    opened = Signal(int)

    def __init__(self, bridge: Bridge, toast: Toast) -> None:
        super().__init__()
        self._bridge = bridge
        self._toast = toast
        self.wanted: int | None = None
        self.shown: int | None = None
        self._is_loading = False
        self._must_reload = False
        self.view, self.reply = MessageView(bridge, toast), ReplyPane(bridge, toast)
        self._empty = EmptyState()
        self._paper = panel(column(self.view, self.reply, gap=0, grow=self.view), "reader")
        self.addWidget(self._empty)
        self.addWidget(self._paper)
        self.setMinimumWidth(470)

        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(lambda: self._allow_commands(self.shown == self.wanted))
        self.reply.replaced.connect(self._hold_back)
        self.reply.decided.connect(self._after_decision)
        self.reply.message_wanted.connect(self.message_wanted)
        self.reply.take_back_wanted.connect(self.view.replies.take_back)
        self.view.mark_wanted.connect(self._mark)
        self.view.message_wanted.connect(self.message_wanted)
        self.view.replies.taken_back.connect(self.message_wanted)
        self.view.replies.taken_back.connect(lambda: toast.say(tr("Taken back. It is a draft again.")))
        bridge.changed.connect(self.refresh)

    def open(self, message: int | None) -> None:
        if message != self.wanted:
            self.wanted = message
            self.reply.save_now()
            self._pause.stop()
            self._allow_commands(False)
        if message is None:
            self._show_nothing("", "", "")
        self.refresh()

    def refresh(self) -> None:
        """One reading is under way at a time, however fast the owner moves through the list."""
        self._must_reload = self._is_loading
        if self.wanted is not None and not self._is_loading:
            self._is_loading = True
            message = self.wanted
            self._bridge.quick(self, partial(_read, message=message), self._show, partial(self._fail, message))

    def _show(self, situation: Situation) -> None:
        self._is_loading = False
        if situation.message == self.wanted:
            self.shown = situation.message
            self.view.show_message(situation.opened)
            self.reply.follow(situation)
            self.setCurrentWidget(self._paper)
            self.opened.emit(situation.message)
            if self.view.why.isEnabled():
                self._allow_commands(True)
            elif not self._pause.isActive():
                self._hold_back()
        if self._must_reload:
            self.refresh()

    def _fail(self, message: int, error: AlfredError) -> None:
        self._is_loading = False
        if message == self.wanted and message == self.shown and self.reply.is_typed_in:
            self._bridge.report(error)
        elif message == self.wanted:
            self._show_nothing("warning", tr("This message cannot be shown"), str(error))
        if self._must_reload:
            self.refresh()

    def _show_nothing(self, icon: str, heading: str, text: str) -> None:
        self.shown = None
        self._pause.stop()
        self._allow_commands(False)
        self.reply.leave()
        self._empty.say(icon, heading, text)
        self.setCurrentWidget(self._empty)

    def _hold_back(self) -> None:
        self._allow_commands(False)
        self._pause.start(READING_PAUSE_MS)

    def _allow_commands(self, allowed: bool) -> None:
        self.view.allow_commands(allowed)
        self.reply.allow_decisions(allowed)

    def _after_decision(self, message: int) -> None:
        if message == self.wanted:
            self._hold_back()
            self.decided.emit()
        self.refresh()

    def _mark(self, label: OwnerLabel) -> None:
        def done(_: None) -> None:
            self._toast.say(tr("Marked as spam.") if label == "spam" else tr("Marked as not spam."))
            self._after_decision(message)

        if self.shown is not None:
            message = self.shown
            self.reply.save_now()
            self._hold_back()
            self._bridge.quick(self, lambda engine: engine.mail.mark(message, label), done)


def _read(engine: Engine, message: int) -> Situation:
    opened, settings = engine.mail.open(message), engine.settings()
    try:
        return Situation(opened, settings, engine.review.blank(message))
    except InputError as error:
        return Situation(opened, settings, None, str(error))
