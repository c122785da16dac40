"""Says briefly what was just done, and offers to undo it."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame

from alfred.ui.layouts import row
from alfred.ui.plain import Button, Command, Label
from alfred.ui.wording import tr

_SECONDS_SHOWN = 8


class Toast(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("footer")
        self.undo = Command(self, tr("&Undo"), self._run_undo, "Ctrl+Z")
        self._undo: Callable[[], object] | None = None
        self._text: Callable[[int], str] = str
        self._seconds_left = 0
        self._label, self._button = Label(), Button.for_command(self.undo)
        self.setLayout(row(self._label, self._button, margins=(16, 10, 10, 10), grow=self._label))
        self._clock = QTimer(self, interval=1000)
        self._clock.timeout.connect(self._tick)
        self._end()

    def say(self, text: str, undo: Callable[[], object] | None = None) -> None:
        self.count_down(lambda _: text, _SECONDS_SHOWN, undo)

    def count_down(self, text: Callable[[int], str], seconds: int, undo: Callable[[], object] | None) -> None:
        self._text, self._seconds_left, self._undo = text, seconds, undo
        self._label.setText(text(seconds))
        self._button.setVisible(undo is not None)
        self.undo.setEnabled(undo is not None)
        self._clock.start()
        self.show()

    def _tick(self) -> None:
        self._seconds_left -= 1
        if self._seconds_left > 0:
            self._label.setText(self._text(self._seconds_left))
        else:
            self._end()

    def _run_undo(self) -> None:
        undo = self._undo
        self._end()
        if undo:
            undo()

    def _end(self) -> None:
        self._undo = None
        self.undo.setEnabled(False)
        self._clock.stop()
        self.hide()
