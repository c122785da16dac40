"""What commands print. Mail text reaches the terminal only as plain, single-line text or as JSON."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any

import typer

from alfred.domain.progress import Progress
from alfred.errors import InputError
from alfred.settings.locations import Profile

if TYPE_CHECKING:
    from alfred.engine.engine import Engine

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
# An id's letter, what it names, and the command that lists such ids.
_KINDS = {
    "m": ("message", "messages"),
    "d": ("draft", "drafts"),
    "o": ("outbox", "outbox"),
    "v": ("move", "moves"),
    "r": ("run", "moves"),
}
_LOG_SECONDS = 5


def printable(text: str) -> str:
    return "".join(each if each.isprintable() else " " for each in text)


def show(record: dict[str, Any], as_json: bool, *lines: str) -> None:
    # ASCII-only JSON reads the same under every locale and code page.
    print(json.dumps(record) if as_json else "\n".join(map(printable, lines)))


def tell(text: str) -> None:
    print(printable(text), file=sys.stderr)


def parse_id(text: str, prefix: str) -> int:
    """Ids carry a letter for their kind, so that a message's id can never approve some other draft."""
    digits = text.removeprefix(prefix)
    if digits == text or not (digits.isascii() and digits.isdigit()) or len(digits) > 18:
        kind, listing = _KINDS[prefix]
        raise InputError(f"{text!r} is no {kind} id. They look like {prefix}12; `alfred {listing}` lists them.")
    return int(digits)


class ProgressLine:
    """On a terminal, one line that is rewritten. In a log, a line every few seconds."""

    def __init__(self) -> None:
        self._label = ""
        self._printed = 0.0

    def __call__(self, progress: Progress) -> None:
        text = progress.label + (f": {100 * progress.done // progress.total}%" if progress.total else "")
        now = time.monotonic()
        if sys.stderr.isatty():
            print(f"\r{printable(text):<70}\r", end="", file=sys.stderr, flush=True)
        elif self._label and now - self._printed >= _LOG_SECONDS:
            tell(text)
        elif self._label:
            return
        self._label, self._printed = progress.label, now

    def clear(self) -> None:
        if self._label and sys.stderr.isatty():
            print(f"\r{'':<70}\r", end="", file=sys.stderr, flush=True)


@contextmanager
def open_engine() -> Iterator["Engine"]:
    from alfred.engine.engine import Engine
    from alfred.engine.events import Activity, Event

    line = ProgressLine()

    def follow(event: Event) -> None:
        if isinstance(event, Activity):
            line(event.progress) if event.progress else line.clear()

    with Engine(Profile.current()) as engine:
        if engine.loss:
            tell(f"alfred: {engine.loss}")
        engine.events.subscribe(follow)
        yield engine
