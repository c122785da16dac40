"""The child process that runs llama.cpp's server."""

import os
import threading
from contextlib import suppress
from pathlib import Path

import xllamacpp

from alfred.llm.catalogue import Machine
from alfred.llm.runtime import CONTEXT_TOKENS
from alfred.processes.child import take_order, tell_parent

# Holds the prompts that are not in the one slot. SmolLM3 needs 72 KiB a token, so this is 11,000 tokens.
_PROMPT_CACHE_MIB = 768
_BATCH_TOKENS = 32  # a cancel is noticed only between batches, and larger ones are hardly faster on a CPU
_MOST_THREADS = 8  # beyond this, memory bandwidth is the limit
_LOG_ERRORS_ONLY = 1


def main() -> None:
    order = take_order()
    settings = xllamacpp.CommonParams()
    settings.model.path = order["path"]
    settings.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE  # mapped, repacked weights would be held twice
    if order["teaching"]:
        adapter = xllamacpp.CommonAdapterLoraInfo()
        adapter.path, adapter.scale = order["teaching"], 1
        settings.lora_adapters = [adapter]
    settings.offline = True
    settings.verbosity = _LOG_ERRORS_ONLY

    settings.hostnames = ["127.0.0.1"]
    settings.port = 0
    settings.api_keys = [order["key"]]
    settings.ui = False
    settings.endpoint_slots = False
    settings.cors_origins = ""
    settings.cors_origins_explicit = True
    settings.cors_credentials = False

    settings.n_ctx = CONTEXT_TOKENS
    settings.n_parallel = 1
    settings.n_batch = settings.n_ubatch = _BATCH_TOKENS
    settings.cache_prompt = True
    settings.cache_ram_mib = _PROMPT_CACHE_MIB
    with suppress(OSError):  # the models folder may be read-only
        Path(order["prompts"]).mkdir(mode=0o700, parents=True, exist_ok=True)
        settings.slot_save_path = order["prompts"] + os.sep
    settings.enable_reasoning = 0
    settings.default_template_kwargs = {"enable_thinking": "false"}

    for cpu in (settings.cpuparams, settings.cpuparams_batch):
        cpu.n_threads = min(Machine.current().cores, _MOST_THREADS)
        cpu.poll = 0  # builds without OpenMP spin by this setting

    server = xllamacpp.Server(settings)
    tell_parent({"address": server.listening_address})
    threading.Event().wait()


if __name__ == "__main__":
    main()
