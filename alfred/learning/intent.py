"""What a message wants of the owner."""

from dataclasses import dataclass
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from alfred.domain.mail import Mail
from alfred.domain.verdict import Category
from alfred.learning.ngrams import hashed_ngrams
from alfred.settings.locations import resource

BITS = 16
CATEGORIES: tuple[Category, ...] = get_args(Category)
KINDS = ("", "newsletter", "receipt", "notification", "calendar", "bounce")


@dataclass(frozen=True, slots=True)
class Intent:
    category: Category
    needs_reply: bool
    urgent: bool
    language: str
    kind: str = ""


def intent_features(subject: str, words: str) -> NDArray[np.intp]:
    return hashed_ngrams(f" {subject} \n {words[:2000]} ".lower(), (1, 2, 3, 4, 5), BITS)


class IntentClassifier:
    def __init__(self) -> None:
        with np.load(resource("weights", "intent.npz")) as stored:
            self._weights = stored["weights"].astype(np.float32)  # columns: categories, kinds, reply, urgent

    def read(self, mail: Mail, words: str, language: str) -> Intent:
        margins = self._weights[intent_features(mail.subject, words)].sum(axis=0)
        category = CATEGORIES[margins[: len(CATEGORIES)].argmax()]
        kind = KINDS[margins[len(CATEGORIES) : -2].argmax()] if category == "information" else ""
        return Intent(category, bool(margins[-2] > 0), bool(margins[-1] > 0), language, kind)
