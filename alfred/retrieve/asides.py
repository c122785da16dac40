"""Takes out of a dictation what is for Alfred's ears alone: "what a pest", or "be nice, even though he is one"."""

import re

from alfred.networks.reader import Reader
from alfred.retrieve.checking import clause_kind, clauses_of

_BRACKETED = re.compile(r"\.? ?\(([^()]*)\)")
# Grammar only tells where a reason begins and ends. The reader tells whether it is one for a manner.
_REASON = r"(?:(?:even )?(?:al)?tho(?:ugh)?|even if|because|cos|since)\b[^,;.!?\n]*"
_WITH_A_REASON = re.compile(rf"(?i)(?<![^,;.!?\n])([^,;.!?\n]{{3,60}}?),? ({_REASON})")


def without_asides(reader: Reader | None, dictation: str) -> tuple[str, list[str]]:
    """What is left, and what was taken out."""
    asides: list[str] = []

    def unbracketed(found: re.Match[str]) -> str:
        kinds = {each.strip(" ,;."): clause_kind(reader, each) for each in clauses_of(found[1])}
        if "manner" in kinds.values():  # all else in the brackets is the reason for it
            asides.extend(each for each in kinds if kinds[each] != "manner")
            return "".join(f". {each}" for each in kinds if kinds[each] == "manner") + "."
        asides.extend(each for each in kinds if kinds[each] == "aside")
        kept = [each for each in kinds if kinds[each] != "aside"]
        return found[0] if len(kept) == len(kinds) else f" ({', '.join(kept)})" if kept else "."

    def without_the_reason(found: re.Match[str]) -> str:
        if clause_kind(reader, found[1]) != "manner" and clause_kind(reader, found[2]) != "aside":
            return found[0]
        asides.append(found[2])
        return found[1]

    dictation = _WITH_A_REASON.sub(without_the_reason, _BRACKETED.sub(unbracketed, dictation))
    clauses = clauses_of(dictation)
    if remarks := [each for each in clauses if clause_kind(reader, each) == "aside"]:
        dictation = "".join(each for each in clauses if each not in remarks).strip(" ,;")
    return dictation, [*asides, *(each.strip(" ,;.\n") for each in remarks)]


def apart_from_its_manner(reader: Reader | None, dictation: str) -> tuple[str, str]:
    """What to say, and how. Given the two as one, a small model writes "I'm grovelling a bit"."""
    clauses = clauses_of(dictation)
    manner = [each for each in clauses if clause_kind(reader, each) == "manner"]
    said = "".join(each for each in clauses if each not in manner).strip(" ,;\n")
    return (said, "".join(manner).strip(" ,;.\n")) if said and manner else (dictation, "")
