"""Notices the small changes that the owner makes to drafts, and makes them in later ones."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from alfred.domain.replies import Preference
from alfred.text.sentences import sentences_of

TIMES_FOR_A_PREFERENCE = 3
_MOST_WORDS = 8
_MOST_CHARACTERS = 4000
_WORD = re.compile(r"\S+")
# A figure, a day, a link or a yes and no is the content of one reply, and never a matter of style.
_CONTENT = re.compile(r"[\d@\[\]]|://|www\.|day\b|\b(?:yes|no|not|never|cannot)\b|n['’]t\b", re.IGNORECASE)


def edits_between(drafted: str, sent: str) -> set[tuple[str, str]]:
    """Words replaced by others, and whole sentences left out."""
    drafted, sent = drafted[:_MOST_CHARACTERS], sent[:_MOST_CHARACTERS]
    before, after = _WORD.findall(drafted), _WORD.findall(sent)
    comparison = SequenceMatcher(None, before, after, autojunk=False)
    if comparison.ratio() < 0.5:  # written afresh
        return set()
    edits = set()
    for change, start, end, new_start, new_end in comparison.get_opcodes():
        old, new = " ".join(before[start:end]), " ".join(after[new_start:new_end])
        if change == "delete":
            edits |= {(sentence, "") for sentence in sentences_of(drafted) if sentence in old and len(sentence) > 12}
        elif change == "replace" and max(end - start, new_end - new_start) <= _MOST_WORDS and old in drafted:
            edits.add((old, new))
    return {(old, new) for old, new in edits if not _CONTENT.search(f"{old} {new}")}


def with_preferences(text: str, preferences: Iterable[Preference]) -> str:
    for each in preferences:
        spaces = "" if each.write else " ?"
        words = rf"(?<!\S){re.escape(each.instead_of)}(?!\S){spaces}"
        text = re.sub(words, each.write.replace("\\", r"\\"), text)
    return re.sub(r"\n{3,}", "\n\n", re.sub(r" +\n", "\n", text)).strip()
