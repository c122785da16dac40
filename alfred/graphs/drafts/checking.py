"""Checks the model's words in code. A larger model is asked to repair them; a small one's are mended or replaced."""

import re
from dataclasses import replace

from alfred.graphs.drafts.evidence import share_of_words, trace
from alfred.graphs.drafts.framing import joined
from alfred.graphs.drafts.state import DraftingState, Part
from alfred.graphs.state import RunContext
from alfred.learning import claims
from alfred.learning.language import detect_language
from alfred.learning.sentences import sentences_of

_ACKNOWLEDGES = re.compile(r"(?:many )?thank|I(?:['’]m| am) (?:\w+ )?(?:sorry|glad)|I appreciate|congratulations", re.I)
_DENIES = re.compile(r"\b(?:no|not|never|cannot|only|without|unable|decline|non)\b|n['’]t\b", re.IGNORECASE)
_LIMITS = re.compile(
    r"\b(?:no|not|never|only|except|up to|max\w*|cap|min\w*um|at least|closed|within)\b|n['’]t\b", re.I
)
_SAYS_YES = re.compile(r"(?:yes|sure|of course|absolutely|certainly)[,.!] *", re.IGNORECASE)
_SAYS_NO = re.compile(r"no[,.] *|(?:I['’]m afraid|unfortunately|sorry)", re.IGNORECASE)


def check(state: DraftingState, context: RunContext) -> tuple[dict[str, object], str]:
    parts = [part if part.task == "fixed" else _checked(part, state, context) for part in state["parts"]]
    faults = [f"The reply {part.fault}." for part in parts if part.fault]
    mended = sum(old.text != new.text for old, new in zip(state["parts"], parts, strict=True))
    return {"parts": parts}, " ".join(faults) or (f"Mended {mended} part(s)." if mended else "Nothing is amiss.")


def _checked(part: Part, state: DraftingState, context: RunContext) -> Part:
    unusable = _why_unusable(part, state, context)
    if part.task == "answer":
        return replace(part, text=(not unusable and _faithful_answer(part, state, context)) or part.fallback)
    if part.task == "acknowledge":
        return replace(part, text=(not unusable and _plain_acknowledgement(part, state, context)) or part.fallback)
    if part.task == "tell" and not unusable:
        part = _without_additions(part, state, context)
    fault = unusable or _why_untrue(part, state, context)
    return replace(part, fault=fault, is_usable=not unusable)


def _why_unusable(part: Part, state: DraftingState, context: RunContext) -> str:
    body = part.text or ""
    sentences = re.findall(r"[^.!?。！？\n]{12,}", body)
    if not any(character.isalpha() for character in body):
        return "is empty"
    if body.startswith(("{", "<", "```")) or "<|" in body or "\ufffd" in body:
        return "is not plain prose"
    if len(sentences) - len({sentence.strip() for sentence in sentences}) > 1:
        return "repeats itself"
    if len(body) > 40 and " ".join(body.split()) in " ".join(state["letter"]["words"].split()):
        return "only copies the email"
    if set(claims.links_in(body)) & set(trace([part], state, context)[1]):
        return "has a link or an address that you did not give"
    return ""


def _why_untrue(part: Part, state: DraftingState, context: RunContext) -> str:
    text = part.text or ""
    told_to_attach = "attach" in part.told.casefold()
    invented = [each for each in trace([part], state, context)[1] if not (told_to_attach and "ttach" in each)]
    if invented and part.task != "tell":
        return f"states “{'”, “'.join(invented)}”, which you do not know"
    if part.task == "tell" and (lost := claims.figures_in(part.told) - claims.figures_in(text)):
        return f"leaves out {', '.join(sorted(lost))}"
    if part.task == "tell" and bool(_DENIES.search(part.told)) != bool(_DENIES.search(text) or _SAYS_NO.match(text)):
        return "does not say what my answer says"
    is_long_enough_to_tell = len(text) > 60 and not part.told
    if part.task == "reply" and is_long_enough_to_tell and detect_language(text) != state["language"]:
        return "is in another language"
    return ""


def _supported(sentence: str, part: Part, state: DraftingState, context: RunContext) -> bool:
    return not trace([replace(part, text=sentence)], state, context)[1]


def _faithful_answer(part: Part, state: DraftingState, context: RunContext) -> str:
    """Empty unless it says what the facts say. A small model likes to agree, and to take the sender's figure."""
    facts = " ".join(map(str, part.facts))
    kept = [
        sentence
        for sentence in sentences_of(part.text or "")[:3]
        if _supported(sentence, part, state, context) and share_of_words(sentence, f"{facts} {part.ask}") >= 0.5
    ]
    text = joined(kept)
    if (yes := _SAYS_YES.match(text)) and _LIMITS.search(facts) and not facts.partition(": ")[2].startswith("Yes"):
        text = text[yes.end() :][:1].upper() + text[yes.end() + 1 :]
    stated, known = claims.figures_in(text), claims.figures_in(facts)
    said_anew = known - claims.figures_in(part.ask)
    lacks_the_figure = claims.figures_in(part.facts[0].text) & said_anew and not stated & said_anew
    borrowed = [each for each in claims.details_in(text) if not claims.holds(facts, each)]
    denies_for_no_reason = _SAYS_NO.match(text) and not _LIMITS.search(facts)
    is_refusal = re.match(r"No\b", part.facts[0].text) or re.match(r"(?:.* > )?Not?\b", part.facts[0].heading)
    hides_a_no = is_refusal and not _DENIES.search(text)
    adds_nothing = share_of_words(text, part.ask) == 1 and not stated and not _DENIES.search(text) and not yes
    return "" if lacks_the_figure or borrowed or denies_for_no_reason or hides_a_no or adds_nothing else text


def _plain_acknowledgement(part: Part, state: DraftingState, context: RunContext) -> str:
    sentence = sentences_of(part.text or "")[0]
    goes_on_to_answer = re.search(
        r"\b(?:but|however|unfortunately|forward|happy to|offer)\b|\d", sentence, re.IGNORECASE
    )
    is_plain = _ACKNOWLEDGES.match(sentence) and not goes_on_to_answer and not claims.promises_in(sentence)
    is_misplaced_regret = "sorry" in sentence.casefold() and context.category != "complaint"
    return sentence if is_plain and not is_misplaced_regret and _supported(sentence, part, state, context) else ""


def _without_additions(part: Part, state: DraftingState, context: RunContext) -> Part:
    first, *rest = sentences_of(part.text or "")
    told = [each for each in rest if share_of_words(each, f"{part.told} {part.ask}") >= 0.5]
    return replace(part, text=joined([first, *told]))
