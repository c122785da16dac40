"""Finds the fact that settles each ask."""

from dataclasses import dataclass, replace
from math import inf

from alfred.domain.replies import Ask, Passage
from alfred.graphs.context import DraftContext
from alfred.graphs.drafts.asks import gist
from alfred.graphs.drafts.picking import is_possible, picked
from alfred.graphs.drafts.state import DraftingState, Point
from alfred.graphs.drafts.totals import earned_discount, items_of
from alfred.graphs.translating import passages_in_english
from alfred.networks.reader import Reader
from alfred.notices import Notice
from alfred.retrieve.question_words import plain, terms_of
from alfred.retrieve.ranking import ranked
from alfred.retrieve.reading import ANSWERS, SURE, Fact, is_private, read
from alfred.retrieve.rows import with_its_equals
from alfred.text.details import prices_in

# The reader must be surer where the ask seems the owner's. No source settles a time to meet or a file to send.
_LOOKED_UP, _LEAST_SCORE = ("fact", "total", "date", "particular", "decision"), {"particular": 1.5, "decision": 3.5}
_MOST_EQUALS, _MOST_ITEMS = 3, 4
_AS_RELEVANT, _RELEVANT = 2.0, 1.0
_THEIR_WORDS_BYTES, _BYTES_FOR_A_TOTAL = 220, 400  # what is to be added up is often spread over the message


def read_facts(state: DraftingState, context: DraftContext) -> tuple[dict[str, object], str]:
    reader, answered = context.models.reader, dict(state["told"].answers)
    points: list[Point] = []
    for point in state["points"]:
        is_open = point.ask.stands_alone and not point.is_plea and point.ask.text not in answered
        if reader and is_open and point.kind in _LOOKED_UP:
            earlier = [fact.passage for each in points for fact in each.facts]
            points.append(_Search(reader, state["letter"]["topic"], earlier, context).settled(point, state["body"]))
        else:
            points.append(point)
    return {"points": points}, Notice(
        "steps.facts_found", answered=sum(bool(each.facts) for each in points), count=len(points)
    )


@dataclass(frozen=True)
class _Search:
    reader: Reader
    topic: str
    earlier: list[Passage]  # those that answered the asks before this one
    context: DraftContext

    def settled(self, point: Point, body: str) -> Point:
        """A total is given only if each thing in it has one sure price."""
        room = _BYTES_FOR_A_TOTAL if point.kind == "total" else _THEIR_WORDS_BYTES
        their_words = f"{self.topic}. {gist(self.context.models.matcher, body, self.topic, room)}"
        questions = items_of(point.ask.text, their_words, self.context) if point.kind == "total" else []
        if len(questions) < 2:
            return self._with_facts(point, their_words)
        if len(questions) > _MOST_ITEMS:
            return point
        alone, items = replace(self, topic="", earlier=[]), []
        for question in questions:
            items.append(item := alone._with_facts(replace(point, ask=Ask(question, question)), their_words))
            if not item.facts:
                return replace(point, withheld=item.withheld)
        facts = {each.passage: each for item in items for each in item.facts}
        return replace(point, items=tuple(items), facts=tuple(facts.values()))

    def _with_facts(self, point: Point, their_words: str) -> Point:
        question, reader, context, ranking = point.ask.text, self.reader, self.context, self._ranking(point.ask)
        facts = read(reader, question, ranking, passages_in_english(list(ranking), context.models))
        facts = [each for each in facts if is_possible(each)]
        withheld = [each for each in facts if is_private(reader, each)]
        facts = [each for each in facts if each not in withheld]
        withheld = [each for each in withheld if each.score > ANSWERS]
        point = replace(point, withheld=withheld[0].passage.title if withheld else "")
        # The general rule would be the wrong answer for a client who has terms of their own.
        if any(_names_the_sender(each.passage, context) for each in withheld):
            return point
        # Nor does a doubtful passage stand in for one that plainly answers, but may not be quoted.
        least = max([_LEAST_SCORE.get(point.kind, -inf), *(min(each.score - SURE, SURE) for each in withheld)])
        facts = [each for each in facts if each.score > least]
        discount = earned_discount(question, reader, context) if facts and point.kind == "total" else None
        facts = [each for each in facts if not discount or each.passage != discount.passage]
        asked = f"{question} {point.ask.quote or their_words} {self.topic}"
        facts = _with_equals(picked(question, their_words, facts, context), list(ranking), asked, reader)
        facts *= point.kind != "total" or len(facts) == 1
        return replace(point, facts=(*facts, discount) if discount and facts else tuple(facts), discount=discount)

    def _ranking(self, ask: Ask) -> dict[Passage, float]:
        """A further ask, such as "How long does it take?", names little, and is mostly answered where the first was."""
        queries = dict.fromkeys((ask.text, f"{self.topic} {ask.quote}".strip() or ask.text))
        found = [*(passage for query in queries for passage in self.context.sources.search(query)), *self.earlier]
        ranking = ranked(self.context.models.matcher, self.reader.reranker, ask.text, self.topic, found)
        least = max(ranking.values(), default=0) - _AS_RELEVANT
        ranking |= {each: max(own, _RELEVANT) for each, own in ranking.items() if each in self.earlier and own > least}
        return dict(sorted(ranking.items(), key=lambda each: -each[1]))


def _with_equals(facts: list[Fact], found: list[Passage], asked: str, reader: Reader) -> list[Fact]:
    """A priced row is joined by those that fit the sender's words as well. Among too many, the owner must choose."""
    if not facts or facts[0].english != str(first := facts[0].passage):
        return facts
    if " | " not in first.text or not prices_in(first.text):
        return facts
    table = {each.text: each for each in found if (each.title, each.heading) == (first.title, first.heading)}
    texts = with_its_equals(first.text, list(table), asked)
    rows = [replace(facts[0], passage=table[each], english=str(table[each])) for each in texts]
    return [] if len(rows) > _MOST_EQUALS or any(is_private(reader, each) for each in rows) else rows


def _names_the_sender(passage: Passage, context: DraftContext) -> bool:
    sender, text = context.author, plain(f"{passage.setting} {passage}")
    firm = plain(sender.address.rpartition("@")[2].partition(".")[0])
    return any(term.is_in(text) for term in terms_of(sender.name)[-1:]) or (
        len(firm) > 4 and firm in text.replace(" ", "")
    )
