"""Scores how much a message reads like spam."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from alfred.domain.mail import Mail
from alfred.learning.ngrams import hashed_ngrams
from alfred.settings.locations import resource

BITS = 17


@dataclass(frozen=True, slots=True)
class SpamScore:
    probability: float


def spam_features(mail: Mail) -> NDArray[np.intp]:
    return hashed_ngrams(f" {mail.subject} \n {mail.text[:3000]} ".lower(), (2, 3, 4, 5), BITS)


class SpamFilter:
    def __init__(self) -> None:
        with np.load(resource("weights", "spam.npz")) as stored:
            self._weights = stored["weights"].astype(np.float32)

    def score(self, mail: Mail) -> SpamScore:
        features = spam_features(mail)
        margin = float(self._weights[features].sum()) / math.sqrt(len(features))
        return SpamScore(1 / (1 + math.exp(-6 * margin)))
