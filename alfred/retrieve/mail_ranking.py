"""Picks the stretches of mail that the reader should try for a question. It is quick, and decides nothing."""

import heapq
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from alfred.networks.loading import Networks
from alfred.retrieve.question_words import Term, plain
from alfred.retrieve.shared_words import share_held
from alfred.text.language import plain_language
from alfred.text.sentences import joined, sentences_of

_SHORTLISTED, _STRETCHES_WEIGHED, _STRETCHES_KEPT = 12, 5, 2  # the last two, of each message
_GLANCED_CHARACTERS, _STRETCH_BYTES = 1500, 320
_FOR_THE_TOPIC, _FOR_WORDS, _FOR_A_FOREIGN_LANGUAGE = 12.0, 1.9, 1.2
_FOR_A_STRETCHS_WORDS, _FOR_THE_MATCHER = 4.0, 0.5


@dataclass(frozen=True)
class Candidate:
    message: int
    people: str
    subject: str
    body: str

    @cached_property
    def whole(self) -> str:
        return plain(f"{self.people}\n{self.subject}\n{self.body}")


@dataclass(frozen=True)
class Query:
    networks: Networks
    question: str
    rarities: Mapping[Term, float]  # of its words in this mailbox, from 0 to 1

    def stretches(self, shortlist: Mapping[Candidate, float]) -> list[tuple[int, str]]:
        """Messages and words of theirs, the likeliest first."""
        scored = []
        for mail, glance in shortlist.items():
            scores = {text: glance + self._fit(mail, text) for text in self._likely(mail)}
            best = sorted(scores, key=lambda text: -scores[text])[:_STRETCHES_KEPT]
            scored += [(scores[text], mail.message, text) for text in best]
        return [(message, text) for _, message, text in sorted(scored, key=lambda each: -each[0])]

    def shortlist(self, candidates: Sequence[Candidate]) -> dict[Candidate, float]:
        """A question that names someone is answered only by mail that does too."""
        names = [term for term in self.rarities if term.is_name]
        named = [mail for mail in candidates if not names or any(name.is_in(mail.whole) for name in names)]
        glances = {mail: self._glance(mail) for mail in named}
        # Telling a language takes a while, so only mail that the bonus could put on the list is tried.
        least = min(heapq.nlargest(_SHORTLISTED, glances.values()), default=0) - _FOR_A_FOREIGN_LANGUAGE
        for mail in (each for each in named if glances[each] >= least and plain_language(each.body) != "en"):
            glances[mail] += _FOR_A_FOREIGN_LANGUAGE  # it can share no words
        return dict(sorted(glances.items(), key=lambda each: -each[1])[:_SHORTLISTED])

    def _glance(self, mail: Candidate) -> float:
        """Quick enough for hundreds of messages, and finds those that share no word with the question."""
        topic = self.networks.encoder.topic_of(f"{mail.subject}: {mail.body[:_GLANCED_CHARACTERS]}")
        words = sum(rarity for term, rarity in self.rarities.items() if term.is_in(mail.whole))
        return _FOR_THE_TOPIC * float(self._topic @ topic) + _FOR_WORDS * math.log1p(5 * words)

    @cached_property
    def _topic(self) -> NDArray[np.float32]:
        return self.networks.encoder.topic_of(self.question)

    def _likely(self, mail: Candidate) -> list[str]:
        stretches = list(_stretches_of(sentences_of(mail.body) or [mail.subject]))
        return sorted(stretches, key=lambda each: -share_held(self.rarities, each))[:_STRETCHES_WEIGHED]

    def _fit(self, mail: Candidate, text: str) -> float:
        odds = self.networks.matcher.answer_odds(self.question, f"{mail.subject}: {text}")
        return _FOR_THE_MATCHER * odds + _FOR_A_STRETCHS_WORDS * share_held(self.rarities, text)


def _stretches_of(sentences: list[str]) -> Iterator[str]:
    """They overlap by a sentence, since an answer often stands next to the one that names its matter."""
    start = 0
    while True:
        end = start + 1
        while end < len(sentences) and len(joined(sentences[start : end + 1]).encode()) <= _STRETCH_BYTES:
            end += 1
        yield joined(sentences[start:end])[: 2 * _STRETCH_BYTES]
        if end >= len(sentences):
            return
        start = max(end - 1, start + 1)
