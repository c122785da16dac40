"""Finds the passages that may settle each ask, and has the reader weigh them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, islice, zip_longest

from alfred.domain.replies import Ask, Passage
from alfred.graphs.context import DraftContext
from alfred.graphs.drafts.asks import gist
from alfred.graphs.drafts.settling import LOOKED_UP
from alfred.graphs.drafts.state import DraftingState, Point
from alfred.graphs.prompting import wording
from alfred.graphs.translating import passages_in_english
from alfred.networks.reader import Reader
from alfred.notices import Notice
from alfred.retrieve.checking import against_fact
from alfred.retrieve.exceptions import own_terms
from alfred.retrieve.prices import with_currencies
from alfred.retrieve.ranking import Relevance, ranked
from alfred.retrieve.reading import READ, Fact, is_private, read
from alfred.retrieve.tiers import takes_in
from alfred.retrieve.weighing import weighed
from alfred.text.details import PERCENTAGE, currencies_in, figures_in
from alfred.text.language import plain_language

_LIKELY, _NO_DISCOUNT = 0.45, 0.25
_CONCEIVABLE = 0.03  # by the reader, so that a message cannot fetch a passage just by naming it
_SURE_OF_MAIL = 0.7
_READ_FOR_A_TOTAL = 9
_THEIR_WORDS_BYTES = 400


def read_facts(state: DraftingState, context: DraftContext) -> tuple[dict[str, object], str]:
    reader, answered, topic = context.models.reader, dict(state["told"].answers), state["letter"]["topic"]
    their_words = f"{topic}. {gist(context.models.matcher, state['body'], topic, _THEIR_WORDS_BYTES)}"
    # Foreign words match no English passage, and those of the owner's own ask are not in the message.
    is_foreign = plain_language(state["body"]) != "en"
    reworded = [each.ask.text for each in state["points"] if is_foreign or not each.ask.quote]
    their_words, points = " ".join([their_words, *reworded]), list(state["points"])
    search = cache(context.sources.search)  # each ask looks for the same currency, and each total for a discount
    for at, point in enumerate(points):
        if reader and _is_looked_up(point) and point.ask.text not in answered:
            earlier = [fact.passage for each in points for fact in each.candidates[:1] if fact.share > _LIKELY]
            points[at] = _Search(reader, topic, their_words, earlier, search, context).with_candidates(point)
    count = len({fact.passage for each in points for fact in each.candidates})
    further = _further_notes(points, context.models.budget.most_notes - count, context)
    note = Notice("steps.passages_read", count=count + len(further))
    own_prices = _own_prices(reader, context) if reader and count else ""
    return {"points": points, "their_words": their_words, "further_notes": further, "own_prices": own_prices}, note


def _own_prices(reader: Reader, context: DraftContext) -> str:
    named = context.sources.search(f"{context.author.name} {context.author.address}")
    return _own_terms([each for each in named if figures_in(each.text)], reader, context)


def _own_terms(passages: list[Passage], reader: Reader, context: DraftContext) -> str:
    """The title of a withheld one that names the sender. The general rule would be the wrong answer for them."""
    theirs = own_terms(passages, context.author)
    return next((each.title for each in theirs if is_private(reader, Fact(each, str(each)))), "")


def _further_notes(points: list[Point], room: int, context: DraftContext) -> list[Fact]:
    """The next best for each ask in turn. A total rests on passages that do not look like its answer."""
    if room <= 0 or not (reader := context.models.reader):
        return []
    picked = {fact.passage for each in points for fact in each.candidates}
    found = dict.fromkeys(chain.from_iterable(zip_longest(*(each.nearby for each in points if each.candidates))))
    passages = [each for each in found if each and each.origin == "knowledge" and each not in picked]
    in_english = passages_in_english(passages, context.models)
    facts = (Fact(each, text) for each in passages if (text := in_english(each)))
    return list(islice((each for each in facts if not is_private(reader, each)), room))


def _is_looked_up(point: Point) -> bool:
    return point.ask.stands_alone and not point.is_plea and point.kind in LOOKED_UP


@dataclass(frozen=True)
class _Search:
    reader: Reader
    topic: str
    their_words: str
    earlier: list[Passage]  # those that seem to answer the other asks
    search: Callable[[str], Sequence[Passage]]
    context: DraftContext

    def with_candidates(self, point: Point) -> Point:
        ranking, most = self._ranking(point.ask), _READ_FOR_A_TOTAL if point.kind == "total" else READ
        in_english = passages_in_english(list(ranking), self.context.models)
        facts = read(self.reader, point.ask.text, ranking, in_english, most)
        facts = weighed([each for each in facts if _is_conceivable(each, point)], point.is_general, self.earlier)
        withheld = [each for each in facts if is_private(self.reader, each)]
        is_the_best_withheld = withheld and withheld[0] == facts[0] and facts[0].share > _LIKELY
        facts = weighed([each for each in facts if each not in withheld], point.is_general, self.earlier)
        # The list price stands in for another client's. No lesser passage does.
        if is_the_best_withheld and not (facts and min(facts[0].odds, facts[0].share) > _LIKELY):
            return replace(point, withheld=withheld[0].passage.title)
        if theirs := _own_terms([each.passage for each in withheld if each.odds > 0.5], self.reader, self.context):
            return replace(point, withheld=theirs)
        # The owner's word in this thread outranks a price list.
        said = weighed([each for each in facts if each.passage.origin == "thread"], point.is_general, self.earlier)
        facts = said if said and said[0].share > _LIKELY else facts
        discount = self._earned_discount(point.ask.text) if point.kind == "total" else None
        return replace(point, candidates=tuple(facts), discount=discount, nearby=tuple(ranking))

    def _earned_discount(self, question: str) -> Fact | None:
        """Nobody asks for the discount that their quantity earns, but a total without it is wrong."""
        search, query, claim = (wording("draft")["discount"][each] for each in ("search", "query", "claim"))
        found = dict.fromkeys(each for words in (f"{search}. {question}", search) for each in self.search(words))
        earned = [each for each in found if len(PERCENTAGE.findall(each.text)) == 1 and takes_in(each.text, question)]
        in_english = passages_in_english(earned, self.context.models)
        facts = read(self.reader, query, dict.fromkeys(earned, Relevance()), in_english)
        offs = (each for each in facts if against_fact(self.reader, query, each.english, claim).doubt < _NO_DISCOUNT)
        return next((each for each in offs if not is_private(self.reader, each)), None)

    def _ranking(self, ask: Ask) -> dict[Passage, Relevance]:
        """A further ask, such as "How long does it take?", names little, and is mostly answered where the first was."""
        queries = dict.fromkeys((ask.text, f"{self.topic} {ask.quote}".strip() or ask.text))
        matcher = self.context.models.matcher
        found = [*(passage for query in queries for passage in self.search(query)), *self.earlier]
        if any(each.is_row and not currencies_in(each.text) for each in found):
            found = with_currencies(found, self.search(wording("draft")["currency"]["search"]), matcher)
        ranking = ranked(matcher, self.reader.reranker, ask.text, self.their_words, found)
        order = [*list(ranking)[: READ - 1], *self.earlier[-1:], *ranking]
        return {each: ranking[each] for each in order if each in ranking}


def _is_conceivable(fact: Fact, point: Point) -> bool:
    """Earlier mail is close to the message whether or not it answers, and decides nothing that is new."""
    if fact.passage.origin == "knowledge":
        return fact.odds > _CONCEIVABLE
    if point.kind == "total" and not figures_in(fact.passage.text):
        return False
    return fact.odds > _SURE_OF_MAIL and point.kind != "decision"
