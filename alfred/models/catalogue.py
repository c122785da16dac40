"""The built-in models, and which of them suit this machine."""

import os
import tomllib
from dataclasses import dataclass

import psutil

from alfred.settings.locations import resource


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
    """One model of resources/models.toml, which explains the fields."""

    name: str
    title: str
    parameters: int
    repository: str
    weights: str
    download_bytes: int
    installed_bytes: int
    convert_to: str = ""
    default_from: Machine | None = None


def catalogue() -> tuple[CatalogueEntry, ...]:
    entries = []
    for row in tomllib.loads(resource("models.toml").read_text(encoding="utf-8"))["model"]:
        smallest = row.pop("default_from", None)
        entries.append(CatalogueEntry(**row, default_from=Machine(**smallest) if smallest else None))
    return tuple(entries)


def suited_to_machine() -> tuple[CatalogueEntry, ...]:
    """The defaults that this machine can carry, best first. Never empty."""
    machine = Machine.current()
    return tuple(entry for entry in catalogue() if entry.default_from and machine.is_at_least(entry.default_from))


def entries_for(name: str) -> tuple[CatalogueEntry, ...]:
    """What a chosen name may stand for, best first. Empty when it is not a catalogue name."""
    if not name:
        return suited_to_machine()
    return tuple(entry for entry in catalogue() if entry.name == name.lower())
