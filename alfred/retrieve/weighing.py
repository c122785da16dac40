"""Weighs the passages that were read against each other, and against the chance that none of them answers.

The weights are those of a logistic fit, which docs/reader.md describes.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace

from alfred.domain.replies import Passage
from alfred.retrieve.reading import Fact, log_odds

_AT_THE_OUTSET = -2.45
_FOR_THE_READERS_YES, _FOR_THE_READERS_NO = 0.33, 0.56
_FOR_THE_ASK, _FOR_THE_MESSAGE, _FOR_A_GENERAL_ASK = 0.1, 0.45, 0.8
_FOR_A_ROW = -1.1  # the reader takes too many for an answer
_FOR_AN_EARLIER_SECTION = 0.75


def weighed(facts: Sequence[Fact], is_general: float, earlier: Collection[Passage] = ()) -> list[Fact]:
    """Best first, each with its share. `earlier` answered other asks in the message.

    `is_general` is the probability that the ask is for something that a document could hold.
    """
    weights = [math.exp(_score(each, is_general, earlier)) for each in facts]
    shared = [replace(each, share=own / (1 + sum(weights))) for each, own in zip(facts, weights, strict=True)]
    return sorted(shared, key=lambda each: -each.share)


def _score(fact: Fact, is_general: float, earlier: Collection[Passage]) -> float:
    read = log_odds(fact.odds)
    return (
        _AT_THE_OUTSET
        + read * (_FOR_THE_READERS_YES if read > 0 else _FOR_THE_READERS_NO)
        + _FOR_THE_ASK * fact.relevance.to_the_ask
        + _FOR_THE_MESSAGE * fact.relevance.to_the_message
        + _FOR_A_GENERAL_ASK * is_general
        + _FOR_A_ROW * fact.passage.is_row
        + _FOR_AN_EARLIER_SECTION * any(map(fact.passage.is_beside, earlier))
    )
