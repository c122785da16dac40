"""Starts Qt and runs the window until it closes."""

from __future__ import annotations

import gc
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from PySide6.QtCore import QSocketNotifier, QTimer
from PySide6.QtWidgets import QApplication

from alfred.settings.locations import Profile
from alfred.ui.languages import speak
from alfred.ui.launcher import DESKTOP_NAME
from alfred.ui.main_window import MainWindow
from alfred.ui.memory import Memory
from alfred.ui.setup.download_offer import DownloadOffer
from alfred.ui.single_instance import Instance
from alfred.ui.theme import dress
from alfred.ui.wording import tr

if TYPE_CHECKING:
    from alfred.engine.engine import Engine

_START_MS = 4000  # by then the workers have loaded their libraries too


def run_window(profile: Profile, *, prepare: Callable[[Engine], None] | None = None, is_demo: bool = False) -> int:
    """Returns the exit status. `prepare` gets the engine in a worker thread, before it is started."""
    # The window asks for the interpreter back after most calls into Qt, and by default waits 5 ms each time.
    sys.setswitchinterval(0.0002)
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Alfred")
    application.setDesktopFileName(DESKTOP_NAME)
    application.setQuitOnLastWindowClosed(False)
    instance, memory = Instance(profile), Memory(profile)
    if not instance.claim():
        return 0
    speak(application, memory.text("language"))
    dress(application, memory.text("theme"))
    with _ending_on_signals(application):
        window = MainWindow(profile, prepare)
        try:
            window.setWindowTitle(tr("Alfred (demo)") if is_demo else tr("Alfred"))
            if is_demo and (page := window.centralWidget()) and (layout := page.layout()):
                layout.addWidget(DownloadOffer(window.bridge))
            window.closed.connect(application.exit)
            instance.summoned.connect(window.come_forward)
            window.show()
            QTimer.singleShot(_START_MS, _collect_from_now_on)
            return application.exec()
        finally:
            instance.release()
            window.shut_down()


def _collect_from_now_on() -> None:
    gc.freeze()  # or each full collection would stall the window to go through it all
    gc.enable()


@contextmanager
def _ending_on_signals(application: QApplication) -> Iterator[None]:
    """Python handles a signal only when it next runs, so a socket wakes it from inside Qt's loop."""
    reader, writer = socket.socketpair()
    with reader, writer:
        writer.setblocking(False)
        notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read, application)
        notifier.activated.connect(lambda: reader.recv(64))
        earlier_socket = signal.set_wakeup_fd(writer.fileno())
        earlier_handlers = {
            # Through a timer, because `exit` does nothing before the loop has begun.
            number: signal.signal(number, lambda *_: QTimer.singleShot(0, application.exit))
            for number in (signal.SIGINT, signal.SIGTERM)
        }
        try:
            yield
        finally:
            notifier.setEnabled(False)
            signal.set_wakeup_fd(earlier_socket)
            for number, handler in earlier_handlers.items():
                signal.signal(number, handler)
