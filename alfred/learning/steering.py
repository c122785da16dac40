"""Reads what the owner tells Alfred about a draft."""

import re
from dataclasses import replace

from alfred.domain.replies import Brief
from alfred.text.masking import masked

_MANNER = re.compile(
    r"(?:(?:and|but|please|just|keep|make|it|this|be|sound|write|say|a|bit|little|much|more|less|very|too|not|so) +)*"
    r"(?:short(?:er|en)?|brief(?:er|ly)?|concise|long(?:er)?|(?:in)?formal(?:ly)?|casual|warm(?:er)?|friendl(?:y|ier)"
    r"|polite(?:r|ly)?|firm(?:er)?|direct|professional|nicer?|simple[r]?|apologetic)(?: (?:it|please|tone))*"
    r"|(?:再|更)?(?:简短|正式|客气|短)(?:一?点|一?些)?",
    re.IGNORECASE,
)
_CLAUSE = re.compile(r"([,;，；]\s*|[.。](?:\s+|$)| (?=(?:and|but) ))")


def steered(brief: Brief, words: str) -> Brief:
    """New words on what to say replace the earlier ones. A wish for another manner alone leaves them standing."""
    pieces = _CLAUSE.split(masked(words.strip()))
    clauses = list(zip(pieces[::2], [*pieces[1::2], ""], strict=True))
    manner = ", ".join(clause for clause, _ in clauses if _MANNER.fullmatch(clause))
    say = "".join(clause + mark for clause, mark in clauses if not _MANNER.fullmatch(clause)).strip(" ,;，；")
    return replace(brief, say=say or brief.say, manner=manner)


def answered(brief: Brief, ask: str, answer: str) -> Brief:
    return replace(brief, manner="", answers=tuple((dict(brief.answers) | {ask: masked(answer.strip())}).items()))
