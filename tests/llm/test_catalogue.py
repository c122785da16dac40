import re

import pytest

from alfred.llm.catalogue import Machine, catalogue, reader_entries, suited_to_machine


@pytest.mark.parametrize(
    ("machine", "names"),
    [
        (Machine(memory_gb=64, cores=2), ["smollm3-3b", "smollm2-1.7b"]),
        (Machine(memory_gb=8, cores=8), ["smollm3-3b", "smollm2-1.7b"]),
        (Machine(memory_gb=4, cores=8), ["smollm2-1.7b"]),
        (Machine(memory_gb=1, cores=1), ["smollm2-1.7b"]),
    ],
)
def test_the_default_follows_the_machines_memory(monkeypatch, machine, names):
    monkeypatch.setattr(Machine, "current", lambda: machine)
    assert [entry.name for entry in suited_to_machine()] == names


def test_the_catalogue_is_ordered_best_first():
    names = ["smollm3-3b", "smollm2-1.7b", "qwen3-4b", "smollm2-360m", "smollm2-135m"]
    assert [entry.name for entry in catalogue()] == names


def test_every_download_is_pinned_to_a_commit():
    assert [
        each.name for each in catalogue() + reader_entries() if not re.fullmatch("[0-9a-f]{40}", each.revision)
    ] == []
