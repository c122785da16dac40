"""Has the reader pick the passages that answer a question, or none."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

from alfred.domain.replies import Passage
from alfred.networks import reader_tasks as tasks
from alfred.networks.reader import Reader

ANSWERS = 0.6  # the least probability at which a passage is taken to answer
_READ_AT_ONCE, _ROUNDS, _MOST_FACTS = 8, 2, 3
_AS_GOOD = 0.1
_PRIVATE = 0.5


@dataclass(frozen=True)
class Fact:
    passage: Passage
    english: str  # what the reader and the writer are given
    odds: float  # that it answers the question


def as_read(passage: Passage) -> str:
    if passage.origin in ("thread", "sent"):
        return f"Earlier I wrote, on “{passage.heading}”: {passage.text}"
    return str(passage)


def read(
    reader: Reader, question: str, ranking: Sequence[Passage], in_english: Callable[[Passage], str], least: float
) -> list[Fact]:
    """Those that answer, best first. It reads further down the ranking only while none does."""
    waiting = iter(ranking)
    for _ in range(_ROUNDS):
        texts = {each: text for each in islice(waiting, _READ_AT_ONCE) if (text := in_english(each))}
        odds = reader.yes("answers", [tasks.answering(question, text) for text in texts.values()])
        facts = [Fact(passage, texts[passage], each) for passage, each in zip(texts, odds, strict=True) if each > least]
        if facts:
            return sorted(facts, key=lambda each: -each.odds)
    return []


def best_of(facts: list[Fact]) -> list[Fact]:
    """What the owner said in this conversation outranks the price list."""
    facts = [each for each in facts if each.passage.origin == "thread"] or facts
    return [each for each in facts if each.odds > facts[0].odds - _AS_GOOD][:_MOST_FACTS]


def is_private(reader: Reader, fact: Fact) -> bool:
    passage = fact.passage
    case = tasks.confiding(passage.setting, passage.text if fact.english == as_read(passage) else fact.english)
    return not passage.is_cleared and reader.yes("private", [case])[0] > _PRIVATE
