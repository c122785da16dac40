"""Traces each figure, day, link and promise in a draft to its source."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from alfred.domain.replies import Source
from alfred.graphs.drafts.state import DraftingState, Part
from alfred.graphs.state import RunContext
from alfred.learning import claims
from alfred.networks.shipped import shipped_matcher
from alfred.text.sentences import sentences_of

OWNERS_WORDS = "What you told Alfred"
_SAME_MEANING = 0.6
_WORD = re.compile(r"[^\W\d_]{4,}|[\u3400-\u9fff]")
_FILLER = re.compile(
    r"afraid|also|about|been|cann?ot|course|does|from|glad|good|great|happy|have|just|make|need|only|please|sorry|suits"
    r"|sure|than|thanks?|that|them|then|there|these|they|this|unfortunately|very|well|were|what|when|which|will|with"
    r"|works?|would|your|able|look|forward|sounds|fine|after|each|into"
    r"|costs?|takes?|lasts?|price|charge|includes?|offer|accept|provide|located|available"
)
_YES_OR_NO = re.compile(
    r"\b(?:yes|no|not|ok(?:ay)?|fine|sure|accept|agree|confirm|decline|refuse|ja|oui|sí)\b|[好行不可]", re.I
)


@dataclass(frozen=True)
class _Witness:
    source: Source
    text: str
    is_owners: bool  # only the owner's own words can back a promise or a link


def share_of_words(sentence: str, source: str) -> float:
    """How much of what the sentence says is said in the source too, by the beginnings of its words."""
    wanted = {word[:4] for word in _WORD.findall(sentence.casefold()) if not _FILLER.fullmatch(word)}
    known = {word[:4] for word in _WORD.findall(source.casefold())}
    return len(wanted & known) / len(wanted) if wanted else 1.0


def trace(parts: Sequence[Part], state: DraftingState, context: RunContext) -> tuple[list[Source], list[str]]:
    """The sources that the parts rest on, and the stretches of them that rest on none."""
    backed: dict[Source, list[str]] = defaultdict(list)
    unsupported: list[str] = []
    for part in parts:
        text, witnesses = part.text or "", _witnesses(part, state, context)
        for witness in witnesses:
            if witness.is_owners and (witness.source.title == OWNERS_WORDS or _is_drawn_on(witness, text)):
                backed.setdefault(witness.source, [])
        for claim in [*claims.details_in(text), *claims.promises_in(text)]:
            if backer := next((each for each in witnesses if _backs(each, claim, part)), None):
                backed[_excerpted(backer, claim)].append(claim.stretch)
            else:
                unsupported.append(claim.stretch)
        unsupported += [*claims.gaps_in(text), *claims.talk_of_attachments(text)]
    sources = [Source(each.title, each.excerpt, tuple(dict.fromkeys(backs))) for each, backs in backed.items()]
    return sources, list(dict.fromkeys(unsupported))


def _witnesses(part: Part, state: DraftingState, context: RunContext) -> list[_Witness]:
    letter = state["letter"]
    witnesses = [_Witness(Source(fact.title, str(fact)), str(fact), True) for fact in part.facts]
    if part.told:
        witnesses.insert(0, _Witness(Source(OWNERS_WORDS, part.told), part.told, True))
    if context.typed_by_owner and part.task in ("reply", "restyle"):
        witnesses.append(_Witness(Source("Your earlier text", ""), context.current_text, True))
    witnesses.append(_Witness(Source("Their message", ""), f"{letter['subject']}\n\n{letter['words']}", False))
    for each in reversed(context.thread):
        witnesses.append(_Witness(Source(each.title, ""), each.words, each.by_owner))
    return witnesses


def _is_drawn_on(witness: _Witness, text: str) -> bool:
    return bool(witness.source.excerpt) and any(_says_the_same(each, witness.text) for each in sentences_of(text))


def _says_the_same(sentence: str, source: str) -> bool:
    has_content = share_of_words(sentence, "") == 0
    return has_content and (
        share_of_words(sentence, source) >= 0.5 or shipped_matcher().likeness(sentence, source) > _SAME_MEANING
    )


def _backs(witness: _Witness, claim: claims.Claim, part: Part) -> bool:
    if claim.key:
        return claims.holds(witness.text, claim) and (witness.is_owners or not claims.links_in(claim.stretch))
    if not witness.is_owners:
        return False
    # A yes or a no, or a fact that was found for a question, is about whatever was asked.
    is_an_answer = part.task in ("answer", "tell") or (
        witness.source.title == OWNERS_WORDS and bool(_YES_OR_NO.search(witness.text))
    )
    if is_an_answer and witness.source.excerpt and share_of_words(claim.stretch, f"{witness.text} {part.ask}") >= 0.5:
        return True
    return _says_the_same(claim.stretch, witness.text)


def _excerpted(witness: _Witness, claim: claims.Claim) -> Source:
    if witness.source.excerpt:
        return witness.source
    sentences = sentences_of(witness.text)
    if claim.key:
        return Source(witness.source.title, next((each for each in sentences if claims.holds(each, claim)), ""))
    return Source(witness.source.title, max(sentences, key=lambda each: share_of_words(claim.stretch, each)))
