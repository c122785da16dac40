"""Weighs the words that texts share with a question. The matcher alone can overlook a plain match, such as a name."""

import math
from collections.abc import Mapping, Sequence

from alfred.retrieve.question_words import Term, plain, terms_of

_TELLING_WEIGHT = 4.0  # about that of two rare words


def rarity(holding: int, among: int) -> float:
    """A word that no text holds may be the asker's own for something, so it weighs no more than a rare one."""
    return math.log(1 + among / max(holding, 1))


def share_held(weights: Mapping[Term, float], text: str) -> float:
    text = plain(text)
    return sum(weight for term, weight in weights.items() if term.is_in(text)) / (sum(weights.values()) or 1)


def shares_held(question: str, texts: Sequence[str]) -> list[float]:
    """From 0 to 1 for each text. A question of one common word says little, so no text gets much for it."""
    bare = [plain(text) for text in texts]
    terms = terms_of(question)
    weights = {term: rarity(sum(map(term.is_in, bare)), len(bare)) for term in terms}
    return [share_held(weights, text) * min(sum(weights.values()) / _TELLING_WEIGHT, 1) for text in texts]
