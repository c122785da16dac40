"""The reader: one network that tells whether a passage answers a question, and whether a sentence follows from it."""

import re
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from alfred.networks.deberta import Deberta
from alfred.networks.layers import Floats, mapped_weights, trained_weights
from alfred.networks.reader_tasks import ALSO_JUDGED_AS, LABELS, Case
from alfred.networks.reranker import Reranker
from alfred.networks.tokens import open_tokenizer, tokens_of

# Each holds low-rank changes and the heads of some tasks. Where two have a task, their log-odds are averaged.
MAIN_FILE, SENDERS_FILE, FACTS_FILE = "reader.npz", "reader_senders.npz", "reader_facts.npz"
DICTATION_FILE, DISCRETION_FILE, REMARKS_FILE = "reader_dictation.npz", "reader_discretion.npz", "reader_remarks.npz"
READER_FILES = (MAIN_FILE, SENDERS_FILE, FACTS_FILE, DICTATION_FILE, DISCRETION_FILE, REMARKS_FILE)
_CASES_AT_ONCE = 8  # more would not fit the processor's cache
_REMEMBERED = 2000
PHRASE_SLOTS = 2048


class Reader:
    """Reads English. Threads may share it."""

    def __init__(self, downloaded: Path, reranker: Path, trained: Sequence[Path]) -> None:
        self.reranker = Reranker(reranker)
        plain = Deberta(mapped_weights(downloaded / "model.safetensors"))
        self._heads: dict[str, list[tuple[Deberta, Floats, Floats]]] = {}
        for arrays in map(trained_weights, trained):
            network = plain.changed(arrays)
            for task in (each for each in LABELS if f"{each}.bias" in arrays):
                self._heads.setdefault(task, []).append((network, arrays[f"{task}.weight"], arrays[f"{task}.bias"]))
        self._tokenizer = open_tokenizer(downloaded)
        self._read: dict[tuple[Deberta, Case], Floats] = {}

    def odds(self, task: str, cases: Sequence[Case]) -> list[dict[str, float]]:
        """For each case, the probability of each of the task's labels."""
        by_head = [
            [weight @ each[: weight.shape[1]] + bias for each in self._vectors(network, cases)]
            for network, weight, bias in (*self._heads[task], *self._heads.get(ALSO_JUDGED_AS.get(task, ""), ()))
        ]
        scores = np.mean(by_head, axis=0)
        shares = (np.exp(each - each.max()) for each in scores)
        return [dict(zip(LABELS[task], (each / each.sum()).tolist(), strict=True)) for each in shares]

    def yes(self, task: str, cases: Sequence[Case]) -> list[float]:
        return [each["yes"] for each in self.odds(task, cases)]

    def label(self, task: str, case: Case) -> str:
        (odds,) = self.odds(task, [case])
        return max(odds, key=odds.__getitem__)

    def knows(self, word: str) -> bool:
        """Whether it is common enough to be one token."""
        return len(tokens_of(self._tokenizer, Case(word, "a"))) == len(tokens_of(self._tokenizer, Case("a", "a")))

    def vectors(self, task: str, cases: Sequence[Case]) -> list[Floats]:
        return self._vectors(self._heads[task][0][0], cases)

    def _vectors(self, network: Deberta, cases: Sequence[Case]) -> list[Floats]:
        read = self._read = self._read if len(self._read) < _REMEMBERED else {}
        new = [each for each in dict.fromkeys(cases) if (network, each) not in read]
        for first in range(0, len(new), _CASES_AT_ONCE):
            some = new[first : first + _CASES_AT_ONCE]
            vectors = network.pooled([tokens_of(self._tokenizer, each) for each in some])
            for case, vector in zip(some, vectors, strict=True):
                read[network, case] = np.concatenate([vector, _phrases(case.first)])
        return [read[network, each] for each in cases]


def _phrases(text: str) -> Floats:
    """Hashed runs of up to three words. They tell "waiting on me" from "am I waiting on" where the network does not."""
    words, slots = ["", *re.findall(r"[^\W\d]+|\d|\?", text.lower()), ""], np.zeros(PHRASE_SLOTS, np.float32)
    runs = (" ".join(words[at : at + length]) for at in range(len(words)) for length in (1, 2, 3))
    slots[[zlib.crc32(each.encode()) % PHRASE_SLOTS for each in runs]] = 1
    return slots
