"""Puts passages in the order in which the reader should try them."""

from collections.abc import Sequence
from typing import NamedTuple

from alfred.domain.replies import Passage
from alfred.networks.matcher import Matcher
from alfred.networks.reranker import Reranker
from alfred.retrieve.shared_words import shares_held
from alfred.retrieve.tiers import is_in_tier, off_the_scale

# Added to the reranker's log-odds. The matcher knows other languages, and the words of mail.
_FOR_THE_MATCHER, _FOR_THE_QUESTIONS_WORDS, _FOR_THE_THREAD = 0.4, 4.0, 3.0
_FOR_THE_MESSAGES_MEANING, _FOR_THE_MESSAGES_WORDS = 10.0, 20.0
_MOST_WORDS_SHARED = 0.25  # only a message of one line shares more


class Relevance(NamedTuple):
    to_the_ask: float = 0
    to_the_message: float = 0  # which holds what a rewording leaves out


def ranked(
    matcher: Matcher, reranker: Reranker | None, question: str, message: str, passages: Sequence[Passage]
) -> dict[Passage, Relevance]:
    """Best first. `message` is the one that asks the question, if any."""
    ruled_out = off_the_scale(passages, question, message)
    ruled_out |= {each for each in passages if is_in_tier(question, each.text) is False}
    passages = [each for each in dict.fromkeys(passages) if each not in ruled_out]
    texts = [str(each) for each in passages]
    reranked = reranker.relevance(question, texts) if reranker else [0] * len(texts)
    measures = zip(
        passages, reranked, by_words_and_meaning(matcher, question, texts), _near(matcher, message, texts), strict=True
    )
    ranking = {
        passage: Relevance(relevant + alike + _FOR_THE_THREAD * (passage.origin == "thread"), near)
        for passage, relevant, alike, near in measures
    }
    return dict(sorted(ranking.items(), key=lambda each: -sum(each[1])))


def by_words_and_meaning(matcher: Matcher, question: str, texts: Sequence[str]) -> list[float]:
    return [
        _FOR_THE_MATCHER * matcher.answer_odds(question, text) + _FOR_THE_QUESTIONS_WORDS * share
        for text, share in zip(texts, shares_held(question, texts), strict=True)
    ]


def _near(matcher: Matcher, message: str, texts: Sequence[str]) -> list[float]:
    if not message:
        return [0] * len(texts)
    return [
        _FOR_THE_MESSAGES_MEANING * matcher.likeness(message, text)
        + _FOR_THE_MESSAGES_WORDS * min(share, _MOST_WORDS_SHARED)
        for text, share in zip(texts, shares_held(message, texts), strict=True)
    ]
