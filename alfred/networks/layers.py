"""The parts of a transformer in NumPy, run straight from the hub's file.

The file is mapped and never copied, so processes share it and the system can take the memory back.
"""

import json
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Weights = Mapping[str, Floats]

HEADS, EPSILON = 12, 1e-7


def mapped_weights(file: Path) -> Weights:
    """The safetensors library would copy them."""
    data = np.asarray(np.memmap(file, mode="r"))
    start = 8 + int.from_bytes(data[:8].tobytes(), "little")
    weights = {}
    for name, stored in json.loads(data[8:start].tobytes()).items():
        if stored.get("dtype") == "F32":
            first, end = stored["data_offsets"]
            values = data[start + first : start + end].view(np.float32).reshape(stored["shape"])
            weights[name.removeprefix("deberta.").removeprefix("bert.")] = values
    return weights


def trained_weights(file: Path) -> Weights:
    with np.load(file) as stored:
        return {name: values.astype(np.float32) for name, values in stored.items()}


def spans_of(texts: Sequence[Sequence[int]]) -> list[tuple[int, int]]:
    """Texts are laid end to end, so that nothing is spent on padding."""
    return list(pairwise(accumulate(map(len, texts), initial=0)))


def dense(states: Floats, weights: Weights, name: str) -> Floats:
    result = states @ weights[f"{name}.weight"].T
    result += weights[f"{name}.bias"]
    return result


def normed(states: Floats, weights: Weights, name: str) -> Floats:
    centred: Floats = states - states.mean(-1, keepdims=True)
    centred /= np.sqrt(np.square(centred).mean(-1, keepdims=True) + EPSILON)
    return centred * weights[f"{name}.weight"] + weights[f"{name}.bias"]


def by_head(states: Floats) -> Floats:
    return states.reshape(len(states), HEADS, -1).swapaxes(0, 1)


def attended(scores: Floats, values: Floats) -> Floats:
    shares = np.exp(scores - scores.max(-1, keepdims=True))
    heard: Floats = shares @ values / shares.sum(-1, keepdims=True)
    return heard.swapaxes(0, 1).reshape(heard.shape[1], -1)


def gelu(values: Floats) -> Floats:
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
