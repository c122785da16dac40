"""Turns the safetensors of SmolLM or Granite (in bfloat16) into a quantised GGUF file, with NumPy alone."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Precision
from numpy.typing import NDArray

from alfred.domain.progress import Progress, Report
from alfred.errors import ModelError
from alfred.llm.catalogue import CatalogueEntry
from alfred.notices import Notice

# By architecture, as llama.cpp names them.
_PRE_TOKENIZERS = {"llama": "smollm", "smollm3": "smaug-bpe", "granite": "refact"}
_ROWS_AT_ONCE = 256  # keeps the float32 copy small


@dataclass(frozen=True)
class _Tensor:
    name: str  # llama.cpp's name for it
    shape: tuple[int, ...]
    file: Path
    offset: int
    precision: Precision


def convert(entry: CatalogueEntry, files: Mapping[str, Path], target: Path, report: Report) -> None:
    config, tokenizer = (json.loads(files[name].read_bytes()) for name in ("config.json", "tokenizer.json"))
    shards = [path for name, path in files.items() if name.endswith(".safetensors")]
    tensors = [tensor for shard in shards for tensor in _list_tensors(entry, shard, config["num_hidden_layers"])]
    writer = gguf.GGUFWriter(target, config["model_type"])
    writer.add_name(entry.title)
    writer.add_file_type(gguf.LlamaFileType[f"MOSTLY_{entry.convert_to}"])
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    _add_architecture(writer, config)
    _add_vocabulary(writer, config, tokenizer)
    writer.add_chat_template(
        entry.chat_template or json.loads(files["tokenizer_config.json"].read_bytes())["chat_template"]
    )
    for tensor in tensors:
        size = math.prod(gguf.quant_shape_to_byte_shape(tensor.shape, tensor.precision))
        writer.add_tensor_info(tensor.name, tensor.shape, np.dtype(np.float32), size, tensor.precision)
    try:
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        done, total = 0, sum(2 * math.prod(tensor.shape) for tensor in tensors)
        for tensor in tensors:
            stored = np.fromfile(tensor.file, "<u2", math.prod(tensor.shape), offset=tensor.offset)
            writer.write_tensor_data(_quantised(_reordered(stored.reshape(tensor.shape), tensor, config), tensor))
            done += stored.nbytes
            report(Progress(Notice("downloads.preparing", title=entry.title), done, total))
    finally:
        writer.close()


def _list_tensors(entry: CatalogueEntry, weights: Path, layers: int) -> list[_Tensor]:
    with weights.open("rb") as file:
        header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
        start = file.tell()
    header.pop("__metadata__", None)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, layers)
    tensors = []
    for source_name, stored in header.items():
        name = names.get_name(source_name, try_suffixes=(".weight",))
        if name is None or stored["dtype"] != "BF16":
            raise ModelError(Notice("downloads.unconvertible", title=entry.title))
        if len(stored["shape"]) == 1:
            precision = Precision.F32
        elif name == "token_embd.weight":  # it is the output layer too, where four bits cost the most
            precision = Precision.Q8_0
        else:
            precision = Precision[entry.convert_to]
        tensors.append(_Tensor(name, tuple(stored["shape"]), weights, start + stored["data_offsets"][0], precision))
    return tensors


def _add_architecture(writer: gguf.GGUFWriter, config: Mapping[str, Any]) -> None:
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    if config["model_type"] == "granite":
        writer.add_attention_scale(config["attention_multiplier"])
        writer.add_embedding_scale(config["embedding_multiplier"])
        writer.add_residual_scale(config["residual_multiplier"])
        writer.add_logit_scale(config["logits_scaling"])


def _add_vocabulary(writer: gguf.GGUFWriter, config: Mapping[str, Any], tokenizer: Mapping[str, Any]) -> None:
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.get)
    kinds = {
        token["content"]: gguf.TokenType.CONTROL if token["special"] else gguf.TokenType.USER_DEFINED
        for token in tokenizer["added_tokens"]
    }
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_PRE_TOKENIZERS[config["model_type"]])
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.get(token, gguf.TokenType.NORMAL) for token in tokens])
    writer.add_token_merges(
        [each if isinstance(each, str) else " ".join(each) for each in tokenizer["model"]["merges"]]
    )
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)  # the chat template writes it


def _reordered(stored: NDArray[np.uint16], tensor: _Tensor, config: Mapping[str, Any]) -> NDArray[np.uint16]:
    """Transformers rotates the two halves of each attention head; llama.cpp rotates neighbouring pairs."""
    if tensor.name.endswith("attn_q.weight"):
        heads = config["num_attention_heads"]
    elif tensor.name.endswith("attn_k.weight"):
        heads = config["num_key_value_heads"]
    else:
        return stored
    return stored.reshape(heads, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)


def _quantised(stored: NDArray[np.uint16], tensor: _Tensor) -> NDArray[Any]:
    parts = []
    for first in range(0, len(stored), _ROWS_AT_ONCE):
        # A bfloat16 is the upper half of a float32.
        values = (stored[first : first + _ROWS_AT_ONCE].astype(np.uint32) << 16).view(np.float32)
        parts.append(gguf.quantize(values, tensor.precision))
    return np.concatenate(parts)
