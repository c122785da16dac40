"""Finds the sentences of a message that ask something of its reader, and ties reworded asks back to them."""

import re
from collections.abc import Sequence

from alfred.domain.replies import Ask
from alfred.networks.shipped import shipped_matcher

_SENTENCES_AT_EACH_END, _SENTENCES_OF_CONTEXT = 30, 3
_STATING, _ASKING_WITH_A_MARK, _ASKING = 0.05, 0.15, 0.4
_LETTERED = re.compile(r"\(?[a-h]\) ")
_ALIKE, _PLAINLY_CLOSER = 0.35, 0.3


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

    def is_made_up(text: str) -> bool:
        """A model turns the sender's statements into questions too."""
        stated, asked = (max((likeness(text, one) for one in each), default=0) for each in (others, asking))
        return stated > asked + _PLAINLY_CLOSER

    if len(reworded) > len(asking):
        reworded = [each for each in reworded if not is_made_up(each)]
    asks = [Ask(text, max(asking, key=lambda each: likeness(text, each))) for text in reworded]
    nearest = {each: max((likeness(text, each) for text in reworded), default=0) for each in asking}
    overlooked = sorted(nearest, key=nearest.__getitem__)[: max(len(asking) - len(reworded), 0)]
    asks += [Ask(each, each, stands_alone=False) for each in overlooked if nearest[each] < _ALIKE]
    return asks
