"""Runs DeBERTa-v3 in NumPy, straight from the hub's file, with low-rank changes laid over its upper layers.

The file is mapped and never copied, so processes share it and the system can take the memory back.
"""

import json
import math
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

LAYERS, HEADS, WIDTH, MOST_TOKENS = 12, 12, 768, 256
HALFWAY = 6
QUERY, KEY, VALUE = (f"attention.self.{each}_proj" for each in ("query", "key", "value"))
MIXED, WIDENED, NARROWED = "attention.output.dense", "intermediate.dense", "output.dense"
SCALE = 1 / math.sqrt(3 * WIDTH / HEADS)  # a score has three terms: word to word, word to place, place to word
EPSILON = 1e-7
_BUCKETS, _FARTHEST = 256, 511


def mapped_weights(file: Path) -> dict[str, Floats]:
    """The safetensors library would copy them."""
    data = np.asarray(np.memmap(file, mode="r"))
    start = 8 + int.from_bytes(data[:8].tobytes(), "little")
    weights = {}
    for name, stored in json.loads(data[8:start].tobytes()).items():
        if stored.get("dtype") == "F32":
            first, end = stored["data_offsets"]
            values = data[start + first : start + end].view(np.float32).reshape(stored["shape"])
            weights[name.removeprefix("deberta.")] = values
    return weights


def distance_rows() -> NDArray[np.int64]:
    """For each two places in a text, the row of their distance. Far ones share rows, on a log scale."""
    distance, half = np.subtract.outer(np.arange(MOST_TOKENS), np.arange(MOST_TOKENS)), _BUCKETS // 2
    far = np.ceil(np.log(np.maximum(abs(distance), half) / half) / math.log(_FARTHEST / half) * (half - 1)) + half
    return np.where(abs(distance) <= half, distance, np.sign(distance) * far).astype(np.int64) + _BUCKETS


class Deberta:
    """Never changes, so threads may share it."""

    def __init__(self, weights: Mapping[str, Floats], changes: Mapping[str, Floats]) -> None:
        self._weights, self._changes, self._rows = weights, changes, distance_rows()
        places = self._normed(weights["encoder.rel_embeddings.weight"], "encoder.LayerNorm")
        self.places = [
            [_by_head(self._unchanged(places, f"encoder.layer.{layer}.{each}")) for each in (QUERY, KEY)]
            for layer in range(LAYERS)
        ]

    def pooled(self, texts: Sequence[Sequence[int]]) -> Floats:
        """A vector for each text: its first token's final state, then the mean of its tokens' states halfway up.

        The texts are laid end to end, so nothing is spent on padding.
        """
        spans = list(pairwise(accumulate(map(len, texts), initial=0)))
        words = self._weights["embeddings.word_embeddings.weight"][np.concatenate(texts)]
        states = self._normed(words, "embeddings.LayerNorm")
        for layer in range(LAYERS):
            if layer == HALFWAY:
                means = np.vstack([states[first:end].mean(0) for first, end in spans])
            name = f"encoder.layer.{layer}."
            query, key, value = (_by_head(self._dense(states, name + each)) for each in (QUERY, KEY, VALUE))
            heard = np.vstack([self._attend(query[:, a:b], key[:, a:b], value[:, a:b], layer) for a, b in spans])
            if layer == LAYERS - 1:  # only each text's first token is read from here on
                states, heard = (each[[first for first, _ in spans]] for each in (states, heard))
            states = self._normed(states + self._dense(heard, name + MIXED), name + "attention.output.LayerNorm")
            wide = _gelu(self._dense(states, name + WIDENED))
            states = self._normed(states + self._dense(wide, name + NARROWED), name + "output.LayerNorm")
        return np.hstack([_gelu(self._dense(states, "pooler.dense")), means])

    def _attend(self, query: Floats, key: Floats, value: Floats, layer: int) -> Floats:
        length = query.shape[1]
        rows = self._rows[:length, :length]
        lowest, places = rows[0, -1], np.arange(length)
        place_query, place_key = (each[:, lowest : rows[-1, 0] + 1].swapaxes(1, 2) for each in self.places[layer])
        scores = query @ key.swapaxes(1, 2)
        scores += (query @ place_key)[:, places[:, None], rows - lowest]
        scores += (key @ place_query)[:, places[None, :], rows - lowest]
        shares = np.exp(SCALE * (scores - scores.max(-1, keepdims=True)))
        heard: Floats = shares @ value / shares.sum(-1, keepdims=True)
        return heard.swapaxes(0, 1).reshape(length, WIDTH)

    def _dense(self, states: Floats, name: str) -> Floats:
        result = self._unchanged(states, name)
        if f"{name}.down" in self._changes:
            result += states @ self._changes[f"{name}.down"] @ self._changes[f"{name}.up"]
        return result

    def _unchanged(self, states: Floats, name: str) -> Floats:
        result = states @ self._weights[f"{name}.weight"].T
        result += self._weights[f"{name}.bias"]
        return result

    def _normed(self, states: Floats, name: str) -> Floats:
        centred: Floats = states - states.mean(-1, keepdims=True)
        centred /= np.sqrt(np.square(centred).mean(-1, keepdims=True) + EPSILON)
        return centred * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]


def _by_head(states: Floats) -> Floats:
    return states.reshape(len(states), HEADS, -1).swapaxes(0, 1)


def _gelu(values: Floats) -> Floats:
    """By tanh, as NumPy has no error function, and in place, as these are the largest arrays."""
    gate = np.square(values)
    gate *= 0.0356774
    gate += 0.7978846
    gate *= values
    np.tanh(gate, out=gate)
    gate += 1
    gate *= values
    gate *= 0.5
    return gate
