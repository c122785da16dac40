"""A background thread that looks for work when it is woken, and once a second besides."""

import logging
import threading
from collections.abc import Callable

from alfred.domain.timing import Backoff, Timing
from alfred.engine.events import Events, Fault
from alfred.errors import AlfredError, Cancelled, ModelError, NeedsOwner, ServerError
from alfred.notices import Notice
from alfred.processes.priority import put_thread_behind

_TICK_SECONDS = 1.0


def bug_report(error: Exception) -> str:
    return Notice("runtime.bug", kind=type(error).__name__)


class Worker:
    """After a fault it backs off, and after one that only the owner can mend it waits for `retry_now`.

    Steps compare times with the wall clock, so whatever fell due while the machine slept is done on waking.
    """

    def __init__(self, name: str, step: Callable[[], object], timing: Timing, events: Events) -> None:
        self._step = step
        self._events = events
        self._backoff = Backoff(timing)
        self._woken = threading.Event()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def retry_now(self) -> None:
        self._backoff.reset()
        self.wake()

    def stop(self) -> None:
        self._stopping = True
        self.wake()

    def join(self, seconds: float | None) -> bool:
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def _run(self) -> None:
        put_thread_behind()
        while not self._stopping:
            self._woken.clear()
            if not self._backoff.is_waiting:
                self._try_step()
            if not self._stopping:
                self._woken.wait(_TICK_SECONDS)

    def _try_step(self) -> None:
        try:
            self._step()
        except Cancelled:
            pass
        except NeedsOwner:
            self._backoff.pause()
        except (ServerError, ModelError):  # these stand in the store as problems
            self._backoff.failed()
        except AlfredError as error:
            self._fail(str(error))
        except Exception as error:
            logging.getLogger(__name__).exception("The %s worker failed", self._thread.name)
            self._fail(bug_report(error))
        else:
            self._backoff.reset()

    def _fail(self, text: str) -> None:
        self._backoff.failed()
        if not self._stopping:
            self._events.emit(Fault(text))
