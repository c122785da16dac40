"""Keeps on disk what the built-in model made of each task's instructions, which take half a minute to read."""

import hashlib
import json
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path

import httpx2

from alfred.llm.connection import Connection

_FILES_KEPT = 16  # more than there are tasks


class SavedPrompts:
    """For one run of the server, which keeps in memory what it has been given once. No file ever holds mail."""

    def __init__(self, folder: Path, *weights: Path) -> None:
        self._folder = folder
        self._model = [*((each.name, each.stat().st_mtime_ns) for each in weights), metadata.version("xllamacpp")]
        self._given: set[str] = set()

    def recall(
        self, connection: Connection, is_alone: Callable[[], bool], opening: Sequence[Mapping[str, object]]
    ) -> None:
        """`opening` is the fixed turns of the next call. `is_alone` is whether no other caller has been at work.

        A fault costs only time, and the call itself reports any that matters.
        """
        name = hashlib.sha256(json.dumps([self._model, opening]).encode()).hexdigest()[:32]
        if name in self._given:
            return
        self._given.add(name)
        with suppress(httpx2.HTTPError, OSError):
            if not self._restored(connection, name) and is_alone():
                self._save(connection, is_alone, opening, name)

    def _restored(self, connection: Connection, name: str) -> bool:
        if not (self._folder / name).exists():
            return False
        _post(connection, "completion", prompt=".", n_predict=1)  # moves the slot's last prompt to the memory
        return _post(connection, "slots/0?action=restore", filename=name)

    def _save(
        self, connection: Connection, is_alone: Callable[[], bool], opening: Sequence[Mapping[str, object]], name: str
    ) -> None:
        scratch, messages = self._folder / secrets.token_hex(8), [*opening, {"role": "user", "content": "."}]
        try:
            is_read = _post(connection, "v1/chat/completions", messages=messages, max_tokens=1) and is_alone()
            # Another caller's mail could have taken the slot meanwhile.
            if is_read and _post(connection, "slots/0?action=save", filename=scratch.name) and is_alone():
                scratch.replace(self._folder / name)
        finally:
            scratch.unlink(missing_ok=True)
        for old in sorted(self._folder.iterdir(), key=lambda each: each.stat().st_mtime)[:-_FILES_KEPT]:
            old.unlink()


def _post(connection: Connection, path: str, **fields: object) -> bool:
    url = connection.url.removesuffix("v1") + path
    return connection.client.post(url, json=fields, timeout=connection.timeout).is_success
