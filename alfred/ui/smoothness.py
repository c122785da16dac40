"""Keeps Python's own machinery from stalling the window while the engine's threads work."""

import gc
import sys
import time

_TURN_SECONDS = 0.0002
_LONG_COLLECTION_SECONDS = 0.015
_OLDEST_GENERATION = 2


def keep_smooth() -> None:
    """For the whole process, so only the application calls it."""
    # The window asks for the interpreter back after most calls into Qt, and by default waits 5 ms each time.
    sys.setswitchinterval(_TURN_SECONDS)
    gc.freeze()
    started = 0.0

    def spare_survivors(phase: str, info: dict[str, int]) -> None:
        """A full collection is slow only after big imports, and what they made lives for good."""
        nonlocal started
        if phase == "start":
            started = time.perf_counter()
        elif info["generation"] == _OLDEST_GENERATION and time.perf_counter() - started > _LONG_COLLECTION_SECONDS:
            gc.freeze()

    gc.callbacks.append(spare_survivors)
