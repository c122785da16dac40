"""Holds something large only while it is in use, so that a window at rest stays small."""

import ctypes
import gc
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar
from weakref import WeakMethod

IDLE_SECONDS = 300
Held = TypeVar("Held")


class WhileUsed(Generic[Held]):
    """Calling it gives the thing, loaded anew if need be. Threads may share it."""

    def __init__(
        self, load: Callable[[], Held], idle_seconds: float = IDLE_SECONDS, *, in_cycles: bool = False
    ) -> None:
        """`in_cycles` if garbage may refer to it. Collecting that stalls every thread for a moment."""
        self._in_cycles = in_cycles
        self._load = load
        self._idle_seconds = idle_seconds
        self._guard = threading.Lock()
        self._held: Held | None = None
        self._last_used = 0.0

    def __call__(self) -> Held:
        with self._guard:
            if self._held is None:
                self._held = self._load()
                threading.Thread(
                    target=_watch, args=[WeakMethod(self._let_go_if_idle)], name="unload", daemon=True
                ).start()
            self._last_used = time.monotonic()
            return self._held

    def _let_go_if_idle(self) -> float:
        """Returns the seconds that are left."""
        with self._guard:
            if not (left := max(self._last_used + self._idle_seconds - time.monotonic(), 0)):
                self._held = None
        if self._in_cycles and not left:
            _collect_all_garbage()
        return left


def _collect_all_garbage() -> None:
    """The window freezes what it has made at the start, and a first draft may be among that."""
    was_frozen = gc.get_freeze_count()
    gc.unfreeze()
    gc.collect()
    if was_frozen:
        gc.freeze()


def _watch(let_go_if_idle: WeakMethod[Callable[[], float]]) -> None:
    """By a weak reference, so that the thing does not outlive whoever holds it."""
    while left := (let_go_if_idle() or (lambda: 0))():
        time.sleep(left)
    if sys.platform == "linux":
        with suppress(AttributeError):  # glibc keeps freed memory until it is asked; musl has no such call
            ctypes.CDLL(None).malloc_trim(0)
