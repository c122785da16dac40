"""Finds the sentences of a message that ask something of its reader, and ties reworded asks back to them."""

import re
from collections.abc import Sequence

from alfred.domain.replies import Ask
from alfred.networks.shipped import shipped_matcher
from alfred.retrieve.question_words import plain, terms_of
from alfred.text.language import plain_language

_SENTENCES_AT_EACH_END, _SENTENCES_OF_CONTEXT = 30, 3
_STATING, _ASKING_WITH_A_MARK, _ASKING = 0.05, 0.15, 0.4
_LETTERED = re.compile(r"\(?[a-h]\) ")
_ALIKE = 0.35


def context_of(subject: str, before: Sequence[str]) -> str:
    return " | ".join(filter(None, [subject, " ".join(before[-_SENTENCES_OF_CONTEXT:])]))


def asking_odds(sentences: Sequence[str], subject: str = "") -> dict[str, float]:
    """For each sentence, in order, the probability that it asks. Of a long message, only both ends are read."""
    ends = list(sentences)
    del ends[_SENTENCES_AT_EACH_END:-_SENTENCES_AT_EACH_END]
    kinds = shipped_matcher().ask_kinds
    odds = {each: 1 - kinds(each, context_of(subject, ends[:index]))[None] for index, each in enumerate(ends)}
    # Items of one list are all asks or none, though only some may be worded as such.
    items = {each: odds[each] for each in odds if _LETTERED.match(each)}
    return odds | dict.fromkeys(items, max(items.values(), default=0))


def statements(sentences: Sequence[str], subject: str) -> list[str]:
    """Those that plainly ask nothing."""
    return [each for each, odds in asking_odds(sentences, subject).items() if odds < _STATING]


def asking_sentences(sentences: Sequence[str], subject: str = "") -> list[str]:
    odds = asking_odds(sentences, subject)
    return [each for each in odds if odds[each] > (_ASKING_WITH_A_MARK if each.endswith(("?", "？")) else _ASKING)]


def anchored(reworded: Sequence[str], asking: Sequence[str], others: Sequence[str] = ()) -> list[Ask]:
    """Each with the sentence that it comes from. One that the model overlooked counts as it stands."""
    likeness = shipped_matcher().likeness

    if len(reworded) > len(asking):
        closest = {max(reworded, key=lambda text: likeness(text, each)) for each in asking}
        reworded = [each for each in reworded if each in closest or not _is_made_up(each, asking, others)]
    asks = [Ask(text, max(asking, key=lambda each: likeness(text, each))) for text in reworded]
    nearest = {each: max((likeness(text, each) for text in reworded), default=0) for each in asking}
    overlooked = sorted(nearest, key=nearest.__getitem__)[: max(len(asking) - len(reworded), 0)]
    asks += [Ask(each, each, stands_alone=False) for each in overlooked if nearest[each] < _ALIKE]
    return asks


def _is_made_up(ask: str, asking: Sequence[str], stating: Sequence[str]) -> bool:
    """A model turns the sender's statements into questions too. Such a one has their words, and none of an ask's."""
    terms, asked = terms_of(ask), plain(" ".join(asking))
    if any(term.is_in(asked) for term in terms) or " ".join(plain(ask).split()[:2]) in asked:
        return False
    stated = plain(" ".join(stating))
    return sum(term.is_in(stated) for term in terms) > len(terms) / 2 and plain_language(asked) == "en"
