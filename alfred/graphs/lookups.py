"""One question to look up, and how code judges which passages answer it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from alfred.domain.replies import Passage
from alfred.networks.shipped import shipped_matcher
from alfred.retrieve.question_words import terms_of
from alfred.retrieve.shared_words import share_held, shares_held
from alfred.retrieve.tiers import is_in_tier

# These figures are log-odds. After changing one, run the drafts benchmark on benchmarks/practice/.
_ANSWERS_ABOVE, _DOUBTFUL_BELOW, _SURELY_ANSWERS = -0.6, 1.0, 2.0
_AS_GOOD_WITHIN = 1.0
_MORE_FOR_A_REWRITE = 1.5
_FOR_THE_QUESTIONS_WORDS, _FOR_THE_TOPICS_WORDS = 4.0, 1.5
_FOR_THE_SAME_MATTER = 2.0
_FOR_A_TIER = {True: 1.0, None: 0.0, False: -8.0}
# What the owner said in this conversation outranks the price list. What they said in another may be out of date.
_FOR_ORIGIN = {"thread": 1.0, "knowledge": 0.0, "sent": -1.0}
_FOR_ORIGIN_WHEN_RECALLED = {"thread": 2.5, "knowledge": 0.0, "sent": 2.0}


@dataclass(frozen=True)
class Lookup:
    question: str
    contexts: tuple[str, ...] = ("",)  # words that say what it is about: those in use, then others to try
    earlier: str = ""  # the part of those that comes from the thread
    topic: str = ""  # the subject of the message
    recalls: bool = False  # the sender wants to hear again what the owner told them
    candidates: tuple[Passage, ...] = ()
    found: tuple[Passage, ...] = ()  # those that answer it, best first
    odds: float = 0.0  # of the best
    needs_owner: bool | None = None  # where a model has said
    better_query: str = ""

    @property
    def query(self) -> str:
        return f"{self.contexts[0]} {self.question}".strip()

    @property
    def is_doubtful(self) -> bool:
        return self.needs_owner is None and self.odds < _DOUBTFUL_BELOW


def ranked(lookup: Lookup) -> Lookup:
    odds = _odds(lookup)
    return replace(lookup, candidates=tuple(sorted(odds, key=lambda each: -odds[each])))


def graded(lookup: Lookup, rewrites: int) -> Lookup:
    """Takes ranked candidates. Each further try is a further chance of a false match, so it must do better."""
    odds = list(_odds(lookup).values())[:2]
    if not odds or odds[0] < _ANSWERS_ABOVE + _MORE_FOR_A_REWRITE * bool(rewrites):
        return lookup
    is_as_good = odds[-1] > max(odds[0] - _AS_GOOD_WITHIN, _SURELY_ANSWERS)
    return replace(lookup, found=lookup.candidates[: 1 + is_as_good], odds=odds[0])


def kept_to_one_matter(lookups: Sequence[Lookup]) -> list[Lookup]:
    """A question such as "How long does it take?" is about the same thing as the one before it."""
    settled: list[Lookup] = []
    for index, lookup in enumerate(lookups):
        neighbours = [*settled[-1:], *(each for each in lookups[index + 1 :] if not each.is_doubtful)]
        answers = [each.found[0] for each in neighbours if each.found]
        is_open = answers and lookup.needs_owner is None and lookup.odds < _SURELY_ANSWERS
        settled.append(_leaning_on(answers, lookup) if is_open else lookup)
    return settled


def _leaning_on(answers: list[Passage], lookup: Lookup) -> Lookup:
    odds = _odds(lookup)
    related = [each for each in odds if any(_is_about_the_same(each, answer) for answer in answers)]
    best = max(related, key=odds.__getitem__, default=None)
    if best is None:
        return lookup
    # A question that names nothing fits another service's section as well as the right one's, or better.
    names_nothing = not terms_of(lookup.question) and best not in answers
    allowance = _FOR_THE_SAME_MATTER * (2.5 if names_nothing else 1)
    if odds[best] < max(_ANSWERS_ABOVE - allowance / 2, max(odds.values()) - allowance):
        return lookup
    return lookup if best in lookup.found[:1] else replace(lookup, found=(best,), odds=odds[best])


def _is_about_the_same(passage: Passage, answer: Passage) -> bool:
    """A price list names a service in a line, and another document gives it a heading."""
    named = dict.fromkeys(terms_of(passage.heading), 1.0)
    return passage == answer or share_held(named, answer.text) == 1


def _odds(lookup: Lookup) -> dict[Passage, float]:
    texts = [str(each) for each in lookup.candidates]
    shares = zip(shares_held(lookup.question, texts), shares_held(lookup.topic, texts), strict=True)
    for_origin = _FOR_ORIGIN_WHEN_RECALLED if lookup.recalls else _FOR_ORIGIN
    return {
        passage: _by_the_matcher(lookup, passage)
        + _FOR_THE_QUESTIONS_WORDS * of_question
        + _FOR_THE_TOPICS_WORDS * of_topic * (passage.origin == "knowledge")
        + _FOR_A_TIER[is_in_tier(lookup.question, passage.text)]
        + for_origin[passage.origin]
        for passage, (of_question, of_topic) in zip(lookup.candidates, shares, strict=True)
    }


def _by_the_matcher(lookup: Lookup, passage: Passage) -> float:
    odds = shipped_matcher().answer_odds
    if passage.origin == "knowledge":
        return odds(lookup.question, str(passage), lookup.contexts[0])
    # The thread must not be the context by which its own words are graded. An old subject may or may not be apt.
    context = lookup.contexts[0].replace(lookup.earlier, "")
    return max(odds(lookup.question, words, context) for words in (str(passage), passage.text))
