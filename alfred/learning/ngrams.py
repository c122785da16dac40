"""Runs of characters as numbers, in any script and with no vocabulary."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def hashed_ngrams(text: str, lengths: Collection[int], bits: int) -> NDArray[np.intp]:
    """The distinct hashes, below 2**bits, of the text's runs of those lengths."""
    codes = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32).astype(np.uint64)
    rolling = np.zeros(len(codes), np.uint64)
    found = []
    for length in range(1, max(lengths) + 1):
        tail = codes[length - 1 :]
        rolling = (rolling[: len(tail)] + tail + np.uint64(1)) * _MULTIPLIER
        if length in lengths:
            found.append(rolling >> np.uint64(64 - bits))
    return np.unique(np.concatenate(found)).astype(np.intp)
