"""Leaves out what the owner has since taken back, so that no draft repeats it."""

import re
from collections.abc import Sequence

from alfred.learning.claims import days_in

_CHANGES = re.compile(
    r"\b(?:change of plans?|changed?|instead|correction|make (?:it|that)|moved?|rescheduled?|after all|actually"
    r"|scratch that|I meant|stattdessen|korrektur|verschoben|plutôt|finalement|en cambio)\b|改[为到成]|更正",
    re.IGNORECASE,
)
_HOUR = re.compile(r"\b\d{1,2}(?::\d\d| ?[ap]\.?m\b)|\bnoon\b|\d点", re.IGNORECASE)
_AMOUNT = re.compile(r"[$€£¥]\s?\d|\d\s?[€元]")


def still_standing(letters: Sequence[Sequence[str]]) -> list[list[str]]:
    """Takes the sentences of the owner's letters in one conversation, newest letter first."""
    changed: set[str] = set()
    standing = []
    for sentences in letters:
        standing.append([each for each in sentences if not _details(each) & changed])
        for index, sentence in enumerate(sentences):
            if _CHANGES.search(sentence):
                changed |= _details(sentence) or _details(" ".join(sentences[index + 1 : index + 2]))
    return standing


def _details(sentence: str) -> set[str]:
    found = {"hour": _HOUR.search(sentence), "amount": _AMOUNT.search(sentence), "day": days_in(sentence)}
    return {kind for kind, is_there in found.items() if is_there}
