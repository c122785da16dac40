"""SmolLM3 in PyTorch, with low-rank changes over its upper layers.

It is read from the four-bit file that Alfred runs, so the changes are learned on the very weights that they will meet.
"""

import gguf
import numpy as np
import torch
from torch import nn
from torch.nn import functional

_RANK, _SCALE, _CHANGED_LAYERS = 8, 2, 22
_CHANGED = ("attn_q", "attn_v", "attn_output", "ffn_up", "ffn_down")
_UNROTATED_EVERY = 4


class Writer(nn.Module):
    def __init__(self, model_file):
        super().__init__()
        reader = gguf.GGUFReader(model_file)
        self._architecture = reader.get_field("general.architecture").contents()
        self._layers, self._width, self._base, self._epsilon = (
            reader.get_field(f"{self._architecture}.{name}").contents()
            for name in ("block_count", "rope.dimension_count", "rope.freq_base", "attention.layer_norm_rms_epsilon")
        )
        self._weights = {
            each.name.removesuffix(".weight"): torch.tensor(gguf.dequantize(each.data, each.tensor_type)).bfloat16()
            for each in reader.tensors
        }
        upper = range(self._layers)[-_CHANGED_LAYERS:]
        self._changed = {name: at for at, name in enumerate(f"blk.{n}.{each}" for n in upper for each in _CHANGED)}
        shapes = [self._weights[name].shape for name in self._changed]
        self.down = nn.ParameterList(torch.randn(_RANK, ins) / ins**0.5 for _, ins in shapes)
        self.up = nn.ParameterList(torch.zeros(outs, _RANK) for outs, _ in shapes)

    def forward(self, tokens, positions, sees, wanted):
        """The log-odds of the token after each of `wanted`. `sees` says which tokens each one attends to."""
        angles = positions[:, None] * self._base ** -(torch.arange(0, self._width, 2) / self._width)
        turns = torch.polar(torch.ones_like(angles), angles)
        hidden = torch.where(sees, 0, -torch.inf).bfloat16()
        states = self._weights["token_embd"][tokens].float()
        for layer in range(self._layers):
            is_rotated = (layer + 1) % _UNROTATED_EVERY
            states = states + self._attention(states, f"blk.{layer}", turns if is_rotated else None, hidden)
            states = states[wanted] if layer == self._layers - 1 else states
            states = states + self._feed_forward(states, f"blk.{layer}")
        return self._dense(self._normed(states, "output_norm"), "token_embd").float()

    def save(self, file):
        writer = gguf.GGUFWriter(file, self._architecture)
        writer.add_type(gguf.GGUFType.ADAPTER)
        writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
        writer.add_float32(gguf.Keys.Adapter.LORA_ALPHA, _SCALE * _RANK)
        for name, at in self._changed.items():
            writer.add_tensor(f"{name}.weight.lora_a", self.down[at].detach().numpy().astype(np.float16))
            writer.add_tensor(f"{name}.weight.lora_b", self.up[at].detach().numpy().astype(np.float16))
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()

    def _attention(self, states, layer, turns, hidden):
        normed = self._normed(states, f"{layer}.attn_norm")
        queries, keys, values = (
            self._dense(normed, f"{layer}.attn_{each}").unflatten(-1, (-1, self._width)).transpose(0, 1)
            for each in "qkv"
        )
        if turns is not None:
            queries, keys = _rotated(queries, turns), _rotated(keys, turns)
        # On a CPU, this takes half the time of PyTorch's own attention.
        scores = (queries / self._width**0.5).reshape(len(keys), -1, self._width) @ keys.mT
        shares = (scores.view(-1, *hidden.shape) + hidden).softmax(-1).view_as(scores)
        heard = (shares @ values).view(queries.shape)
        return self._dense(heard.transpose(0, 1).flatten(1), f"{layer}.attn_output")

    def _feed_forward(self, states, layer):
        normed = self._normed(states, f"{layer}.ffn_norm")
        gated = functional.silu(self._dense(normed, f"{layer}.ffn_gate")) * self._dense(normed, f"{layer}.ffn_up")
        return self._dense(gated, f"{layer}.ffn_down")

    def _dense(self, states, name):
        result = functional.linear(states, self._weights[name])
        if (at := self._changed.get(name)) is None:
            return result
        return result.addmm_(states @ self.down[at].bfloat16().T, self.up[at].bfloat16().T, alpha=_SCALE)

    def _normed(self, states, name):
        return functional.rms_norm(states, states.shape[-1:], self._weights[name].float(), self._epsilon).bfloat16()


def _rotated(states, turns):
    pairs = torch.view_as_complex(states.float().unflatten(-1, (-1, 2)))
    return torch.view_as_real(pairs * turns).flatten(-2).bfloat16()
