"""The `alfred` command."""

import errno
import gc
import io
import os
import sys
from contextlib import suppress

from alfred.cli.display import require_display
from alfred.errors import AlfredError, InputError
from alfred.settings.locations import Profile

# With Python's own, a sixth of a start goes on seeking garbage among modules, and full collections stall the window.
_COLLECTION_THRESHOLDS = (20_000, 2, 50)


def _open_window() -> None:
    """Without loading the commands, for which the owner would wait."""
    require_display()
    gc.disable()  # until the list is up: nearly all that a start makes is there to stay
    from alfred.ui.application import run_window

    sys.exit(run_window(Profile.current()))


def _run_command() -> None:
    """Python hands over bytes that are not text as lone surrogates. Only the name of a file may hold them."""
    from alfred.cli.parser import app

    try:
        for argument in sys.argv[1:]:
            if not os.path.lexists(argument) and not os.path.lexists(argument.partition("=")[2]):
                argument.encode()
        app(prog_name="alfred")
    except UnicodeEncodeError as error:
        if error.encoding != "utf-8":
            raise
        raise InputError(
            "An argument holds bytes that are not UTF-8 text. Set your terminal to UTF-8, or rename the file."
        ) from error


def _complain(text: str) -> None:
    from alfred.cli.output import tell

    tell(f"alfred: {text}")


def main() -> None:
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")  # or NumPy's idle threads spin for long after each product
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a subject must not crash a terminal that lacks its script
    try:
        try:
            _open_window() if sys.argv[1:] in ([], ["--"]) else _run_command()
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except AlfredError as error:
        _complain(str(error))
        sys.exit(1)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EPIPE):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python tries to write it again as it ends
        if error.errno != errno.EPIPE:
            with suppress(OSError):
                _complain(f"Cannot write the output: {error.strerror}. Free some space. What was done stays done.")
        sys.exit(1)
