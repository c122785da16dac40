"""The shipped sentence encoder, with a head for each question about a message."""

import os
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alfred.networks.topics import TopicSpace
from alfred.networks.vocabulary import Vocabulary
from alfred.processes.idle import WhileUsed

NETWORK_FILE, VOCABULARY_FILE = "intent.onnx", "vocabulary.npz"


def without_telemetry() -> None:
    """ONNX Runtime reports to Microsoft unless this is set before it is imported."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def open_network(file: Path) -> Any:
    without_telemetry()
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # Windows has a second channel, which ignores the variable
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the other cores are the language model's
    options.log_severity_level = 3
    slower = ["SkipLayerNormFusion"]  # that kernel takes five times as long as the two that it replaces
    return onnxruntime.InferenceSession(file, options, ["CPUExecutionProvider"], disabled_optimizers=slower)


def _arrays_in(file: Path) -> dict[str, NDArray[Any]]:
    with np.load(file) as stored:
        return dict(stored)


class Encoder:
    """Never changes, so threads may share it."""

    def __init__(self, folder: Path) -> None:
        self._network = WhileUsed(partial(open_network, folder / NETWORK_FILE))
        self.vocabulary = Vocabulary(partial(_arrays_in, folder / VOCABULARY_FILE))
        with np.load(folder / VOCABULARY_FILE) as stored:
            self.topics = TopicSpace(stored["topic_centre"], stored["topic_whitening"].astype(np.float32))

    def scores(self, tokens: list[int]) -> NDArray[np.float32]:
        """Log-odds, in the columns that `classify.intent.scores` names."""
        return np.asarray(self._network().run(None, {"vectors": self.vocabulary.vectors(tokens)[None]})[0][0])

    def topic_of(self, text: str) -> NDArray[np.float32]:
        """A unit vector of what the text is about. It needs no run of the network."""
        return np.asarray(self.topics.directions(self.vocabulary.topic(self.vocabulary.of_sentence(text))[None])[0])
