"""Ranks messages by how well they answer a question, and finds the words in each that do."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from alfred.networks.shipped import shipped_encoder, shipped_matcher
from alfred.retrieve.question_words import Term, plain
from alfred.retrieve.shared_words import share_held
from alfred.text.language import detect_language
from alfred.text.sentences import sentences_of

_SHORTLISTED, _MOST_SENTENCES = 14, 12  # for the network, which is slow
_GLANCED_CHARACTERS, _EXCERPT_CHARACTERS = 1500, 420
_OWN_WORDS = re.compile(r"\b(?:did|have|had) I\b|\bI (?:said|told|wrote|sent|quoted|offered|promised)\b", re.IGNORECASE)
_LATEST_WORD = re.compile(r"\b(?:now|in the end|new|latest|final|finally|ends? up|eventually|moved)\b", re.IGNORECASE)
_AT_A_GLANCE = {"topic": 12.0, "words": 1.9, "own": -3.7, "own_wanted": 7.8, "foreign": 2.4}
# Log-odds against "nothing answers", as `python -m training.mail_ranking` fits them.
_WEIGHTS = {
    "topic": 1.29,
    "words": 1.06,
    "own": -2.13,
    "own_wanted": 6.14,
    "foreign": 1.17,
    "odds": 0.42,
    "unmet": -7.03,
    "matter_unmet": -8.82,
    "person": 0.87,
    "followed": -1.69,
    "latest_wanted": 2.64,
    "always": 7.54,
}
_AS_GOOD_WITHIN = 1.5
_FOR_AN_EXCERPTS_WORDS = 16.0


@dataclass(frozen=True)
class Candidate:
    message: int
    sender: str
    recipients: str
    subject: str
    body: str
    is_own: bool
    follows: bool  # an earlier message of its sender's in the conversation
    is_followed: bool  # by a later one

    @cached_property
    def whole(self) -> str:
        return plain(f"{self.sender} {self.recipients}\n{self.subject}\n{self.body}")

    @property
    def opening(self) -> str:
        return f"{self.subject}: {self.body[:_GLANCED_CHARACTERS]}"


@dataclass(frozen=True)
class Ranked:
    message: int
    excerpt: str
    score: float


@dataclass(frozen=True)
class Query:
    question: str
    rarities: Mapping[Term, float]  # of its words in this mailbox, from 0 to 1

    def answering(self, candidates: Sequence[Candidate]) -> list[Ranked]:
        """Best first, and empty if none is likely to answer it. Of equals, the earlier candidate wins."""
        scored = [(_sum(_WEIGHTS, self.signs(each)), each) for each in self.shortlist(candidates)]
        scored.sort(key=lambda each: -each[0])
        good = [(score, mail) for score, mail in scored if score > max(0, scored[0][0] - _AS_GOOD_WITHIN)]
        return [Ranked(mail.message, self._excerpt(mail), score) for score, mail in good]

    def shortlist(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """A question that names someone is answered only by mail that does too."""
        names = [term for term in self.rarities if term.is_name]
        named = [mail for mail in candidates if not names or any(name.is_in(mail.whole) for name in names)]
        return sorted(named, key=lambda mail: -_sum(_AT_A_GLANCE, self._glance(mail)))[:_SHORTLISTED]

    def signs(self, mail: Candidate) -> dict[str, float]:
        matcher, person = shipped_matcher(), plain(mail.recipients if mail.is_own else mail.sender)
        sentences = sentences_of(mail.body)
        read = [mail.subject, mail.sender.partition("<")[0], *(sentences[at] for at in self._likely(mail, sentences))]
        matter = " ".join(term.word for term in self._matter(mail))
        return self._glance(mail) | {
            "odds": matcher.answer_odds(self.question, mail.opening),
            "unmet": matcher.share_unmet(self.question, read),
            # The right sender is not enough: they may never have written of that matter.
            "matter_unmet": matcher.share_unmet(matter or self.question, read),
            "person": any(term.is_in(person) for term in self.rarities),
            "followed": mail.is_followed,
            "latest_wanted": mail.follows and bool(_LATEST_WORD.search(self.question)),
            "always": 1,
        }

    def _glance(self, mail: Candidate) -> dict[str, float]:
        """Quick enough for hundreds of messages, and finds those that share no word with the question."""
        return {
            "topic": float(self._topic @ shipped_encoder().topic_of(mail.opening)),
            "words": math.log1p(5 * sum(rarity for term, rarity in self.rarities.items() if term.is_in(mail.whole))),
            "own": mail.is_own,
            "own_wanted": mail.is_own and bool(_OWN_WORDS.search(self.question)),
            # Makes up for the words that such a message cannot share.
            "foreign": detect_language(mail.body) not in ("en", self._language),
        }

    @cached_property
    def _topic(self) -> NDArray[np.float32]:
        return shipped_encoder().topic_of(self.question)

    @cached_property
    def _language(self) -> str:
        return detect_language(self.question)

    def _matter(self, mail: Candidate) -> dict[Term, float]:
        people = plain(f"{mail.sender} {mail.recipients}")
        return {term: rarity for term, rarity in self.rarities.items() if not term.is_in(people)}

    def _likely(self, mail: Candidate, sentences: list[str]) -> list[int]:
        matter = self._matter(mail)
        return sorted(range(len(sentences)), key=lambda at: -share_held(matter, sentences[at]))[:_MOST_SENTENCES]

    def _excerpt(self, mail: Candidate) -> str:
        sentences, matter = sentences_of(mail.body) or [mail.subject], self._matter(mail)

        def fit(at: int) -> float:
            odds = shipped_matcher().answer_odds(self.question, sentences[at])
            return odds + _FOR_AN_EXCERPTS_WORDS * share_held(matter, sentences[at])

        return _around(sentences, max(self._likely(mail, sentences), key=fit))


def _sum(weights: Mapping[str, float], signs: Mapping[str, float]) -> float:
    return sum(weight * signs[name] for name, weight in weights.items())


def _around(sentences: list[str], best: int) -> str:
    """The answer often stands next to the sentence that names its matter."""
    start, end = best, best + 1
    for wider in ((0, 1), (1, 0)) * 4:
        first, last = max(start - wider[0], 0), end + wider[1]
        if len(" ".join(sentences[first:last])) <= _EXCERPT_CHARACTERS:
            start, end = first, last
    return " ".join(sentences[start:end])[: 2 * _EXCERPT_CHARACTERS]
