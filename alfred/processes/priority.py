"""Lets background work stand behind the window, and behind the owner's other programs."""

import os
import sys
from contextlib import suppress

import psutil

_BEHIND = 5  # a thread hands this on to the processes that it starts, so it is a level and no step


def put_process_behind() -> None:
    with suppress(psutil.Error, OSError):
        if sys.platform == "win32":
            psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        else:
            os.nice(max(_BEHIND - os.nice(0), 0))


def put_thread_behind() -> None:
    """Only on Linux is that the thread's own. Elsewhere it would slow the window too."""
    if sys.platform == "linux":
        put_process_behind()
