"""Has the reader pick the passages that answer a question, or none."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import islice

from alfred.domain.replies import Passage
from alfred.networks import reader_tasks as tasks
from alfred.networks.reader import Reader

ANSWERS = 0.0  # the least score at which a passage is taken to answer
SURE = 2.0  # a score that needs no second vote
_READ = 6
_FOR_RELEVANCE, _LEAST_RELEVANCE = 0.25, -8.0  # a passage in another language ranks lower still
_SUREST = 4.0  # past these log-odds, the reader's scores tell passages apart no better
AS_GOOD = 0.7  # scores that differ by less are a tie
_MOST_FACTS = 3
_PRIVATE = 0.35


@dataclass(frozen=True)
class Fact:
    passage: Passage
    english: str  # what the reader and the writer are given
    odds: float  # that it answers the question, by the reader alone
    relevance: float  # by the ranking alone
    score: float  # log-odds, by both


def as_read(passage: Passage) -> str:
    if passage.origin in ("thread", "sent"):
        return f"Earlier I wrote, on “{passage.heading}”: {passage.text}"
    return str(passage)


def read(
    reader: Reader, question: str, ranking: Mapping[Passage, float], in_english: Callable[[Passage], str]
) -> list[Fact]:
    """Best first. The reader alone would take any hour for "when?", so the ranking has its say too."""
    texts = {each: text for each in islice(ranking, _READ) if (text := in_english(each))}
    odds = reader.yes("answers", [tasks.answering(question, text) for text in texts.values()])
    facts = [
        Fact(
            passage,
            texts[passage],
            each,
            ranking[passage],
            log_odds(each) + _FOR_RELEVANCE * max(ranking[passage], _LEAST_RELEVANCE),
        )
        for passage, each in zip(texts, odds, strict=True)
    ]
    return sorted(facts, key=lambda each: -each.score)


def best_of(facts: list[Fact]) -> list[Fact]:
    """One, unless neighbouring rows answer equally well. The owner's word in this thread outranks a price list."""
    facts = [each for each in facts if each.passage.origin == "thread"] or facts
    as_good = (each for each in facts if each.score > facts[0].score - AS_GOOD)
    return [each for each in as_good if each.passage.heading == facts[0].passage.heading][:_MOST_FACTS]


def is_private(reader: Reader, fact: Fact) -> bool:
    passage = fact.passage
    case = tasks.confiding(passage.setting, passage.text if fact.english == as_read(passage) else fact.english)
    return not passage.is_cleared and reader.yes("private", [case])[0] > _PRIVATE


def log_odds(probability: float) -> float:
    return min(math.log(max(probability, 1e-6) / max(1 - probability, 1e-6)), _SUREST)
