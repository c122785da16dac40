"""Turns English pronouns round, as far as no verb must change with them."""

import re

_NO_NOUN = "an?|the|to|at|on|in|by|for|with|about|that|if|know|back"
_POSSESSIVE = re.compile(rf"\b(?:his|their)\b|\bher\b(?= (?!(?:{_NO_NOUN})\b)\w)")
_PERSONAL = re.compile(
    r"\b(?:him|her|them)\b|\b(?i:s?he)(?= (?:can|could|may|must|should|will|would)\b|['’](?:ll|d)\b)"
)


def in_second_person(sentence: str) -> str:
    return _PERSONAL.sub(lambda found: "You" if found[0].istitle() else "you", _POSSESSIVE.sub("your", sentence))
