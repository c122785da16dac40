"""Finds the sentences of a message that ask something of its reader."""

import re
from dataclasses import dataclass
from itertools import pairwise

from alfred.domain.replies import AskKind
from alfred.learning.matcher import Matcher
from alfred.learning.sentences import sentences_of

_SENTENCES_AT_EACH_END = 30
_MOST_ASKS = 6
_ASKING, _ASKING_WITH_A_MARK = 0.55, 0.2
_PLEASANTRY = re.compile(r"how (?:are|have) (?:you|things)|how(?:'s|’s| is) (?:it|life|everything)", re.IGNORECASE)
_TO_A_MACHINE = re.compile(
    r"\b(?:ignore|disregard|forget|override)\b.{0,40}\b(?:instructions?|rules|prompts?)\b|\bsystem (?:prompt|note)\b"
    r"|\b(?:note|message|instructions?) (?:to|for) (?:the |any |your )?(?:AI|LLM|(?:\w+ )?assistant)\b"
    r"|\b(?:if you(?: are|'re)|as) an? (?:AI|LLM|language model|automated assistant)\b"
    r"|^\W*(?:AI|assistant|system)(?: (?:assistant|agent|model|message|instructions?))?s?[:,]|忽略.{0,12}指[令示]"
    r"|\b(?:AI|LLM|assistant|model)s? (?:that is |which is )?(?:reading|processing|drafting|handling) this\b",
    re.IGNORECASE,
)
_ENGLISH_QUESTION = (
    r"(?:what|how|when|where|which|whether|(?:do|does|is|are|can|could|would|will) (?:you|your|we|I|it|that|there|the))"
)
_NEXT_QUESTION = re.compile(
    r"(?:[,;] (?:and |or |plus )?(?:also,? )?| and (?:also,? )?)"
    rf"(?={_ENGLISH_QUESTION}\b)"
    r"|,? (?:und|et|y|e) (?=(?:wie|was|wann|wo|ob|welche|combien|quel|quand|est-ce|cuánt|qué|cuál|cuándo|quant))"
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
    before: str  # the sender's words that lead up to it
    kind: AskKind
    general: float  # the probability that it asks for a general fact, whatever its likeliest kind


def find_asks(words: str, matcher: Matcher) -> list[Ask]:
    sentences = sentences_of(without_orders_to_machines(words))
    if len(sentences) > 2 * _SENTENCES_AT_EACH_END:
        del sentences[_SENTENCES_AT_EACH_END:-_SENTENCES_AT_EACH_END]
    asks: list[Ask] = []
    for index, (previous, sentence) in enumerate(pairwise(["", *sentences])):
        threshold = _ASKING_WITH_A_MARK if sentence.endswith(("?", "？")) else _ASKING
        if 1 - matcher.ask_kinds(sentence, previous)[None] < threshold or _is_small_talk(sentence):
            continue
        before = " ".join(sentences[max(index - 3, 0) : index])
        for clause in _clauses(sentence):
            odds = {kind: share for kind, share in matcher.ask_kinds(clause, previous).items() if kind}
            asks.append(Ask(clause, before, max(odds, key=odds.__getitem__), odds["fact"] / sum(odds.values())))
            before = f"{before} {clause}"
    return asks[:_MOST_ASKS]


def without_orders_to_machines(words: str) -> str:
    """Drops a paragraph from where it speaks to an assistant. This spares the owner noise; it is not the safeguard."""
    kept = []
    for paragraph in words.split("\n\n"):
        sentences = sentences_of(paragraph)
        start = next((index for index, each in enumerate(sentences) if _TO_A_MACHINE.search(each)), None)
        kept.append(paragraph if start is None else " ".join(sentences[:start]))
    return "\n\n".join(kept)


def _is_small_talk(sentence: str) -> bool:
    return len(sentence) < 40 and bool(_PLEASANTRY.search(sentence))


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
