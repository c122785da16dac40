"""Puts passages in the order in which the reader should try them."""

from collections.abc import Sequence

from alfred.domain.replies import Passage
from alfred.networks.matcher import Matcher
from alfred.networks.reranker import Reranker
from alfred.retrieve.shared_words import shares_held
from alfred.retrieve.tiers import is_in_tier

# Added to the reranker's log-odds. The matcher knows other languages, and the words of mail.
_FOR_THE_MATCHER, _FOR_THE_QUESTIONS_WORDS, _FOR_THE_TOPICS_WORDS, _FOR_THE_THREAD = 0.4, 4.0, 4.0, 3.0


def ranked(
    matcher: Matcher, reranker: Reranker | None, question: str, topic: str, passages: Sequence[Passage]
) -> dict[Passage, float]:
    """Best first, each with its relevance. `topic` is other words that say what the question is about."""
    passages = [each for each in dict.fromkeys(passages) if is_in_tier(question, each.text) is not False]
    texts = [str(each) for each in passages]
    relevance = reranker.relevance(question, texts) if reranker else [0] * len(texts)
    measures = zip(
        passages, relevance, by_words_and_meaning(matcher, question, texts), shares_held(topic, texts), strict=True
    )
    scores = {
        passage: relevant + alike + _FOR_THE_TOPICS_WORDS * of_topic + _FOR_THE_THREAD * (passage.origin == "thread")
        for passage, relevant, alike, of_topic in measures
    }
    return dict(sorted(scores.items(), key=lambda each: -each[1]))


def by_words_and_meaning(matcher: Matcher, question: str, texts: Sequence[str]) -> list[float]:
    return [
        _FOR_THE_MATCHER * matcher.answer_odds(question, text) + _FOR_THE_QUESTIONS_WORDS * share
        for text, share in zip(texts, shares_held(question, texts), strict=True)
    ]
