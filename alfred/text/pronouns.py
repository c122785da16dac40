"""Turns English pronouns round, where grammar alone tells how."""

import re

_NO_NOUN = "an?|the|to|at|on|in|by|for|with|about|that|if|know|back"
_POSSESSIVE = re.compile(rf"\b(?:his|their)\b|\bher\b(?= (?!(?:{_NO_NOUN})\b)\w)")
_PERSONAL = re.compile(
    r"\b(?:him|her|them)\b|\b(?i:s?he)(?= (?:can|could|may|must|should|will|would)\b|['’](?:ll|d)\b)"
)
_IRREGULAR = {"is": "are", "was": "were", "has": "have", "does": "do", "goes": "go"}
_WITH_A_VERB = re.compile(rf"\b([Ss]he|[Hh]e) ({'|'.join(_IRREGULAR)}|[a-z]+(?<![iho]e)(?<!se)(?<!way)s)\b")


def in_second_person(sentence: str) -> str:
    turned = _PERSONAL.sub(lambda found: _you(found[0]), _POSSESSIVE.sub("your", sentence))
    return _WITH_A_VERB.sub(lambda found: f"{_you(found[1])} {_IRREGULAR.get(found[2], found[2][:-1])}", turned)


def _you(pronoun: str) -> str:
    return "You" if pronoun.istitle() else "you"
