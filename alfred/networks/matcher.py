"""The shipped network that tells what a sentence asks, and whether a passage answers it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from alfred.domain.replies import AskKind
from alfred.networks.encoder import open_network
from alfred.networks.vocabulary import Vocabulary
from alfred.processes.idle import WhileUsed

MATCHER_FILE = "matcher.onnx"
ASK_KINDS: tuple[AskKind | None, ...] = (None, *get_args(AskKind))
# The network is trained around these two, so they change only together with it.
LIKENESS_WEIGHT, ANSWER_BIAS = 12.0, -4.0


@dataclass(frozen=True)
class Reading:
    meaning: NDArray[np.float32]  # of the whole text, at unit length
    tokens: NDArray[np.float32]  # a unit vector for each token of a word
    stakes: NDArray[np.float32]  # for each token of a question, what an answer loses by lacking it
    kind_odds: NDArray[np.float32]


def marked_vectors(vocabulary: Vocabulary, text: str, context: str) -> NDArray[np.float32]:
    """A last column tells the text's own tokens from those of its context: the subject and the words before it."""
    own, around = vocabulary.of_sentence(text), vocabulary.of_context(context)
    marks = np.repeat(np.array([[0], [1]], np.float32), [len(own), len(around)], axis=0)
    return np.hstack([vocabulary.vectors(own + around), marks])


class Matcher:
    """Never changes, so threads may share it."""

    def __init__(self, folder: Path, vocabulary: Vocabulary) -> None:
        self._reading = WhileUsed(partial(_opened, folder / MATCHER_FILE, vocabulary))

    def meaning(self, text: str) -> NDArray[np.float32]:
        return self._read(text, "").meaning

    def likeness(self, one: str, other: str) -> float:
        return float(self.meaning(one) @ self.meaning(other))

    def ask_kinds(self, sentence: str, context: str) -> dict[AskKind | None, float]:
        """The probability of each kind of ask. None stands for a sentence that asks nothing."""
        scores = self._read(sentence, context).kind_odds
        odds = np.exp(scores - scores.max())
        return dict(zip(ASK_KINDS, (odds / odds.sum()).tolist(), strict=True))

    def answer_odds(self, question: str, passage: str, context: str = "") -> float:
        """Log-odds. Likeness alone would take the price of one thing for that of another, so each word must be met."""
        asked, told = self._read(question, context), self._read(passage, "")
        missing = 1 - (asked.tokens @ told.tokens.T).max(axis=1)
        return float(LIKENESS_WEIGHT * (asked.meaning @ told.meaning) - asked.stakes @ missing + ANSWER_BIAS)

    def _read(self, text: str, context: str) -> Reading:
        return self._reading()(text, context)


def _opened(file: Path, vocabulary: Vocabulary) -> Callable[[str, str], Reading]:
    """What it remembers goes with the network, once that is idle."""
    network = open_network(file)

    @lru_cache(maxsize=512)
    def read(text: str, context: str) -> Reading:
        vectors = marked_vectors(vocabulary, text, context)
        return Reading(*(output[0] for output in network.run(None, {"vectors": vectors[None]})))

    return read
