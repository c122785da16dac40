"""Takes out of a dictation what is for Alfred's ears alone: "what a pest", or "be nice, even though he is one"."""

import re
from collections.abc import Sequence

from alfred.networks.matcher import Matcher
from alfred.networks.reader import Reader
from alfred.retrieve.checking import clause_kind, clauses_of

_BRACKETED = re.compile(r"\.? ?\(([^()]*)\)")
# Grammar only tells where a reason begins and ends. The reader tells whether it is one for a manner.
_REASON = r"(?:(?:even )?(?:al)?tho(?:ugh)?|even if|because|cos|since)\b[^,;.!?\n]*"
_WITH_A_REASON = re.compile(rf"(?i)(?<![^,;.!?\n])([^,;.!?\n]{{3,60}}?),? ({_REASON})")
_POINTING = re.compile(r"(?i)\b(?:that|this)(?: \w+){0,2}\W*$")
_BANS, _LIKE_A_BAN = ("Do not say that.", "Don't tell them that.", "Leave that out."), 0.44
_AFTERTHOUGHT = re.compile(r"(?i)(?<=\w) (?:but|and) ((?:be|keep|make|put|say|don'?t)(?: \w+){1,3})(?=[,;.!\n]|$)")


def without_asides(reader: Reader | None, matcher: Matcher, dictation: str) -> tuple[str, list[str]]:
    """What is left, and what was taken out."""
    asides: list[str] = []

    def unbracketed(found: re.Match[str]) -> str:
        clauses = [each.strip(" ,;.") for each in clauses_of(found[1])]
        kinds = dict(zip(clauses, _kinds_of(clauses, reader, matcher), strict=True))
        if list(kinds.values()) == ["aside"] and _bans_its_neighbour(found[1], matcher):
            return f", {found[1]}."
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
    kinds = zip(clauses, _kinds_of(clauses, reader, matcher), strict=True)
    if remarks := [each for each, kind in kinds if kind == "aside"]:
        dictation = "".join(each for each in clauses if each not in remarks).strip(" ,;")
    return dictation, [*asides, *(each.strip(" ,;.\n") for each in remarks)]


def _kinds_of(clauses: Sequence[str], reader: Reader | None, matcher: Matcher) -> list[str]:
    """A clause that reads as something to say is none, if "don't say that" follows it."""
    kinds = [clause_kind(reader, each) for each in clauses]
    bans = [at for at, each in enumerate(clauses) if kinds[at] == "aside" and _bans_its_neighbour(each, matcher)]
    return ["aside" if at + 1 in bans else kind for at, kind in enumerate(kinds)]


def _bans_its_neighbour(aside: str, matcher: Matcher) -> bool:
    return bool(_POINTING.search(aside)) and max(matcher.likeness(aside, each) for each in _BANS) > _LIKE_A_BAN


def apart_from_its_manner(reader: Reader | None, dictation: str) -> tuple[str, str]:
    """What to say, and how. Given the two as one, a small model writes "I'm grovelling a bit"."""

    def parted(found: re.Match[str]) -> str:
        return f", {found[1]}" if clause_kind(reader, found[1]) == "manner" else found[0]

    clauses = clauses_of(_AFTERTHOUGHT.sub(parted, dictation))
    manner = [each for each in clauses if clause_kind(reader, each) == "manner"]
    said = "".join(each for each in clauses if each not in manner).strip(" ,;\n")
    return (said, "".join(manner).strip(" ,;.\n")) if said and manner else (dictation, "")
