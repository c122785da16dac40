"""Finds the fact that settles each ask, and works out totals and dates from such facts."""

import re
from dataclasses import replace
from datetime import UTC, datetime

from alfred.domain.replies import Passage
from alfred.graphs.drafts.asks import gist
from alfred.graphs.drafts.picking import is_possible, picked
from alfred.graphs.drafts.state import DraftingState, Point
from alfred.graphs.prompting import as_data, ask_model, prompt_for, wording
from alfred.graphs.state import RunContext
from alfred.graphs.translating import passages_in_english
from alfred.networks.reader import Reader
from alfred.retrieve.question_words import plain, terms_of
from alfred.retrieve.ranking import ranked
from alfred.retrieve.reading import ANSWERS, is_private, read, without
from alfred.text.workings import working

# The reader must be surer where the ask seems the owner's. No source settles a time to meet or a file to send.
_LOOKED_UP, _LEAST_SCORE = ("fact", "total", "date", "particular", "decision"), {"particular": 1.5, "decision": 3.0}
_SURE_PART = 0.7
_MOST_FOR_A_SUM = 3


def read_facts(state: DraftingState, context: RunContext) -> tuple[dict[str, object], str]:
    reader, answered = context.reader, dict(state["told"].answers)
    topic = state["letter"]["topic"]
    their_words = f"{topic}. {gist(state['body'], topic, 220)}"
    points = [
        _with_facts(point, reader, topic, their_words, context)
        if reader and point.ask.stands_alone and point.kind in _LOOKED_UP and point.ask.text not in answered
        else point
        for point in state["points"]
    ]
    return {"points": points}, f"A source answers {sum(bool(each.facts) for each in points)} of {len(points)}."


def work_out(state: DraftingState, context: RunContext) -> tuple[dict[str, object], str]:
    points = [
        _worked(each, context) if each.facts and each.kind in ("total", "date") else each for each in state["points"]
    ]
    return {"points": points}, " ".join(each.working for each in points).strip() or "Nothing needed working out."


def _with_facts(point: Point, reader: Reader, topic: str, their_words: str, context: RunContext) -> Point:
    question = point.ask.text
    queries = dict.fromkeys((question, f"{topic} {point.ask.quote}".strip() or question))
    found = [passage for query in queries for passage in context.search(query)]
    ranking = ranked(reader.reranker, question, topic, found)
    facts = read(reader, question, ranking, passages_in_english(list(ranking), context))
    withheld = [each for each in facts if is_possible(each) and is_private(reader, each)]
    facts = [each for each in without(facts, withheld) if is_possible(each)]
    withheld = [each for each in withheld if each.score > ANSWERS]
    point = replace(point, withheld=withheld[0].passage.title if withheld else "")
    # The general rule would be the wrong answer for a client who has terms of their own.
    if any(_names_the_sender(each.passage, context) for each in withheld):
        return point
    if point.kind in _LEAST_SCORE:
        facts = [each for each in facts if each.score > _LEAST_SCORE[point.kind]]
    if point.kind == "total" and facts and facts[0].score > ANSWERS:  # of several parts, only one can rank first
        return replace(point, facts=(facts[0], *(each for each in facts[1:_MOST_FOR_A_SUM] if each.odds > _SURE_PART)))
    return replace(point, facts=tuple(picked(question, their_words, facts, context)))


def _names_the_sender(passage: Passage, context: RunContext) -> bool:
    sender, text = context.mail.sender, plain(f"{passage.setting} {passage}")
    firm = plain(sender.address.rpartition("@")[2].partition(".")[0])
    return any(term.is_in(text) for term in terms_of(sender.name)[-1:]) or (
        len(firm) > 4 and firm in text.replace(" ", "")
    )


def _worked(point: Point, context: RunContext) -> Point:
    """The model names the calculation, and code does it. Where none is needed, a lone fact may answer as it is."""
    prompt = prompt_for(
        wording("draft")["work_out"], ask=as_data(point.ask.text, 400), facts=as_data(point.known, 1500)
    )
    today = (context.mail.date or datetime.now(UTC)).date()
    calculation = ask_model(context, prompt, 30)
    if done := working(calculation, f"{point.ask.text} {point.known}", today):
        return replace(point, working=done)
    is_attempted = re.search(r"[+*×/]| - ", calculation)
    return replace(point, facts=() if is_attempted or len(point.facts) > 1 else point.facts)
