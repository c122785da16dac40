"""Ranks messages by how well they answer a question, and finds the words in each that do."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from alfred.learning.matcher import Matcher
from alfred.learning.question_words import Term, plain, terms_of
from alfred.learning.sentences import sentences_of
from alfred.learning.shared_words import share_held

_MOST_SENTENCES, _MOST_WORDS = 12, 40  # of one message, read by the network
_EXCERPT_CHARACTERS = 420
_FOR_WORDS, _FOR_THE_PERSON, _FOR_NEAR_WORDS, _FOR_MEANING = 12.0, 2.0, 4.0, 8.0
_FROM_ODDS, _FOR_THE_SIDE = 0.25, 1.5
_UNLIKE, _SYNONYM = 0.62, 0.97  # the likeness of two words
_OWN_WORDS = re.compile(r"\b(?:did|have|had) I\b|\bI (?:said|told|wrote|sent|quoted|offered|promised)\b", re.IGNORECASE)
_ANSWERS_ABOVE = 9.0
_AS_GOOD_WITHIN = 2.0


@dataclass(frozen=True)
class Candidate:
    message: int
    sender: str
    recipients: str
    subject: str
    body: str
    is_own: bool


@dataclass(frozen=True)
class Ranked:
    message: int
    excerpt: str
    score: float


def answering(
    question: str, weights: Mapping[Term, float], candidates: Sequence[Candidate], matcher: Matcher
) -> list[Ranked]:
    """Best first, and empty if none is likely to answer it. Of equals, the earlier candidate wins."""
    ranked = sorted((_ranked(question, weights, each, matcher) for each in candidates), key=lambda each: -each.score)
    return [each for each in ranked if each.score > max(_ANSWERS_ABOVE, ranked[0].score - _AS_GOOD_WITHIN)]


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
    met = _met(weights, whole, f"{mail.subject} {excerpt}", matcher)
    # The right sender is not enough: they may never have written of that matter.
    held = [sum(part[term] * met[term] for term in part) / sum(part.values()) for part in (weights, topic or weights)]
    person = plain(mail.recipients if mail.is_own else mail.sender)
    score = (
        _FOR_WORDS * sum(held) / 2
        + _FOR_THE_PERSON * any(term.is_in(person) for term in names or weights)
        + _FOR_THE_SIDE * (mail.is_own * (1 if _OWN_WORDS.search(question) else -1))
        + _FOR_MEANING * matcher.likeness(question, f"{mail.subject}: {excerpt}")
        + fits[best]
    )
    return Ranked(mail.message, excerpt, score)


def _met(terms: Iterable[Term], whole: str, excerpt: str, matcher: Matcher) -> dict[Term, float]:
    """From 0 to 1. People seldom ask in the sender's words, so a word of like meaning counts in part."""
    text, words = plain(whole), [each.word for each in terms_of(excerpt)[:_MOST_WORDS]]

    def nearness(term: Term) -> float:
        likeness = max((matcher.likeness(term.word, word) for word in words), default=0)
        return min(max((likeness - _UNLIKE) / (_SYNONYM - _UNLIKE), 0), 1)

    return {term: 1 if term.is_in(text) else 0 if term.is_name else nearness(term) for term in terms}


def _around(sentences: list[str], best: int) -> str:
    """The answer often stands next to the sentence that names its matter."""
    start, end = best, best + 1
    for wider in ((0, 1), (1, 0)) * 4:
        first, last = max(start - wider[0], 0), end + wider[1]
        if len(" ".join(sentences[first:last])) <= _EXCERPT_CHARACTERS:
            start, end = first, last
    return " ".join(sentences[start:end])[: 2 * _EXCERPT_CHARACTERS]
