"""The built-in models, and which of them suit this machine."""

import os
import tomllib
from dataclasses import dataclass
from typing import Any

import psutil

from alfred.notices import Notice
from alfred.resources import resource


@dataclass(frozen=True)
class Machine:
    memory_gb: float
    cores: int

    @classmethod
    def current(cls) -> "Machine":
        # Physical cores: a model gains nothing from hyper-threads.
        cores = psutil.cpu_count(logical=False) or os.cpu_count() or 1
        if hasattr(os, "sched_getaffinity"):
            cores = min(cores, len(os.sched_getaffinity(0)))
        return cls(psutil.virtual_memory().total / 1e9, cores)

    def is_at_least(self, other: "Machine") -> bool:
        return self.memory_gb >= other.memory_gb and self.cores >= other.cores


@dataclass(frozen=True)
class CatalogueEntry:
    """One download of resources/models.toml, which explains the fields."""

    name: str
    title: str
    parameters: int
    repository: str
    revision: str
    files: tuple[str, ...]
    download_bytes: int
    installed_bytes: int
    convert_to: str = ""
    chat_template: str = ""
    teaching: str = ""
    languages: tuple[str, ...] = ()
    default_from: Machine | None = None


def catalogue() -> tuple[CatalogueEntry, ...]:
    return tuple(map(_entry, _listed()["model"]))


def reader_entries() -> tuple[CatalogueEntry, ...]:
    return tuple(_entry(row | {"title": Notice(row["title"])}) for row in _listed()["reader"])


def suited_to_machine() -> tuple[CatalogueEntry, ...]:
    """The defaults that this machine can carry, best first. Never empty."""
    machine = Machine.current()
    return tuple(entry for entry in catalogue() if entry.default_from and machine.is_at_least(entry.default_from))


def entries_for(name: str) -> tuple[CatalogueEntry, ...]:
    """What a chosen name may stand for, best first. Empty when it is not a catalogue name."""
    if not name:
        return suited_to_machine()
    return tuple(entry for entry in catalogue() if entry.name == name.lower())


def _listed() -> dict[str, Any]:
    return tomllib.loads(resource("models.toml").read_text(encoding="utf-8"))


def _entry(row: dict[str, Any]) -> CatalogueEntry:
    fields: dict[str, Any] = {name: tuple(value) if isinstance(value, list) else value for name, value in row.items()}
    if smallest := row.get("default_from"):
        fields["default_from"] = Machine(**smallest)
    return CatalogueEntry(**fields)
