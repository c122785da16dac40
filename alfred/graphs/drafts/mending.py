"""Keeps of a small model's words only what its sources bear out. Each check returns "" where nothing can be kept."""

import re
from dataclasses import replace

from alfred.graphs.drafts.evidence import share_of_words, trace
from alfred.graphs.drafts.framing import joined, language_for
from alfred.graphs.drafts.state import DraftingState, Part
from alfred.graphs.state import RunContext
from alfred.learning import claims
from alfred.networks.shipped import shipped_matcher
from alfred.text.sentences import sentences_of

DENIES = re.compile(
    r"\b(?:no|not|never|nothing|cannot|only|without|unable|decline|afraid|unfortunately)\b|n['’]t\b", re.I
)
_LIMITS = re.compile(rf"{DENIES.pattern}|\b(?:except|up to|max\w*|cap|min\w*um|at least|closed|within|free)\b", re.I)
_SAYS_YES = re.compile(r"(?:yes|sure|of course|absolutely|certainly)[,.!] *", re.IGNORECASE)
_GOES_ON_TO_ANSWER = re.compile(r"\b(?:but|however|unfortunately|forward|happy to|offer|I|we)\b|[\d?]", re.I)
_ACKNOWLEDGES = re.compile(r"(?:Thank you, )?I['’]m (?:so |really |very )?(?:sorry|glad)\b|Thank(?:s| you)\b")
_REFUSES = re.compile(r"\bI (?:can['’]?t|cannot|don['’]t|do not|won['’]t)\b")
_WORKING_DAYS = re.compile(r"(\d+) (working|business) ")
_GOOD_NEWS = re.compile(r"\b(?:delighted|happy|glad|pleased|thrilled|loved?|enjoyed)\b")
_QUESTIONS_TO_ASK = {
    "ask which time": "Which time would suit you?",
    "ask for another time": "Would another time suit you?",
    "Ask them for more details": "Could you tell me a little more?",
}
_ENOUGH_IN_THE_FIRST, _ENOUGH_IN_THE_REST = 0.6, 0.75
_FIGURES_OF_ONE_POINT = 2


def faithful_answer(part: Part, state: DraftingState, context: RunContext) -> str:
    """A small model likes to agree, to pad, and to take the sender's figure for the owner's."""
    facts = " ".join(map(str, part.facts))
    kept: list[str] = []
    for sentence in sentences_of(part.text or "")[:3]:
        if not _is_supported(sentence, part, state, context) or (DENIES.search(sentence) and not _LIMITS.search(facts)):
            break
        if _twists(sentence, part, facts):
            return ""
        if kept and not (share_of_words(sentence, facts) >= _ENOUGH_IN_THE_REST and _is_news(sentence, joined(kept))):
            break
        kept.append(sentence)
    text = joined(kept)
    said_yes = _SAYS_YES.match(text)
    if said_yes and DENIES.search(facts) and not part.facts[0].text.startswith("Yes"):
        text = text[said_yes.end() :][:1].upper() + text[said_yes.end() + 1 :]
    is_grounded = share_of_words(text, f"{facts} {part.ask}") >= _ENOUGH_IN_THE_FIRST
    says_something = said_yes or DENIES.search(text) or _is_news(text, part.ask)
    return text if is_grounded and says_something and _keeps_the_point(text, part) else ""


def plain_acknowledgement(part: Part, state: DraftingState, context: RunContext) -> str:
    sentence, letter = sentences_of(part.text or "")[0], state["letter"]
    opening = _ACKNOWLEDGES.match(sentence)
    if not opening or _GOES_ON_TO_ANSWER.search(sentence, opening.end()):
        return ""
    if "sorry" in opening[0] and _GOOD_NEWS.search(sentence) and not DENIES.search(sentence):
        return language_for("en").thanks  # it was no complaint after all
    is_on_their_words = share_of_words(sentence, f"getting touch hear {letter['subject']} {letter['words']}") >= 0.8
    return sentence if is_on_their_words and _is_supported(sentence, part, state, context) else ""


def without_additions(part: Part) -> str:
    first, *rest = sentences_of(part.text or "")
    return joined([first, *(each for each in rest if share_of_words(each, f"{part.told} {part.ask}") >= 0.5)])


def with_the_question(text: str, told: str) -> str:
    """Told to ask something, a small model often only agrees."""
    wanted = next((question for words, question in _QUESTIONS_TO_ASK.items() if words in told), "")
    return text if re.search(r"\?|let me know", text, re.IGNORECASE) else joined([text, wanted])


def _twists(sentence: str, part: Part, facts: str) -> bool:
    """Every word may be in the source, and yet be put together into something false."""
    if sentence.startswith("Your ") and not re.search(r"\byour\b", facts, re.IGNORECASE):
        return True
    if _REFUSES.search(sentence) and share_of_words(sentence, facts) < _ENOUGH_IN_THE_REST:
        return True
    figures = claims.figures_in(sentence)
    if any(figure in figures and f"{figure} {kind}" not in sentence for figure, kind in _WORKING_DAYS.findall(facts)):
        return True
    # A figure belongs with the words of its own sentence, and not with those of the next.
    stated = [f"{fact.heading} {each}" for fact in part.facts for each in sentences_of(fact.text)]
    beside_its_figures = " ".join(each for each in stated if figures & claims.figures_in(each))
    return bool(figures) and share_of_words(sentence, beside_its_figures) < share_of_words(sentence, facts)


def _is_supported(sentence: str, part: Part, state: DraftingState, context: RunContext) -> bool:
    return not trace([replace(part, text=sentence)], state, context)[1]


def _is_news(sentence: str, so_far: str) -> bool:
    return share_of_words(sentence, so_far) < 0.7 or bool(claims.figures_in(sentence) - claims.figures_in(so_far))


def _keeps_the_point(text: str, part: Part) -> bool:
    fact = part.facts[0]
    known = " ".join(map(str, part.facts))
    if any(not claims.holds(known, each) for each in claims.details_in(text)):
        return False
    if (re.match(r"No\b", fact.text) or re.match(r"(?:.* > )?Not?\b", fact.heading)) and not DENIES.search(text):
        return False
    # Of a passage on several things, only the sentence that answers must be kept.
    answering = max(sentences_of(fact.text), key=lambda each: shipped_matcher().answer_odds(part.ask, each))
    figures = claims.figures_in(answering) - claims.figures_in(part.ask)
    has_its_links = set(claims.links_in(answering)) <= set(claims.links_in(text))
    kept = figures & claims.figures_in(text)
    is_a_list = len(figures) > _FIGURES_OF_ONE_POINT or " | " in answering
    return has_its_links and (kept == figures or (is_a_list and bool(kept)))
