"""Takes out of a dictation the owner's private reasons for a manner: "be nice, even though he is a pest"."""

import re

from alfred.networks.reader import Reader
from alfred.retrieve.checking import clause_kind, clauses_of

_BRACKETED = re.compile(r"\.? ?\(([^()]*)\)")
# Grammar only tells where a reason begins and ends. The reader tells whether it is one for a manner.
_WITH_A_REASON = re.compile(
    r"(?i)(?<![^,;.!?\n])([^,;.!?\n]{3,60}?),? (?:(?:even )?(?:al)?tho(?:ugh)?|even if|because|cos|since)\b[^,;.!?\n]*"
)


def without_asides(reader: Reader | None, dictation: str) -> str:
    def unbracketed(found: re.Match[str]) -> str:
        manner = next((each for each in clauses_of(found[1]) if clause_kind(reader, each) == "manner"), "")
        return f". {manner.strip(' ,;.')}." if manner else found[0]

    def without_the_reason(found: re.Match[str]) -> str:
        return found[1] if clause_kind(reader, found[1]) == "manner" else found[0]

    return _WITH_A_REASON.sub(without_the_reason, _BRACKETED.sub(unbracketed, dictation))
