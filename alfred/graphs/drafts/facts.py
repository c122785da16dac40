"""Finds the fact that settles each ask."""

from dataclasses import dataclass, replace

from alfred.domain.replies import Ask, Passage
from alfred.graphs.context import DraftContext
from alfred.graphs.drafts.asks import gist
from alfred.graphs.drafts.picking import LIKELY, picked
from alfred.graphs.drafts.state import DraftingState, Point
from alfred.graphs.drafts.totals import earned_discount, items_of
from alfred.graphs.translating import passages_in_english
from alfred.networks.reader import Reader
from alfred.notices import Notice
from alfred.retrieve.exceptions import is_superseded, own_terms
from alfred.retrieve.ranking import Relevance, ranked
from alfred.retrieve.reading import READ, Fact, is_private, read
from alfred.retrieve.rows import with_its_equals
from alfred.retrieve.weighing import weighed
from alfred.text.details import prices_in
from alfred.text.language import plain_language

# A passage must be surer where the ask seems the owner's. No source settles a time to meet or a file to send.
_LEAST_SHARE = {"fact": LIKELY, "total": 0.5, "date": LIKELY, "particular": 0.55, "decision": 0.7}
_CONCEIVABLE = 0.03  # by the reader, so that a message cannot fetch a passage just by naming it
_SURE_OF_MAIL = 0.7
_MOST_EQUALS, _MOST_ITEMS = 3, 4
_THEIR_WORDS_BYTES = 400


def read_facts(state: DraftingState, context: DraftContext) -> tuple[dict[str, object], str]:
    reader, answered, topic = context.models.reader, dict(state["told"].answers), state["letter"]["topic"]
    their_words = f"{topic}. {gist(context.models.matcher, state['body'], topic, _THEIR_WORDS_BYTES)}"
    # Foreign words match no English passage, and those of the owner's own ask are not in the message.
    is_foreign = plain_language(state["body"]) != "en"
    reworded = [each.ask.text for each in state["points"] if is_foreign or not each.ask.quote]
    points = list(state["points"])
    wanted = [at for at, each in enumerate(points) if _is_looked_up(each) and each.ask.text not in answered]
    # "Do you mend these?" is often answered only by the row that is then found for "How much?".
    for at in (*wanted, *(each for each in wanted[:-1] if points[each].kind != "total")):
        if reader and not points[at].facts:
            others = [fact.passage for each in points for fact in each.facts]
            points[at] = _Search(reader, topic, " ".join([their_words, *reworded]), others, context).settled(points[at])
    return {"points": points}, Notice(
        "steps.facts_found", answered=sum(bool(each.facts) for each in points), count=len(points)
    )


def _is_looked_up(point: Point) -> bool:
    return point.ask.stands_alone and not point.is_plea and point.kind in _LEAST_SHARE


@dataclass(frozen=True)
class _Search:
    reader: Reader
    topic: str
    their_words: str
    earlier: list[Passage]  # those that answered the other asks
    context: DraftContext

    def settled(self, point: Point) -> Point:
        """A total is given only if each thing in it has one sure price."""
        questions = items_of(point.ask.text, self.their_words, self.context) if point.kind == "total" else []
        if len(questions) < 2:
            return self._with_facts(point)
        if len(questions) > _MOST_ITEMS:
            return point
        items: list[Point] = []
        for question in questions:
            alone = replace(self, topic="", earlier=[each.facts[0].passage for each in items])
            items.append(item := alone._with_facts(replace(point, ask=Ask(question, question))))
            if not item.facts:
                return replace(point, withheld=item.withheld)
        facts = {each.passage: each for item in items for each in item.facts}
        return replace(point, items=tuple(items), facts=tuple(facts.values()))

    def _with_facts(self, point: Point) -> Point:
        question, reader, context, ranking = point.ask.text, self.reader, self.context, self._ranking(point.ask)
        facts = read(reader, question, ranking, passages_in_english(list(ranking), context.models))
        facts = weighed([each for each in facts if _is_conceivable(each)], point.is_general, self.earlier)
        withheld = [each for each in facts if is_private(reader, each)]
        if withheld and withheld[0] == facts[0] and facts[0].share > LIKELY:  # no lesser passage stands in for it
            return replace(point, withheld=withheld[0].passage.title)
        discount = earned_discount(question, reader, context) if point.kind == "total" else None
        unusable = [each.passage for each in (*withheld, discount) if each]
        facts = weighed([each for each in facts if each.passage not in unusable], point.is_general, self.earlier)
        facts = self._picked(point, facts, list(ranking))
        if theirs := self._own_terms(facts, withheld):
            return replace(point, withheld=theirs.title)
        if any(is_superseded(each.passage, list(ranking)[: 2 * READ]) for each in facts):
            return point
        facts *= point.kind != "total" or len(facts) == 1
        return replace(point, facts=(*facts, discount) if discount and facts else tuple(facts), discount=discount)

    def _picked(self, point: Point, facts: list[Fact], found: list[Passage]) -> list[Fact]:
        least = _LEAST_SHARE[point.kind]
        # The owner's word in this thread outranks a price list.
        said = weighed([each for each in facts if each.passage.origin == "thread"], point.is_general, self.earlier)
        facts = said if said and said[0].share > least else facts
        facts = picked(point.ask.text, self.their_words, facts, self.context, least)
        if self.context.models.budget.outvotes_the_reader or len(facts) > 1:
            return facts
        return _with_equals(facts, found, f"{point.ask.text} {self.their_words}", self.reader)

    def _own_terms(self, facts: list[Fact], withheld: list[Fact]) -> Passage | None:
        """The general rule would be the wrong answer for a client who has terms of their own."""
        sender, passages = self.context.author, [each.passage for each in withheld if each.odds > 0.5]
        if any(prices_in(each.english) for each in facts):
            found = self.context.sources.search(f"{sender.name} {sender.address}")
            passages += [each for each in found if prices_in(each.text)]
        return next(
            (each for each in own_terms(passages, sender) if is_private(self.reader, Fact(each, str(each)))), None
        )

    def _ranking(self, ask: Ask) -> dict[Passage, Relevance]:
        """A further ask, such as "How long does it take?", names little, and is mostly answered where the first was."""
        queries = dict.fromkeys((ask.text, f"{self.topic} {ask.quote}".strip() or ask.text))
        found = [*(passage for query in queries for passage in self.context.sources.search(query)), *self.earlier]
        ranking = ranked(self.context.models.matcher, self.reader.reranker, ask.text, self.their_words, found)
        order = [*list(ranking)[: READ - 1], *self.earlier[-1:], *ranking]
        return {each: ranking[each] for each in order if each in ranking}


def _is_conceivable(fact: Fact) -> bool:
    """Earlier mail is close to the message whether or not it answers, so there the reader must be sure."""
    return fact.odds > (_CONCEIVABLE if fact.passage.origin == "knowledge" else _SURE_OF_MAIL)


def _with_equals(facts: list[Fact], found: list[Passage], asked: str, reader: Reader) -> list[Fact]:
    """A priced row is joined by those that fit the sender's words as well. Among too many, the owner must choose."""
    if not facts or facts[0].english != str(first := facts[0].passage):
        return facts
    if not first.is_row or not prices_in(first.text):
        return facts
    table = {each.text: each for each in found if each.is_beside(first)}
    texts = with_its_equals(first.text, list(table), asked)
    rows = [replace(facts[0], passage=table[each], english=str(table[each])) for each in texts]
    return [] if len(rows) > _MOST_EQUALS or any(is_private(reader, each) for each in rows) else rows
