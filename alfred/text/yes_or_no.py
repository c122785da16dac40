"""Takes the opening yes or no off an answer. A small model often picks the wrong one, and the reader cannot tell."""

import re

_OPENING = re.compile(
    r"\s*(?:(?:sorry|unfortunately),? )?(?:yes|no|I['’]m afraid not|unfortunately not)"
    r"(?: ?[,.;:!–—]| -|$)\s*(?:(?:but|and|as|because) (?!long as|soon as|of ))?",
    re.IGNORECASE,
)
_WORDS_QUOTED = 3


def without_yes_or_no(answer: str, source: str) -> str:
    """It stays where the source itself says so in the same words, as in a list of questions and answers."""
    if not (opening := _OPENING.match(answer)):
        return answer
    if len(words := answer.split()[:_WORDS_QUOTED]) == _WORDS_QUOTED and " ".join(words) in source:
        return answer
    rest = answer[opening.end() :]
    return rest[:1].upper() + rest[1:]
