"""The reader in PyTorch, for training. Its lower layers stay as they are, and the upper ones get low-rank changes."""

import torch
from torch import nn
from torch.nn import functional

from alfred.networks import deberta
from alfred.networks.deberta import KEY, LAYERS, MIXED, NARROWED, QUERY, VALUE, WIDENED, WIDTH
from alfred.networks.layers import HEADS
from alfred.networks.reader_tasks import LABELS
from training.low_rank import LowRank

_CONTRADICTS, _ENTAILS, _NEUTRAL = range(3)


class Network(LowRank):
    def __init__(self, mapped, frozen=6):
        parts = (QUERY, KEY, VALUE, MIXED, WIDENED, NARROWED)
        changed = [f"encoder.layer.{layer}.{part}" for layer in range(frozen, LAYERS) for part in parts]
        super().__init__(mapped, [*changed, "pooler.dense"])
        self.frozen = frozen
        self.places = [[torch.tensor(each) for each in pair] for pair in deberta.Deberta(mapped).places]
        self.rows = torch.from_numpy(deberta.distance_rows())
        self.heads.update({task: nn.Linear(WIDTH, len(labels)) for task, labels in LABELS.items()})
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
    def lower(self, tokens, packing):
        states = self.normed(self.weights["embeddings.word_embeddings.weight"][tokens], "embeddings.LayerNorm")
        for layer in range(self.frozen):
            states = self._layer(states, packing, layer)
        return states

    def upper(self, states, packing):
        for layer in range(self.frozen, LAYERS):
            states = self._layer(states, packing, layer)
        return functional.gelu(self.dense(states, "pooler.dense"))

    def _layer(self, states, packing, layer):
        name = f"encoder.layer.{layer}."
        asking = states[packing.firsts] if layer == LAYERS - 1 else states
        query, key, value = (
            packing.by_head(self.dense(source, name + part))
            for source, part in ((asking, QUERY), (states, KEY), (states, VALUE))
        )
        rows = self.rows[: query.shape[2], : key.shape[2]]
        lowest = int(rows.min())
        place_query, place_key = (each[:, lowest : int(rows.max()) + 1].mT for each in self.places[layer])
        rows = (rows - lowest).expand(len(query), HEADS, -1, -1)
        scores = query @ key.mT + (query @ place_key).gather(-1, rows) + (key @ place_query).gather(-1, rows.mT).mT
        heard = packing.heard(deberta.SCALE * scores, value)
        states = self.normed(asking + self.dense(heard, name + MIXED), name + "attention.output.LayerNorm")
        wide = functional.gelu(self.dense(states, name + WIDENED))
        return self.normed(states + self.dense(wide, name + NARROWED), name + "output.LayerNorm")
