"""Ranks messages by how well they answer a question, and finds the words in each that do."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from alfred.learning.matcher import Matcher
from alfred.learning.question_words import Term, plain
from alfred.learning.sentences import sentences_of

_MOST_SENTENCES = 12  # of one message, read by the network
_EXCERPT_CHARACTERS = 420
_FOR_WORDS, _FOR_THE_SENDER, _FOR_NEAR_WORDS, _FOR_MEANING = 12.0, 2.0, 4.0, 8.0
_FROM_ODDS = 0.25
_ANSWERS_ABOVE = 8.0
_AS_GOOD_WITHIN = 2.0


@dataclass(frozen=True)
class Candidate:
    message: int
    sender: str
    recipients: str
    subject: str
    body: str


@dataclass(frozen=True)
class Ranked:
    message: int
    excerpt: str
    score: float


def rarity(holding: int, among: int) -> float:
    """A word that no message holds may be the asker's own for something, so it weighs no more than a rare one."""
    return math.log(1 + among / max(holding, 1))


def answering(
    question: str, weights: Mapping[Term, float], candidates: Sequence[Candidate], matcher: Matcher
) -> list[Ranked]:
    """Best first, and empty if none is likely to answer it. Of equals, the earlier candidate wins."""
    ranked = sorted((_ranked(question, weights, each, matcher) for each in candidates), key=lambda each: -each.score)
    return [each for each in ranked if each.score > max(_ANSWERS_ABOVE, ranked[0].score - _AS_GOOD_WITHIN)]


def share_held(weights: Mapping[Term, float], text: str) -> float:
    text = plain(text)
    return sum(weight for term, weight in weights.items() if term.is_in(text)) / (sum(weights.values()) or 1)


def _ranked(question: str, weights: Mapping[Term, float], mail: Candidate, matcher: Matcher) -> Ranked:
    people = plain(f"{mail.sender} {mail.recipients}")
    whole = f"{people}\n{mail.subject}\n{mail.body}"
    names = {term: 1.0 for term in weights if term.is_name}
    if names and not share_held(names, whole):
        return Ranked(mail.message, "", -math.inf)
    topic = {term: weight for term, weight in weights.items() if not term.is_in(people)}
    sentences = sentences_of(mail.body) or [mail.subject]
    likely = sorted(range(len(sentences)), key=lambda at: -share_held(topic, sentences[at]))[:_MOST_SENTENCES]
    fits = {
        at: _FROM_ODDS * matcher.answer_odds(question, sentences[at])
        + _FOR_NEAR_WORDS * share_held(topic, sentences[at])
        for at in likely
    }
    best = max(fits, key=fits.__getitem__)
    excerpt = _around(sentences, best)
    # The right sender is not enough: they may never have written of that matter.
    held = (share_held(weights, whole) + share_held(topic, whole)) / 2 if topic else 1.0
    score = (
        _FOR_WORDS * held
        + _FOR_THE_SENDER * any(term.is_in(plain(mail.sender)) for term in names or weights)
        + _FOR_MEANING * matcher.likeness(question, f"{mail.subject}: {excerpt}")
        + fits[best]
    )
    return Ranked(mail.message, excerpt, score)


def _around(sentences: list[str], best: int) -> str:
    """The answer often stands next to the sentence that names its matter."""
    start, end = best, best + 1
    for wider in ((0, 1), (1, 0)) * 4:
        first, last = max(start - wider[0], 0), end + wider[1]
        if len(" ".join(sentences[first:last])) <= _EXCERPT_CHARACTERS:
            start, end = first, last
    return " ".join(sentences[start:end])[: 2 * _EXCERPT_CHARACTERS]
