"""The reader in PyTorch, for training. Its lower layers stay as they are, and the upper ones get low-rank changes."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from alfred.networks import deberta
from alfred.networks.deberta import KEY, LAYERS, MIXED, NARROWED, QUERY, VALUE, WIDENED, WIDTH
from alfred.networks.layers import EPSILON, HEADS
from alfred.networks.reader_tasks import LABELS

FROZEN, _RANK = 6, 24
_CONTRADICTS, _ENTAILS, _NEUTRAL = range(3)


class Network(nn.Module):
    def __init__(self, mapped):
        super().__init__()
        self.weights = {name: torch.from_numpy(np.array(values)) for name, values in mapped.items()}
        self.places = [[torch.tensor(each) for each in pair] for pair in deberta.Deberta(mapped).places]
        self.rows = torch.from_numpy(deberta.distance_rows())
        parts = (QUERY, KEY, VALUE, MIXED, WIDENED, NARROWED)
        self.changed = [f"encoder.layer.{layer}.{part}" for layer in range(FROZEN, LAYERS) for part in parts]
        self.changed.append("pooler.dense")
        shapes = [mapped[f"{name}.weight"].shape for name in self.changed]
        self.down = nn.ParameterList(torch.randn(ins, _RANK) / ins**0.5 for _, ins in shapes)
        self.up = nn.ParameterList(torch.zeros(_RANK, outs) for outs, _ in shapes)
        self.heads = nn.ModuleDict({task: nn.Linear(WIDTH, len(labels)) for task, labels in LABELS.items()})
        self._start_from_entailment()

    @torch.no_grad()
    def _start_from_entailment(self):
        """A passage answers a question if it settles it either way."""
        known = self.weights["classifier.weight"]
        entails = known[_ENTAILS] - (known[_CONTRADICTS] + known[_NEUTRAL]) / 2
        settles = (known[_ENTAILS] + known[_CONTRADICTS]) / 2 - known[_NEUTRAL]
        directions = dict.fromkeys(("support", "conveys", "private", "asked", "sender"), entails)
        for task, direction in (directions | {"answers": settles}).items():
            self.heads[task].weight.zero_()[1] = 0.3 * direction

    @torch.no_grad()
    def lower(self, tokens, padding):
        states = self._normed(self.weights["embeddings.word_embeddings.weight"][tokens], "embeddings.LayerNorm")
        for layer in range(FROZEN):
            states = self._layer(states, padding, layer)
        return states

    def upper(self, states, padding):
        for layer in range(FROZEN, LAYERS):
            states = self._layer(states, padding, layer)
        return functional.gelu(self._dense(states[:, 0], "pooler.dense"))

    @torch.no_grad()
    def resume(self, arrays):
        """A head that was fitted again is cut back to the vector that this network gives. A new one starts afresh."""
        for name, own in self._by_name().items():
            if name in arrays:
                own.copy_(torch.from_numpy(arrays[name][..., : own.shape[-1]].astype(np.float32)))

    def trained(self):
        return {name: each.detach().numpy().astype(np.float16) for name, each in self._by_name().items()}

    def _by_name(self):
        arrays = {f"{task}.{name}": each for task, head in self.heads.items() for name, each in head.named_parameters()}
        for name, down, up in zip(self.changed, self.down, self.up, strict=True):
            arrays |= {f"{name}.down": down, f"{name}.up": up}
        return arrays

    def _layer(self, states, padding, layer):
        name, (count, length, _) = f"encoder.layer.{layer}.", states.shape
        asking = states[:, :1] if layer == LAYERS - 1 else states
        query, key, value = (
            self._dense(source, name + part).unflatten(-1, (HEADS, -1)).transpose(1, 2)
            for source, part in ((asking, QUERY), (states, KEY), (states, VALUE))
        )
        rows = self.rows[: asking.shape[1], :length]
        lowest = int(rows.min())
        place_query, place_key = (each[:, lowest : int(rows.max()) + 1].mT for each in self.places[layer])
        rows = (rows - lowest).expand(count, HEADS, -1, -1)
        scores = query @ key.mT + (query @ place_key).gather(-1, rows) + (key @ place_query).gather(-1, rows.mT).mT
        heard = ((deberta.SCALE * scores + padding[:, None, None]).softmax(-1) @ value).transpose(1, 2).flatten(2)
        states = self._normed(asking + self._dense(heard, name + MIXED), name + "attention.output.LayerNorm")
        wide = functional.gelu(self._dense(states, name + WIDENED))
        return self._normed(states + self._dense(wide, name + NARROWED), name + "output.LayerNorm")

    def _dense(self, states, name):
        result = functional.linear(states, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])
        if name not in self.changed:
            return result
        index = self.changed.index(name)
        return torch.addmm(result.flatten(0, -2), states.flatten(0, -2) @ self.down[index], self.up[index]).view_as(
            result
        )

    def _normed(self, states, name):
        weight, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return functional.layer_norm(states, (WIDTH,), weight, bias, EPSILON)
