"""Choosing the language model. Everything here may wait on the network or the keyring."""

from collections.abc import Callable
from pathlib import Path

from alfred.domain.model_choice import ModelChoice
from alfred.domain.progress import Report
from alfred.engine.account_setup import KeepIn
from alfred.engine.live_settings import LiveSettings
from alfred.engine.model_access import endpoint_key, key_name
from alfred.models.catalogue import CatalogueEntry, catalogue, suited_to_machine
from alfred.models.endpoints import resolve_endpoint
from alfred.models.install import install_builtin, installed_builtin
from alfred.models.traits import leaves_machine
from alfred.servers.secrets import Secrets


class ModelSetup:
    def __init__(self, settings: LiveSettings, secrets: Secrets, folder: Path, mended: Callable[[], None]) -> None:
        self._settings = settings
        self._secrets = secrets
        self._folder = folder
        self._mended = mended

    def catalogue(self) -> tuple[CatalogueEntry, ...]:
        """Those that suit this machine come first, the best of them at the top."""
        return tuple(dict.fromkeys((*suited_to_machine(), *catalogue())))

    def stays_on_this_machine(self, choice: ModelChoice) -> bool:
        return not leaves_machine(choice)

    def use_none(self) -> ModelChoice:
        return self._use(ModelChoice())

    def use_builtin(self, name: str, report: Report | None) -> ModelChoice:
        """With `report`, downloads it first. Without, the drafting worker does that in the background."""
        if report or (name and name not in (entry.name for entry in catalogue())):
            name = install_builtin(name, self._folder, report or (lambda progress: None)).name
        elif installed := installed_builtin(name, self._folder):
            name = installed.name
        return self._use(ModelChoice("builtin", name))

    def use_endpoint(self, url: str, name: str = "", key: str = "", keep: KeepIn = "keyring") -> ModelChoice:
        choice = resolve_endpoint(url, name, key or endpoint_key(url, self._secrets))
        if key:
            (self._secrets.save if keep == "keyring" else self._secrets.hold)(key_name(choice.url), key)
        return self._use(choice)

    def _use(self, choice: ModelChoice) -> ModelChoice:
        self._settings.change(lambda _: {"model": choice})
        self._mended()
        return choice
