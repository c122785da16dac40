"""The reranker: a small network, trained on web searches, that tells whether a passage is about what is asked."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from alfred.networks.layers import HEADS, Floats, attended, by_head, dense, gelu, mapped_weights, normed, spans_of
from alfred.networks.reader_tasks import Case
from alfred.networks.tokens import open_tokenizer, tokens_of

_LAYERS, _WIDTH = 6, 384
_CASES_AT_ONCE = 12


class Reranker:
    """Never changes, so threads may share it."""

    def __init__(self, downloaded: Path) -> None:
        self._weights = mapped_weights(downloaded / "model.safetensors")
        self._tokenizer = open_tokenizer(downloaded)

    def relevance(self, question: str, passages: Sequence[str]) -> list[float]:
        """Log-odds, from about -11 to 11."""
        texts = [tokens_of(self._tokenizer, Case(question, each)) for each in passages]
        batches = (texts[first : first + _CASES_AT_ONCE] for first in range(0, len(texts), _CASES_AT_ONCE))
        return [float(score) for batch in batches for score in self._scores(batch)]

    def _scores(self, texts: list[list[int]]) -> Floats:
        weights, spans = self._weights, spans_of(texts)
        places = np.concatenate([np.arange(len(each)) for each in texts])
        is_second = np.concatenate([np.arange(len(each)) > each.index(each[-1]) for each in texts])  # after a [SEP]
        states = weights["embeddings.word_embeddings.weight"][np.concatenate(texts)]
        states += weights["embeddings.position_embeddings.weight"][places]
        states += weights["embeddings.token_type_embeddings.weight"][is_second.astype(int)]
        states = normed(states, weights, "embeddings.LayerNorm")
        for layer in range(_LAYERS):
            name = f"encoder.layer.{layer}."
            query, key, value = (
                by_head(dense(states, weights, f"{name}attention.self.{each}")) for each in ("query", "key", "value")
            )
            query *= math.sqrt(HEADS / _WIDTH)
            heard = np.vstack([attended(query[:, a:b] @ key[:, a:b].swapaxes(1, 2), value[:, a:b]) for a, b in spans])
            states += dense(heard, weights, name + "attention.output.dense")
            states = normed(states, weights, name + "attention.output.LayerNorm")
            states += dense(gelu(dense(states, weights, name + "intermediate.dense")), weights, name + "output.dense")
            states = normed(states, weights, name + "output.LayerNorm")
        pooled = np.tanh(dense(states[[first for first, _ in spans]], weights, "pooler.dense"))
        return dense(pooled, weights, "classifier")[:, 0]
