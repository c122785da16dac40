"""The built-in runtime: one model, served on loopback by a child process."""

import secrets
from pathlib import Path

from alfred.errors import ModelError
from alfred.notices import Notice
from alfred.processes.child import Child, ChildEnded

CONTEXT_TOKENS = 4096
_LOADING_SECONDS = 300


class Runtime:
    """Creating it starts the process. Any thread may call `stop`, even while the model loads."""

    def __init__(self, model_file: Path, prompts_folder: Path, teaching: Path | None = None) -> None:
        self.key = secrets.token_urlsafe(32)
        self._model_file = model_file
        self._url = ""
        # Spinning threads slow to a crawl as soon as another program wants a core. A brief spin still saves most
        # of the wake-ups between the steps of one token.
        environment = {"OMP_WAIT_POLICY": "passive", "GOMP_SPINCOUNT": "1000"}
        order = {
            "path": str(model_file),
            "key": self.key,
            "prompts": str(prompts_folder),
            "teaching": str(teaching or ""),
        }
        self._child = Child("alfred.llm.runtime_process", order, environment, ModelError)

    @property
    def is_running(self) -> bool:
        return self._child.is_running

    def wait_for_url(self) -> str:
        """The server's address, once the model is loaded. For one thread at a time."""
        if not self._url:
            try:
                ready = self._child.receive(_LOADING_SECONDS)
            except ChildEnded as ended:
                raise self._failed(str(ended)) from None
            if ready is None:
                raise self._failed(Notice("models.loading_too_long"))
            self._url = f"{ready['address']}/v1"
        return self._url

    def stop(self) -> None:
        self._child.stop()

    def _failed(self, cause: str) -> ModelError:
        self.stop()
        return ModelError(Notice("models.not_loaded", path=self._model_file, cause=cause))
