"""A child process that never outlives Alfred.

The child reads one JSON order from its standard input, since other users could read it in argv. That pipe is then
closed: on Windows, NumPy and other libraries hang as they load if any thread is waiting on it. The child watches the
parent's process, so it ends after a kill too.
"""

import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import psutil

from alfred.errors import AlfredError
from alfred.notices import Notice, from_json, to_json
from alfred.processes.priority import put_process_behind

Message = dict[str, Any]

_MARK = "alfred-message:"  # sets messages apart from what libraries print
_WATCH_SECONDS = 0.05


class ChildEnded(AlfredError):
    """The child ended before it said what was expected. The text is the last line that it printed."""


class Child:
    """The parent's end. Any thread may call `stop`."""

    def __init__(
        self, module: str, order: Message, environment: Mapping[str, str], fault: type[AlfredError] = AlfredError
    ) -> None:
        """Raises `fault` if no process can be started."""
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", module],  # -P: import nothing from the working folder
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                env={**os.environ, **environment, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                creationflags=flags,
            )
        except OSError as error:
            raise fault(Notice("processes.cannot_start", cause=error.strerror)) from error
        self._messages: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        self._last_line = ""
        self._reader = threading.Thread(target=self._read, name=module, daemon=True)
        self._reader.start()
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:  # if the child has ended already, `receive` says so
            pipe.write(to_json({"parent": os.getpid(), "order": order}).encode())

    @property
    def is_running(self) -> bool:
        try:  # a killed process cannot be waited for until its last thread has let go of the model
            return self._process.poll() is None and psutil.Process(self._process.pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    def receive(self, timeout: float) -> Message | None:
        """The child's next message, or None if none came in time."""
        try:
            message = self._messages.get(timeout=timeout)
        except queue.Empty:
            return None
        if message is None:
            raise ChildEnded(self._last_line[:200] or Notice("processes.exit_code", status=self._process.wait()))
        return message

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        self._reader.join()

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            for raw in output:
                line = raw.decode(errors="replace").strip()
                if line.startswith(_MARK) and line.endswith("}"):
                    self._messages.put(from_json(line.removeprefix(_MARK)))
                elif line:
                    self._last_line = line
        self._messages.put(None)


def take_order() -> Message:
    """In the child: read the order, step behind the owner's other programs, and end when the parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to handle
    sent = from_json(sys.stdin.buffer.read())
    order: Message = sent["order"]
    put_process_behind()
    threading.Thread(target=_exit_with, args=(sent["parent"],), daemon=True).start()
    return order


def tell_parent(message: Message) -> None:
    os.write(sys.stdout.fileno(), f"\n{_MARK}{to_json(message)}\n".encode())


def _exit_with(parent: int) -> None:
    try:
        if sys.platform == "win32":  # there an orphan keeps its parent's id, which may be that of a venv's launcher
            psutil.Process(parent).wait()
        else:
            while os.getppid() == parent:
                time.sleep(_WATCH_SECONDS)
    finally:
        os._exit(0)
