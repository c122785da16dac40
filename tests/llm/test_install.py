import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import gguf
import numpy as np
import pytest

from alfred.errors import Cancelled, InputError, ModelError
from alfred.llm.catalogue import Machine, entries_for, reader_entries
from alfred.llm.install import install_builtin, install_reader, installed_builtin, installed_reader
from alfred.notices import code_of, in_language
from tests.support.processes import children_running, has_ended, wait_until
from tests.support.scripted_hub import ScriptedHub, safetensors, sharded_repository, tiny_repository, tiny_weights

NAME = "smollm2-135m"
INSTALLER = "alfred.llm.install_process"
PART = 100_000


@pytest.fixture
def hub(monkeypatch, tmp_path_factory):
    with ScriptedHub() as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("HF_HOME", str(tmp_path_factory.mktemp("hub")))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        for name in ("HF_TOKEN", "HF_HUB_OFFLINE", "HF_HUB_DISABLE_TELEMETRY"):
            monkeypatch.delenv(name, raising=False)
        yield hub


@pytest.fixture
def large_machine(monkeypatch):
    monkeypatch.setattr(Machine, "current", lambda: Machine(memory_gb=32, cores=8))


def ignore(progress):
    pass


def holds_part(folder):
    return any(file.stat().st_size == PART for file in folder.glob("*.partial/*"))


def test_a_model_is_downloaded_and_converted_once_and_its_sources_are_deleted(hub, tmp_path):
    assert installed_builtin(NAME, tmp_path) is None
    reports = []
    model = install_builtin(NAME, tmp_path, reports.append)

    size = sum(map(len, hub.files.values()))
    assert ("Downloading SmolLM2 135M", size, size) in [(each.label, each.done, each.total) for each in reports]
    assert (reports[-1].label, reports[-1].done) == ("Preparing SmolLM2 135M", reports[-1].total)
    assert [path for path in tmp_path.iterdir() if path.suffix != ".lock"] == [model.path]
    assert {name for _, name, _ in hub.requests} == set(hub.files), "nothing but the files is asked for"
    written = {tensor.name: tensor for tensor in gguf.GGUFReader(model.path).tensors}["blk.0.ffn_up.weight"]
    source = tiny_weights()["model.layers.0.mlp.up_proj.weight"]
    np.testing.assert_allclose(gguf.dequantize(written.data, written.tensor_type), source, atol=0.01)

    hub.requests.clear()
    assert install_builtin(NAME, tmp_path, ignore) == installed_builtin(NAME, tmp_path) == model
    assert hub.requests == []


def test_only_the_pinned_revisions_are_asked_for(hub, tmp_path):
    install_builtin(NAME, tmp_path, ignore)
    install_reader(tmp_path, ignore)
    entries = (*entries_for(NAME), *reader_entries())
    assert hub.paths == {
        f"/{each.repository}/resolve/{each.revision}/{name}" for each in entries for name in each.files
    }


def test_a_model_in_shards_becomes_one_file_with_the_catalogues_chat_template(hub, tmp_path, large_machine):
    hub.files = sharded_repository()
    model = install_builtin("", tmp_path, ignore)
    written = gguf.GGUFReader(model.path)
    wanted = {
        "general.architecture": "smollm3",
        "tokenizer.ggml.pre": "smaug-bpe",
        "tokenizer.ggml.merges": ["a b"],
        "tokenizer.chat_template": entries_for("smollm3-3b")[0].chat_template,
    }
    assert {name: written.fields[name].contents() for name in wanted} == wanted
    tensors = {each.name: gguf.dequantize(each.data, each.tensor_type) for each in written.tensors}
    assert (model.name, len(tensors)) == ("smollm3-3b", len(tiny_weights()))
    np.testing.assert_allclose(tensors["token_embd.weight"], tiny_weights()["model.embed_tokens.weight"], atol=0.01)
    source = tiny_weights()["model.layers.0.mlp.up_proj.weight"]
    np.testing.assert_allclose(tensors["blk.0.ffn_up.weight"], source, atol=0.13)  # one step of four bits


def test_granite_keeps_the_scales_without_which_it_writes_nonsense(hub, tmp_path, large_machine):
    files, weights = tiny_repository(), list(tiny_weights().items())
    scales = {
        "attention_multiplier": 0.25,
        "embedding_multiplier": 12,
        "residual_multiplier": 0.5,
        "logits_scaling": 16,
    }
    config = json.loads(files["config.json"]) | scales | {"model_type": "granite"}
    shards = {f"model-0000{at + 1}-of-00004.safetensors": safetensors(dict(weights[at::4])) for at in range(4)}
    hub.files = files | shards | {"config.json": json.dumps(config).encode()}
    fields = gguf.GGUFReader(install_builtin("granite3.3-8b", tmp_path, ignore).path).fields
    names = ("attention.scale", "embedding_scale", "residual_scale", "logit_scale")
    assert [fields[f"granite.{each}"].contents() for each in names] == list(scales.values())


def test_the_reader_is_installed_whole_or_not_at_all_and_only_once(hub, tmp_path):
    hub.corrupts = True
    with pytest.raises(ModelError, match="damaged"):
        install_reader(tmp_path, ignore)
    assert installed_reader(tmp_path) == ()
    hub.corrupts = False
    folders = install_reader(tmp_path, ignore)
    assert [(each / "model.safetensors").read_bytes() for each in folders] == [hub.files["model.safetensors"]] * 2
    hub.requests.clear()
    assert (install_reader(tmp_path, ignore), installed_reader(tmp_path), hub.requests) == (folders, folders, [])


def test_a_stalled_download_can_be_cancelled_and_resumes(hub, tmp_path):
    def cancel_midway(progress):
        if holds_part(tmp_path):
            raise Cancelled("Stopped.")

    hub.stall_at = PART
    with pytest.raises(Cancelled):
        install_builtin(NAME, tmp_path, cancel_midway)
    assert children_running(INSTALLER) == []
    assert installed_builtin(NAME, tmp_path) is None

    assert install_builtin(NAME, tmp_path, ignore).path.is_file()
    assert hub.ranges_asked() == [None, f"bytes={PART}-"]


def test_a_download_ends_with_a_killed_alfred_and_resumes(hub, tmp_path):
    hub.stall_at = PART
    script = (
        "import pathlib, sys; from alfred.llm.install import install_builtin;"
        "install_builtin(sys.argv[1], pathlib.Path(sys.argv[2]), lambda progress: None)"
    )
    with subprocess.Popen([sys.executable, "-c", script, NAME, tmp_path]) as alfred:
        try:
            wait_until(lambda: holds_part(tmp_path))
            (installer,) = children_running(INSTALLER, alfred.pid)
        finally:
            alfred.kill()
    wait_until(lambda: has_ended(installer))

    assert install_builtin(NAME, tmp_path, ignore).path.is_file()
    assert hub.ranges_asked() == [None, f"bytes={PART}-"]


@pytest.mark.parametrize("honours_ranges", [True, False])
def test_a_dropped_connection_is_picked_up_again(hub, tmp_path, honours_ranges):
    hub.drop_at, hub.honours_ranges = PART, honours_ranges
    assert install_builtin(NAME, tmp_path, ignore).path.is_file()
    assert hub.ranges_asked() == [None, f"bytes={PART}-"]


def test_two_installs_at_once_download_once(hub, tmp_path):
    def release_when_waiting(progress):
        if progress.label.startswith("Waiting"):
            hub.go_on.set()

    hub.stall_at = PART
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda _: install_builtin(NAME, tmp_path, release_when_waiting), range(2))
    assert first == second
    assert hub.ranges_asked() == [None]


def test_a_refused_default_falls_back_to_the_next_which_then_stands_for_it(hub, tmp_path, large_machine):
    model = install_builtin("", tmp_path, ignore)
    assert model.name == "smollm2-1.7b"
    assert any("SmolLM3-3B" in path for path in hub.paths)
    hub.requests.clear()
    assert installed_builtin("", tmp_path) == model
    assert hub.requests == []


def test_choosing_the_default_again_fetches_a_better_model_that_has_become_available(hub, tmp_path, large_machine):
    lesser = install_builtin("", tmp_path, ignore)
    assert install_builtin("", tmp_path, ignore) == lesser
    assert hub.ranges_asked() == [None]
    hub.files = sharded_repository()
    assert install_builtin("", tmp_path, ignore).name == installed_builtin("", tmp_path).name == "smollm3-3b"


def test_a_model_published_as_gguf_is_kept_as_it_is(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hub-token")
    hub.files["Qwen3-4B-Q4_K_M.gguf"] = b"GGUF and so on"
    model = install_builtin("qwen3-4b", tmp_path, ignore)
    assert (model.name, model.path.read_bytes()) == ("qwen3-4b", b"GGUF and so on")
    assert {headers["Authorization"] for _, _, headers in hub.requests} == {"Bearer hub-token"}


def test_a_model_chosen_by_name_has_no_fall_back(hub, tmp_path):
    with pytest.raises(ModelError, match=r"Qwen3 4B.*refused.*Choose another"):
        install_builtin("qwen3-4b", tmp_path, ignore)


def test_a_damaged_download_is_thrown_away(hub, tmp_path):
    hub.corrupts = True
    with pytest.raises(ModelError, match="damaged"):
        install_builtin(NAME, tmp_path, ignore)
    assert list(tmp_path.rglob("*.safetensors")) == []
    assert installed_builtin(NAME, tmp_path) is None


def test_the_progress_and_the_fault_of_a_download_keep_their_codes(hub, tmp_path):
    hub.corrupts, reports = True, []
    with pytest.raises(ModelError) as raised:
        install_reader(tmp_path, reports.append)
    assert {code_of(each.label) for each in reports} == {"downloads.downloading", "downloads.checking"}
    assert in_language(str(raised.value), "zh_CN") == "下载的 阅读模型 已损坏。请重试。"


def test_too_little_disk_space_is_found_before_downloading(hub, tmp_path):
    hub.claimed_size = 10**16
    with pytest.raises(ModelError, match="GB is free"):
        install_builtin(NAME, tmp_path, ignore)
    assert {method for method, _, _ in hub.requests} == {"HEAD"}


def test_too_little_memory_is_found_before_downloading(hub, tmp_path, monkeypatch):
    monkeypatch.setattr(Machine, "current", lambda: Machine(memory_gb=2.5, cores=2))
    with pytest.raises(ModelError, match=r"SmolLM2 1.7B needs 3.0 GB of memory, and this computer has 2.5 GB. Choose"):
        install_builtin("", tmp_path, ignore)
    assert hub.requests == []
    (tmp_path / "smollm2-1.7b.gguf").touch()
    assert install_builtin("", tmp_path, ignore).name == "smollm2-1.7b", "one that is there may be tried"


def test_a_processor_without_avx2_is_found_before_downloading(hub, tmp_path, monkeypatch):
    monkeypatch.setattr(np, "show_config", lambda mode: {"SIMD Extensions": {"not found": ["X86_V3", "X86_V4"]}})
    with pytest.raises(ModelError, match=r"lacks AVX2.*model server"):
        install_builtin(NAME, tmp_path, ignore)
    assert hub.requests == []


def test_offline_mode_is_honoured(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(ModelError, match="HF_HUB_OFFLINE"):
        install_builtin(NAME, tmp_path, ignore)
    assert hub.requests == []


def test_an_unreachable_hub_is_explained(hub, tmp_path):
    hub.__exit__()
    with pytest.raises(ModelError, match="Check your connection"):
        install_builtin(NAME, tmp_path, ignore)


def test_a_folder_that_cannot_be_written_is_explained(hub, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ModelError, match="ALFRED_MODELS"):
        install_builtin(NAME, tmp_path / "file" / "models", ignore)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [(b"", "not a GGUF"), (b"<html>", "not a GGUF"), (b"GGUF\3\0", "damaged"), (b"GGUF" + b"\xff" * 99, "damaged")],
)
def test_a_file_that_is_no_model_is_turned_down(tmp_path, content, complaint):
    file = tmp_path / "mine.gguf"
    file.write_bytes(content)
    with pytest.raises(InputError, match=complaint):
        install_builtin(str(file), tmp_path, ignore)
    assert installed_builtin(str(file), tmp_path) is None


def test_an_unknown_name_lists_the_catalogue(tmp_path):
    with pytest.raises(InputError, match="smollm2-360m"):
        install_builtin("smolm", tmp_path, ignore)
