import pytest

from alfred.llm.catalogue import Machine, catalogue, suited_to_machine


@pytest.mark.parametrize(
    ("machine", "names"),
    [
        (Machine(memory_gb=64, cores=2), ["smollm2-1.7b"]),
        (Machine(memory_gb=8, cores=8), ["smollm2-1.7b"]),
        (Machine(memory_gb=1, cores=1), ["smollm2-1.7b"]),
        (Machine(memory_gb=16, cores=4), ["qwen3-4b", "smollm2-1.7b"]),
    ],
)
def test_the_default_follows_memory_and_cores(monkeypatch, machine, names):
    monkeypatch.setattr(Machine, "current", lambda: machine)
    assert [entry.name for entry in suited_to_machine()] == names


def test_the_catalogue_is_ordered_best_first():
    assert [entry.name for entry in catalogue()] == ["qwen3-4b", "smollm2-1.7b", "smollm2-360m", "smollm2-135m"]
