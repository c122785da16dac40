"""Hands out the chosen chat model, and keeps the built-in one loaded only while it is wanted."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from alfred.domain.model_choice import ModelChoice
from alfred.errors import ModelError
from alfred.models.catalogue import entries_for
from alfred.models.gguf_header import count_parameters
from alfred.models.install import installed_builtin
from alfred.models.runtime import Runtime

if TYPE_CHECKING:
    from langchain_openai import ChatOpenAI

    from alfred.models.connection import Connection

_SMALL_PARAMETERS = 3_000_000_000


class ModelProvider:
    """Cheap to create, and safe to share between threads."""

    def __init__(
        self, choice: ModelChoice, *, models_folder: Path, api_key: str = "", idle_seconds: float = 300
    ) -> None:
        self.choice = choice
        self._folder = models_folder
        self._api_key = api_key
        self._idle_seconds = idle_seconds
        self._opening = threading.Lock()  # held while the model loads, so `close` never takes it
        self._state = threading.Lock()  # guards the fields below
        self._closed = False
        self._users = 0
        self._idle_timer: threading.Timer | None = None
        self._runtime: Runtime | None = None
        self._connection: Connection | None = None
        self._model: ChatOpenAI | None = None

    @property
    def name(self) -> str:
        """The model's name, with "whichever suits the machine" resolved."""
        if self.choice.kind != "builtin" or self.choice.name:
            return self.choice.name
        return (installed_builtin("", self._folder) or entries_for("")[0]).name

    @property
    def is_small(self) -> bool:
        """Whether this is a built-in model of under three billion parameters."""
        if self.choice.kind != "builtin":
            return False
        entries = entries_for(self.name)
        return entries[0].parameters < _SMALL_PARAMETERS if entries else self._own_file_is_small

    @cached_property
    def _own_file_is_small(self) -> bool:
        model = installed_builtin(self.choice.name, self._folder)
        return model is not None and count_parameters(model.path) < _SMALL_PARAMETERS

    @contextmanager
    def chat(self) -> Iterator["ChatOpenAI"]:
        """The chat model, good until the block ends. Loads the built-in one if needed, but never downloads it."""
        with self._state:
            self._users += 1
            self._cancel_idle_timer()
        try:
            with self._opening:
                model = self._open()
            yield model
        finally:
            with self._state:
                self._users -= 1
                if self._runtime and not self._users:
                    self._idle_timer = threading.Timer(self._idle_seconds, self._unload_if_idle)
                    self._idle_timer.daemon = True
                    self._idle_timer.start()

    def close(self) -> None:
        """Stop for good. A call in flight fails with `ModelError`."""
        with self._state:
            self._closed = True
            self._cancel_idle_timer()
            self._unload()

    def _open(self) -> "ChatOpenAI":
        if self.choice.kind == "none":
            raise ModelError("No language model is chosen. Choose one in Alfred, or run: alfred model use builtin")
        with self._state:
            self._check_open()
            if self._runtime and not self._runtime.is_running:
                self._unload()
            if self._model:
                return self._model
            if self.choice.kind == "builtin" and not self._runtime:
                self._runtime = Runtime(self._model_file())
            runtime = self._runtime

        from alfred.models.chat_model import EndpointChat
        from alfred.models.connection import Connection

        try:
            url, key = (runtime.wait_for_url(), runtime.key) if runtime else (self.choice.url, self._api_key)
        finally:
            self._check_open()  # a load that `close` cut short is not the model's fault
        connection = Connection(url, key)
        model = EndpointChat.over(connection, self.name)
        with self._state:
            self._check_open()
            self._connection, self._model = connection, model
        return model

    def _model_file(self) -> Path:
        if installed := installed_builtin(self.choice.name, self._folder):
            return installed.path
        if not entries_for(self.choice.name):
            raise ModelError(f"The model file {self.choice.name} is missing or damaged. Choose a model again.")
        argument = f"builtin:{self.choice.name}" if self.choice.name else "builtin"
        raise ModelError(
            f"The built-in model is not installed. Download it in Alfred, or run: alfred model use {argument}"
        )

    def _check_open(self) -> None:
        if self._closed:
            raise ModelError("The model was stopped. Try again.")

    def _cancel_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
            self._idle_timer = None

    def _unload_if_idle(self) -> None:
        with self._state:
            if self._idle_timer is threading.current_thread():  # otherwise it was cancelled just as it fired
                self._unload()

    def _unload(self) -> None:
        if self._connection:
            self._connection.close()
        if self._runtime:
            self._runtime.stop()
        self._runtime = self._connection = self._model = None
