"""Turns English pronouns round. Whom a pronoun means is for the reader to say; this is only the grammar."""

import re
from collections.abc import Callable

_PRONOUN = re.compile(
    r"\b(?:(?P<subject>s?he|they)(?P<ending>['’](?:s|ll|d|re|ve)|(?<=he)s|(?<=they)(?:re|ll|ve))?"
    r"|him(?:self)?|her(?:s|self)?|them|his|theirs?)\b",
    re.IGNORECASE,
)
_VERB = re.compile(r" (is|was|has|does|goes|[a-z]+(?<![iho]e)(?<!s)(?<!se)(?<!way)s)(n['’]?t)?\b")
_IRREGULAR = {"is": "are", "was": "were", "has": "have", "does": "do", "goes": "go"}
_FORMS = {"his": "your", "their": "your", "hers": "yours", "theirs": "yours"}
_FORMS |= dict.fromkeys(("himself", "herself"), "yourself")
# "her" is "you" where no noun follows, or where it is the one who is told or given something.
_NO_NOUN = re.compile(r"\W*$|[^\w ]| (?:\d|(?:an?|the|to|at|on|in|by|for|with|about|that|if|know|back|and)\b)")
_TAKES_A_PERSON = re.compile(r"(?i)\b(?:tell|ask|give|offer|owe|remind|thank|ring|call|see|meets?) $")
_PERFECT = re.compile(r" (?:got|been|had|paid)\b")
_REQUESTING = re.compile(r"(?i)(^|[,.;] |\band )(?:ask|tell) you to ")
_REPORTING = re.compile(
    r"(?i)(^|[,.;] |\band )(?:say |tell (?:you|him|her|them) |let (?:you|him|her|them) know )(?:that )?"
    r"(?!(?:to|about|how|where|when|if)\b)"
)


def in_second_person(text: str, means_the_reader: Callable[[int, int], bool]) -> str:
    """`means_the_reader` is given where each pronoun starts and ends."""
    for found in reversed([each for each in _PRONOUN.finditer(text) if means_the_reader(*each.span())]):
        before, after = text[: found.start()], text[found.end() :]
        word = _you(found, before, after)
        if found[0].lower() in ("he", "she") and (verb := _VERB.match(after)):
            after = f" {_IRREGULAR.get(verb[1], verb[1][:-1])}{after[verb.end(1) :]}"
        text = before + (word.capitalize() if found[0][0].isupper() else word) + after
    return text


def as_direct_speech(dictation: str) -> str:
    """Without "say", "tell her" and "ask her to", which a model would repeat."""
    return _REQUESTING.sub(r"\1please ", _REPORTING.sub(r"\1", dictation))


def _you(found: re.Match[str], before: str, after: str) -> str:
    pronoun, ending = found[0].lower(), (found["ending"] or "").lstrip("'’").lower()
    if ending == "s":
        return "you've" if _PERFECT.match(after) else "you're"
    if ending:
        return f"you'{ending}"
    if pronoun == "her" and not _NO_NOUN.match(after) and not _TAKES_A_PERSON.search(before):
        return "your"
    return _FORMS.get(pronoun, "you")
