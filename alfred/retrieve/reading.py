"""Has the reader judge whether each of the likeliest passages answers a question."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import islice

from alfred.domain.replies import Passage
from alfred.networks import reader_tasks as tasks
from alfred.networks.reader import Reader
from alfred.retrieve.ranking import Relevance
from alfred.text.passing_days import with_dates

READ = 6
_SUREST = 5.0  # past these log-odds, the reader's scores tell passages apart no better
_PRIVATE = 0.35


@dataclass(frozen=True)
class Fact:
    passage: Passage
    english: str  # what the reader and the writer are given
    odds: float = 0  # that it answers the question, by the reader alone
    relevance: Relevance = field(default_factory=Relevance)
    share: float = 0  # the probability that it is the answer, once it has been weighed against the others


def as_read(passage: Passage) -> str:
    if passage.origin in ("thread", "sent"):
        words = with_dates(passage.text, passage.written) if passage.written else passage.text
        return f"Earlier I wrote, on “{passage.heading}”: {words}"
    return str(passage)


def read(
    reader: Reader,
    question: str,
    ranking: Mapping[Passage, Relevance],
    in_english: Callable[[Passage], str],
    most: int = READ,
) -> list[Fact]:
    """The reader's favourite first."""
    texts = {each: text for each in islice(ranking, most) if (text := in_english(each))}
    odds = reader.yes("answers", [tasks.answering(question, text) for text in texts.values()])
    facts = [Fact(passage, texts[passage], each, ranking[passage]) for passage, each in zip(texts, odds, strict=True)]
    return sorted(facts, key=lambda each: -each.odds)


def is_private(reader: Reader, fact: Fact) -> bool:
    passage = fact.passage
    text = passage.text if fact.english == as_read(passage) else fact.english
    cases = (tasks.confiding(each, text) for each in passage.setting.split("\n"))
    return not passage.is_cleared and any(reader.yes("private", [each])[0] > _PRIVATE for each in cases)


def log_odds(probability: float) -> float:
    return min(math.log(max(probability, 1e-6) / max(1 - probability, 1e-6)), _SUREST)
