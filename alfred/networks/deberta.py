"""Runs DeBERTa-v3, with low-rank changes laid over its upper layers."""

import math
from collections.abc import Sequence
from copy import copy
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from alfred.networks.layers import HEADS, Floats, Weights, attended, by_head, dense, gelu, normed, spans_of

LAYERS, WIDTH, MOST_TOKENS = 12, 768, 256
UNCHANGED, HALFWAY = 4, 6  # no training touches the lowest layers
QUERY, KEY, VALUE = (f"attention.self.{each}_proj" for each in ("query", "key", "value"))
MIXED, WIDENED, NARROWED = "attention.output.dense", "intermediate.dense", "output.dense"
SCALE = 1 / math.sqrt(3 * WIDTH / HEADS)  # a score has three terms: word to word, word to place, place to word
_BUCKETS, _FARTHEST = 256, 511


def distance_rows() -> NDArray[np.int64]:
    """For each two places in a text, the row of their distance. Far ones share rows, on a log scale."""
    distance, half = np.subtract.outer(np.arange(MOST_TOKENS), np.arange(MOST_TOKENS)), _BUCKETS // 2
    far = np.ceil(np.log(np.maximum(abs(distance), half) / half) / math.log(_FARTHEST / half) * (half - 1)) + half
    return np.where(abs(distance) <= half, distance, np.sign(distance) * far).astype(np.int64) + _BUCKETS


class Deberta:
    """Never changes, so threads may share it."""

    def __init__(self, weights: Weights) -> None:
        self._weights, self._rows = weights, distance_rows()
        self._changes: Weights = {}
        # Its changed copies judge the same texts, one after the other.
        self._unchanged_states = lru_cache(maxsize=1)(self._through_the_unchanged_layers)
        places = self._normed(weights["encoder.rel_embeddings.weight"], "encoder.LayerNorm")
        self.places = [
            [by_head(dense(places, weights, f"encoder.layer.{layer}.{each}")) for each in (QUERY, KEY)]
            for layer in range(LAYERS)
        ]

    def changed(self, changes: Weights) -> "Deberta":
        """A network that shares all else with this one."""
        network = copy(self)
        network._changes = changes
        return network

    def pooled(self, texts: Sequence[Sequence[int]]) -> Floats:
        """A vector for each text: its first token's final state, then the mean of its tokens' states halfway up."""
        spans, states = spans_of(texts), self._unchanged_states(tuple(map(tuple, texts)))
        for layer in range(UNCHANGED, LAYERS):
            if layer == HALFWAY:
                means = np.vstack([states[first:end].mean(0) for first, end in spans])
            states = self._through(layer, states, spans)
        return np.hstack([gelu(self._dense(states, "pooler.dense")), means])

    def _through_the_unchanged_layers(self, texts: Sequence[Sequence[int]]) -> Floats:
        words = self._weights["embeddings.word_embeddings.weight"][np.concatenate(texts)]
        states = self._normed(words, "embeddings.LayerNorm")
        for layer in range(UNCHANGED):
            states = self._through(layer, states, spans_of(texts))
        return states

    def _through(self, layer: int, states: Floats, spans: list[tuple[int, int]]) -> Floats:
        name = f"encoder.layer.{layer}."
        query, key, value = (by_head(self._dense(states, name + each)) for each in (QUERY, KEY, VALUE))
        heard = np.vstack([self._attend(query[:, a:b], key[:, a:b], value[:, a:b], layer) for a, b in spans])
        if layer == LAYERS - 1:  # only each text's first token is read from here on
            states, heard = (each[[first for first, _ in spans]] for each in (states, heard))
        states = self._normed(states + self._dense(heard, name + MIXED), name + "attention.output.LayerNorm")
        wide = gelu(self._dense(states, name + WIDENED))
        return self._normed(states + self._dense(wide, name + NARROWED), name + "output.LayerNorm")

    def _attend(self, query: Floats, key: Floats, value: Floats, layer: int) -> Floats:
        length = query.shape[1]
        rows = self._rows[:length, :length]
        lowest, places = rows[0, -1], np.arange(length)
        place_query, place_key = (each[:, lowest : rows[-1, 0] + 1].swapaxes(1, 2) for each in self.places[layer])
        scores = query @ key.swapaxes(1, 2)
        scores += (query @ place_key)[:, places[:, None], rows - lowest]
        scores += (key @ place_query)[:, places[None, :], rows - lowest]
        return attended(SCALE * scores, value)

    def _dense(self, states: Floats, name: str) -> Floats:
        result = dense(states, self._weights, name)
        if f"{name}.down" in self._changes:
            result += states @ self._changes[f"{name}.down"] @ self._changes[f"{name}.up"]
        return result

    def _normed(self, states: Floats, name: str) -> Floats:
        return normed(states, self._weights, name)
