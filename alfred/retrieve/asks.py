"""Finds the sentences of a message that ask something of its reader, and ties reworded asks back to them."""

from collections.abc import Sequence

from alfred.domain.replies import Ask
from alfred.networks.shipped import shipped_matcher
from alfred.retrieve.shared_words import shares_held

_SENTENCES_AT_EACH_END, _SENTENCES_OF_CONTEXT = 30, 3
_MAY_ASK, _ASKING, _SURELY_ASKING = 0.15, 0.4, 0.85
_ALIKE, _NEARLY_AS_ALIKE = 0.3, 0.12
_FOR_SHARED_WORDS = 0.3


def context_of(subject: str, before: Sequence[str]) -> str:
    return " | ".join(filter(None, [subject, " ".join(before[-_SENTENCES_OF_CONTEXT:])]))


def asking_odds(sentences: Sequence[str], subject: str = "") -> dict[str, float]:
    """For each sentence, in order, the probability that it asks. Of a long message, only both ends are read."""
    ends = list(sentences)
    del ends[_SENTENCES_AT_EACH_END:-_SENTENCES_AT_EACH_END]
    kinds = shipped_matcher().ask_kinds
    return {each: 1 - kinds(each, context_of(subject, ends[:index]))[None] for index, each in enumerate(ends)}


def asking_sentences(sentences: Sequence[str], subject: str = "") -> list[str]:
    """Those that ask outright, or else those that may only lead up to an ask."""
    odds = asking_odds(sentences, subject)
    outright = [each for each in odds if odds[each] > (_MAY_ASK if each.endswith(("?", "？")) else _SURELY_ASKING)]
    return outright or [each for each in odds if odds[each] > _ASKING]


def anchored(reworded: Sequence[str], sentences: Sequence[str], subject: str) -> list[Ask]:
    """A model makes up asks, and overlooks some. Each must come from a sentence that asks, and each of those counts."""
    odds, asking = asking_odds(sentences, subject), asking_sentences(sentences, subject)
    asks, covered = [], set()
    for text in reworded:
        likeness = _likeness(text, list(odds))
        least = max(max(likeness.values(), default=0) - _NEARLY_AS_ALIKE, _ALIKE)
        near = [each for each in odds if likeness[each] >= least and odds[each] > _MAY_ASK]
        if near:
            asks.append(Ask(text, max(near, key=lambda each: likeness[each] + (each in asking))))
            covered.update(near)
    # An ask that names its subject may be more like the sentence that it took the subject from.
    strays = [text for text in reworded if text not in {ask.text for ask in asks}]
    for sentence in (each for each in asking if each not in covered):
        likeness = _likeness(sentence, strays)
        text = max(strays, key=likeness.__getitem__, default=sentence)
        asks.append(Ask(text if likeness.get(text, 0) > _ALIKE else sentence, sentence))
        strays = [each for each in strays if each != asks[-1].text]
    return sorted(asks, key=lambda ask: list(odds).index(ask.quote))


def _likeness(text: str, others: Sequence[str]) -> dict[str, float]:
    shares = zip(others, shares_held(text, others), strict=True)
    return {each: shipped_matcher().likeness(text, each) + _FOR_SHARED_WORDS * share for each, share in shares}
