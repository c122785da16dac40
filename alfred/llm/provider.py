"""Hands out the chosen chat model, and keeps the built-in one loaded only while it is wanted."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from alfred.domain.model_choice import Budget, ModelChoice, ModelFindings
from alfred.errors import ModelError
from alfred.llm.catalogue import entries_for
from alfred.llm.faults import check_not_stopped
from alfred.llm.gguf_header import count_parameters
from alfred.llm.install import installed_builtin
from alfred.llm.needs import check_runtime
from alfred.llm.quirks import Quirks
from alfred.llm.runtime import CONTEXT_TOKENS, Runtime
from alfred.llm.traits import USUAL_CONTEXT_TOKENS, leaves_machine, parameters_in
from alfred.notices import Notice
from alfred.processes.waiting import while_wanted
from alfred.resources import resource

if TYPE_CHECKING:
    from alfred.llm.chat_model import EndpointChat
    from alfred.llm.connection import Connection
    from alfred.llm.saved_prompts import SavedPrompts

_WEAK_LETTER_BYTES, _MOST_TOKENS_USED, _TOKENS_A_NOTE = 600, 12_000, 300
_SMALL_PARAMETERS = 3_500_000_000
_STRONG_PARAMETERS = 7_000_000_000


class ModelProvider:
    """Cheap to create, and safe to share between threads."""

    def __init__(
        self, choice: ModelChoice, *, models_folder: Path, api_key: str = "", idle_seconds: float = 300
    ) -> None:
        self.choice = choice
        self._quirks = _known_quirks(choice.findings)
        self._folder = models_folder
        self._api_key = api_key
        self._idle_seconds = idle_seconds
        self._opening = threading.Lock()  # held while the model loads, so `close` never takes it
        self._state = threading.Lock()  # guards the fields below
        self._closed = False
        self._users = 0
        self._idle_timer: threading.Timer | None = None
        self._runtime: Runtime | None = None
        self._prompts: SavedPrompts | None = None
        self._chats_begun = 0
        self._connections: set[Connection] = set()

    @property
    def name(self) -> str:
        """The model's name, with "whichever suits the machine" resolved."""
        if self.choice.kind != "builtin" or self.choice.name:
            return self.choice.name
        return (installed_builtin("", self._folder) or entries_for("")[0]).name

    @property
    def is_remote(self) -> bool:
        """Whether a prompt would leave this machine."""
        return leaves_machine(self.choice)

    @property
    def parameters(self) -> int:
        """The model's size, or 0 when nothing tells it."""
        if self.choice.kind != "builtin":
            return self.choice.findings.parameters or parameters_in(self.name)
        entries = entries_for(self.name)
        return entries[0].parameters if entries else self._own_file_parameters

    @property
    def is_small(self) -> bool:
        """Whether the model is known to have under 3.5 billion parameters."""
        return 0 < self.parameters < _SMALL_PARAMETERS

    @property
    def is_strong(self) -> bool:
        """Whether it can be given more to do: an endpoint, unless its size or a check speaks against it."""
        return (
            self.choice.kind == "endpoint"
            and not 0 < self.parameters < _STRONG_PARAMETERS
            and self.choice.findings.structured_output != "none"
            and self.context_tokens >= USUAL_CONTEXT_TOKENS
        )

    @property
    def budget(self) -> Budget:
        if self.is_strong:
            room = min(self.context_tokens, _MOST_TOKENS_USED)  # a token is about three bytes: this leaves a third
            return Budget(letter_bytes=room * 3 // 4, background_bytes=room, most_notes=room // _TOKENS_A_NOTE)
        entries = entries_for(self.name) if self.choice.kind == "builtin" else ()
        # A weak model reads slowly, and answers whatever it is shown.
        languages = entries[0].languages if entries else ()
        is_taught, is_large = bool(self._teaching), self.parameters >= _STRONG_PARAMETERS
        return Budget(
            letter_bytes=_WEAK_LETTER_BYTES,
            background_bytes=0,
            points_a_call=1,
            is_trusted=is_taught or is_large,
            is_taught=is_taught,
            languages=languages,
            can_reason=is_large,
            most_notes=0,
            hears_appeals=False,
        )

    @property
    def _teaching(self) -> Path | None:
        entries = entries_for(self.name) if self.choice.kind == "builtin" else ()
        return resource("weights", entries[0].teaching) if entries and entries[0].teaching else None

    @property
    def context_tokens(self) -> int:
        """The room for a prompt and its answer together. A cautious guess when the server has not said."""
        usual = CONTEXT_TOKENS if self.choice.kind == "builtin" else USUAL_CONTEXT_TOKENS
        return self.choice.findings.context_tokens or usual

    @cached_property
    def _own_file_parameters(self) -> int:
        model = installed_builtin(self.choice.name, self._folder)
        return count_parameters(model.path) if model else 0

    def learn(self, findings: ModelFindings) -> None:
        """Go by these findings from now on, without disturbing calls in flight."""
        if findings != self.choice.findings:
            self.choice = replace(self.choice, findings=findings)
            self._quirks = _known_quirks(findings)

    @contextmanager
    def chat(self, cancel: threading.Event | None = None) -> Iterator["EndpointChat"]:
        """The chat model, good until the block ends. Loads the built-in one if needed, but never downloads it.

        Setting `cancel` ends the loading or this block's calls with `Cancelled`. Other blocks go on.
        """
        with self._in_use():
            url, key = while_wanted(self._open, lambda: check_not_stopped(cancel, self._closed))

            from alfred.llm.chat_model import EndpointChat
            from alfred.llm.connection import Connection

            connection = Connection(url, key, cancel)
            try:
                with self._state:
                    self._check_open()
                    self._connections.add(connection)
                    number = self._chats_begun = self._chats_begun + 1

                def is_alone() -> bool:
                    return len(self._connections) == 1 and self._chats_begun == number

                recall = partial(self._prompts.recall, connection, is_alone) if self._prompts else None
                yield EndpointChat.over(connection, self.name, self._quirks, self.choice.kind == "builtin", recall)
            finally:
                connection.close()
                with self._state:
                    self._connections.discard(connection)

    def close(self) -> None:
        """Stop for good. A call in flight fails with `ModelError`."""
        with self._state:
            self._closed = True
            self._cancel_idle_timer()
            self._unload()

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        with self._state:
            self._users += 1
            self._cancel_idle_timer()
        try:
            yield
        finally:
            with self._state:
                self._users -= 1
                if self._runtime and not self._users:
                    self._idle_timer = threading.Timer(self._idle_seconds, self._unload_if_idle)
                    self._idle_timer.daemon = True
                    self._idle_timer.start()

    def _open(self) -> tuple[str, str]:
        """The server's address and key. It may outlast a caller who cancelled, so it counts as a user itself."""
        if self.choice.kind == "none":
            raise ModelError(Notice("models.none_chosen"))
        if self.choice.kind == "builtin":
            check_runtime()
        with self._in_use(), self._opening:
            with self._state:
                self._check_open()
                if self._runtime and not self._runtime.is_running:
                    self._unload()
                if self.choice.kind == "builtin" and not self._runtime:
                    self._runtime = Runtime(self._model_file(), self._folder / "prompts", self._teaching)
                    self._prompts = None
                runtime = self._runtime
            import_module("alfred.llm.chat_model")  # slow, so done while the model loads and the caller can cancel
            if runtime and not self._prompts:
                from alfred.llm.saved_prompts import SavedPrompts

                self._prompts = SavedPrompts(
                    self._folder / "prompts", *filter(None, [self._model_file(), self._teaching])
                )
            return (runtime.wait_for_url(), runtime.key) if runtime else (self.choice.url, self._api_key)

    def _model_file(self) -> Path:
        if installed := installed_builtin(self.choice.name, self._folder):
            return installed.path
        if not entries_for(self.choice.name):
            raise ModelError(Notice("models.file_missing", path=self.choice.name))
        argument = f"builtin:{self.choice.name}" if self.choice.name else "builtin"
        raise ModelError(Notice("models.not_installed", argument=argument))

    def _check_open(self) -> None:
        check_not_stopped(None, self._closed)

    def _cancel_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
            self._idle_timer = None

    def _unload_if_idle(self) -> None:
        with self._state:
            if self._idle_timer is threading.current_thread():  # otherwise it was cancelled just as it fired
                self._unload()

    def _unload(self) -> None:
        for connection in self._connections:
            connection.close()
        if self._runtime:
            self._runtime.stop()
        self._runtime = None


def _known_quirks(findings: ModelFindings) -> Quirks:
    quirks = Quirks(thinks_untagged=findings.thinks_untagged)
    if findings.structured_output in ("json_object", "instruction"):
        quirks.json_mode = findings.structured_output
    return quirks
