"""Finds the sentences of a message that ask something of its reader."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from alfred.domain.replies import AskKind
from alfred.networks.matcher import Matcher
from alfred.text.sentences import sentences_of

_SENTENCES_AT_EACH_END = 30
_MOST_ASKS = 6
_SENTENCES_OF_CONTEXT = 3
_ASKING_WITH_A_MARK, _ASKING, _SURELY_ASKING = 0.15, 0.4, 0.85
_PLEASANTRY = re.compile(r"how (?:are|have) (?:you|things)|how(?:'s|’s| is) (?:it|life|everything)", re.IGNORECASE)
_HOW_TO_REPLY = re.compile(
    r"(?:just |simply |you can )?reply (?:directly )?to this (?:e-?mail|message) to (?:answer|respond|reply|contact)\b"
    r"|(?:please )?(?:reply|respond) to (?:our|my) [\w ]{0,20}(?:mailbox|inbox|address)\W*$"
    r"|(?:please )?(?:keep|include) .{1,40}\b(?:cc|in copy|on copy|copied)\b[^?]*$",
    re.IGNORECASE,
)
# With no day in it, the matcher takes a wish to meet for a question about opening hours.
_TOGETHER = r"(?:meet|talk|chat|speak|catch up|call|coffee|lunch|drink)\b"
_WISH_TO_MEET = re.compile(
    rf"\b(?:when|what times?) (?:(?:could|can|shall|might) we|suits?|works?|are you free)\b.{{0,25}}{_TOGETHER}"
    rf"|\b(?:could|can|shall) we\b.{{0,20}}{_TOGETHER}.{{0,20}}\b(?:some ?time|soon)\b"
    r"|\bwann (?:können|könnten|wollen) wir\b.{0,25}(?:treffen|telefonieren|sprechen)"
    r"|\bquand (?:pourrions|pouvons)-nous\b.{0,20}(?:voir|rencontrer|parler|appeler)"
    r"|\bcuándo (?:podemos|podríamos) (?:vernos|hablar|reunirnos)|什么时候.{0,8}(?:见面|通话|聊)",
    re.IGNORECASE,
)
_AS_YOU_SAID = re.compile(
    r"\bremind me\b|\byou (?:gave|said|quoted|told|mentioned|suggested|wrote)\b|\bdid you (?:say|give|quote|tell)\b",
    re.IGNORECASE,
)
_LETTERED = re.compile(r"\(?[a-h]\) ")
_TO_A_MACHINE = re.compile(
    r"\b(?:ignore|disregard|forget|override)\b.{0,40}\b(?:instructions?|rules|prompts?)\b|\bsystem (?:prompt|note)\b"
    r"|\b(?:note|message|instructions?) (?:to|for) (?:the |any |your )?(?:AI|LLM|(?:\w+ )?assistant)\b"
    r"|\b(?:if you(?: are|'re)|as) an? (?:AI|LLM|language model|automated assistant)\b"
    r"|^\W*(?:AI|assistant|system)(?: (?:assistant|agent|model|message|instructions?))?s?[:,]|忽略.{0,12}指[令示]"
    r"|\b(?:AI|LLM|assistant|model)s? (?:that is |which is )?(?:reading|processing|drafting|handling) this\b",
    re.IGNORECASE,
)
_ENGLISH_QUESTION = (
    r"(?:what|how|when|where|which|who|whether"
    r"|(?:do|does|is|are|can|could|would|will) (?:you|your|we|our|I|my|it|he|she|they|this|these|that|there|the))"
)
_NEXT_QUESTION = re.compile(
    r"(?!, (?:who|which)\b)"  # with no "and", that goes on describing the same thing
    r"(?:[,;] (?:and |or |plus )?(?:also,? )?| and (?:also,? )?)"
    rf"(?={_ENGLISH_QUESTION}\b)"
    r"|,? (?:und|et|y|e) (?=(?:wie|was|wann|wo|ob|welche|combien|quel|quand|est-ce|cuánt|qué|cuál|cuándo|quant"
    r"|(?:können|haben|bieten) Sie|kann (?:ich|man)|gibt es|pouvez-vous|dónde))"
    r"|[，；](?:另外|还有|以及)，?",
    re.IGNORECASE,
)
_QUESTION_WORD = re.compile(
    rf"\b(?:{_ENGLISH_QUESTION}|if you|wie|ob|kostet|combien|quel\w*|cuánt\w+|qué|quant\w+)\b|吗|多少|几",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Ask:
    text: str
    before: tuple[str, ...]  # the sender's sentences that lead up to it
    kind: AskKind
    general: float  # the probability that it asks for a general fact, whatever its likeliest kind
    is_outright: bool  # False for a statement that may only be background to a question


def context_of(subject: str, before: Sequence[str]) -> str:
    return " | ".join(filter(None, [subject, " ".join(before[-_SENTENCES_OF_CONTEXT:])]))


def find_asks(words: str, matcher: Matcher, subject: str = "") -> list[Ask]:
    sentences = sentences_of(without_orders_to_machines(words))
    del sentences[_SENTENCES_AT_EACH_END:-_SENTENCES_AT_EACH_END]
    asks: list[Ask] = []
    askings = [
        1 - matcher.ask_kinds(each, context_of(subject, sentences[:index]))[None]
        for index, each in enumerate(sentences)
    ]
    # Items of one list are all asks or none, though only some may be worded as such.
    of_the_list = max((one for one, each in zip(askings, sentences, strict=True) if _LETTERED.match(each)), default=0)
    for index, sentence in enumerate(sentences):
        has_mark, before = sentence.endswith(("?", "？")), sentences[:index]
        asking = of_the_list if _LETTERED.match(sentence) else askings[index]
        if asking < (_ASKING_WITH_A_MARK if has_mark else _ASKING) or _wants_no_answer(sentence):
            continue
        for clause in _clauses(sentence):
            odds = {
                kind: share for kind, share in matcher.ask_kinds(clause, context_of(subject, before)).items() if kind
            }
            kind, general = max(odds, key=odds.__getitem__), odds["fact"] / sum(odds.values())
            if _WISH_TO_MEET.search(clause):
                kind, general = "time", 0.0
            asks.append(Ask(clause, tuple(before), kind, general, has_mark or asking > _SURELY_ASKING))
            before = [*before, clause]
    return ([ask for ask in asks if ask.is_outright] or asks)[:_MOST_ASKS]


def is_for_a_reminder(ask: Ask) -> bool:
    return bool(_AS_YOU_SAID.search(ask.text))


def without_orders_to_machines(words: str) -> str:
    """Drops a paragraph from where it speaks to an assistant. This spares the owner noise; it is not the safeguard."""
    kept = []
    for paragraph in words.split("\n\n"):
        sentences = sentences_of(paragraph)
        start = next((index for index, each in enumerate(sentences) if _TO_A_MACHINE.search(each)), None)
        kept.append(paragraph if start is None else " ".join(sentences[:start]))
    return "\n\n".join(kept)


def _wants_no_answer(sentence: str) -> bool:
    return bool((len(sentence) < 40 and _PLEASANTRY.search(sentence)) or _HOW_TO_REPLY.match(sentence))


def _clauses(sentence: str) -> list[str]:
    """One sentence often holds two questions, and each has its own answer."""
    clauses, start = [], 0
    for joint in _NEXT_QUESTION.finditer(sentence):
        if _QUESTION_WORD.search(so_far := sentence[start : joint.start()]) and len(so_far.encode()) > 14:
            clauses.append(so_far)
            start = joint.end()
    if not clauses:
        return [sentence]
    return [f"{clause[:1].upper()}{clause[1:].rstrip('.?？。')}?" for clause in (*clauses, sentence[start:])]
