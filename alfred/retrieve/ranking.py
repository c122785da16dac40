"""Puts passages in the order in which the reader should try them. It is quick, and decides nothing."""

from collections.abc import Sequence

from alfred.domain.replies import Passage
from alfred.networks.shipped import shipped_matcher
from alfred.retrieve.shared_words import shares_held
from alfred.retrieve.tiers import is_in_tier

# Added to the matcher's log-odds.
_FOR_THE_QUESTIONS_WORDS, _FOR_THE_TOPICS_WORDS, _FOR_THE_THREAD = 4.0, 3.0, 3.0


def ranked(question: str, topic: str, passages: Sequence[Passage]) -> list[Passage]:
    """Best first. `topic` is other words that say what the question is about."""
    passages = [each for each in dict.fromkeys(passages) if is_in_tier(question, each.text) is not False]
    texts = [str(each) for each in passages]
    shares = zip(shares_held(question, texts), shares_held(topic, texts), strict=True)
    scores = {
        passage: shipped_matcher().answer_odds(question, str(passage))
        + _FOR_THE_QUESTIONS_WORDS * of_question
        + _FOR_THE_TOPICS_WORDS * of_topic
        + _FOR_THE_THREAD * (passage.origin == "thread")
        for passage, (of_question, of_topic) in zip(passages, shares, strict=True)
    }
    return sorted(scores, key=lambda each: -scores[each])
