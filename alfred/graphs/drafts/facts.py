"""Finds the fact that settles each ask, and works out totals and dates from such facts."""

from dataclasses import replace
from datetime import UTC, datetime

from alfred.domain.replies import Passage
from alfred.graphs.drafts.state import DraftingState, Point
from alfred.graphs.prompting import as_data, ask_model, prompt_for, wording
from alfred.graphs.state import RunContext
from alfred.graphs.translating import passages_in_english
from alfred.networks.reader import Reader
from alfred.retrieve.question_words import plain, terms_of
from alfred.retrieve.ranking import ranked
from alfred.retrieve.reading import ANSWERS, best_of, is_private, read
from alfred.text.workings import working

# How sure the reader must be, by the kind of ask. No source settles a time to meet or a file to send.
_LEAST_SCORE = {"fact": ANSWERS, "total": ANSWERS, "date": ANSWERS, "particular": 2.0, "decision": 3.5}
_MOST_FOR_A_SUM, _SURE_PART = 3, 0.8


def read_facts(state: DraftingState, context: RunContext) -> tuple[dict[str, object], str]:
    reader, answered = context.reader, dict(state["told"].answers)
    points = [
        _with_facts(point, reader, state["letter"]["topic"], context)
        if reader and point.ask.stands_alone and point.kind in _LEAST_SCORE and point.ask.text not in answered
        else point
        for point in state["points"]
    ]
    return {"points": points}, f"A source answers {sum(bool(each.facts) for each in points)} of {len(points)}."


def work_out(state: DraftingState, context: RunContext) -> tuple[dict[str, object], str]:
    points = [
        _worked(each, context) if each.facts and each.kind in ("total", "date") else each for each in state["points"]
    ]
    return {"points": points}, " ".join(each.working for each in points).strip() or "Nothing needed working out."


def _with_facts(point: Point, reader: Reader, topic: str, context: RunContext) -> Point:
    question = point.ask.text
    queries = dict.fromkeys((question, f"{topic} {point.ask.quote}".strip() or question))
    found = [passage for query in queries for passage in context.search(query)]
    ranking = ranked(reader.reranker, question, topic, found)
    facts = read(reader, question, ranking, passages_in_english(list(ranking), context))
    # A total takes several facts, and only one of them can rank first.
    is_a_sum = point.kind == "total" and facts and facts[0].score > ANSWERS
    facts = [each for each in facts if (each.odds > _SURE_PART and is_a_sum) or each.score > _LEAST_SCORE[point.kind]]
    withheld = [each.passage for each in facts if is_private(reader, each)]
    facts = [each for each in facts if each.passage not in withheld]
    # The general rule would be the wrong answer for a client who has terms of their own.
    if their_own := next((each for each in withheld if _names_the_sender(each, context)), None):
        return replace(point, withheld=their_own.title)
    chosen = facts[:_MOST_FOR_A_SUM] if point.kind == "total" else best_of(facts)
    return replace(point, facts=tuple(chosen), withheld=withheld[0].title if withheld else "")


def _names_the_sender(passage: Passage, context: RunContext) -> bool:
    sender, text = context.mail.sender, plain(f"{passage.setting} {passage}")
    firm = plain(sender.address.rpartition("@")[2].partition(".")[0])
    return any(term.is_in(text) for term in terms_of(sender.name)[-1:]) or (
        len(firm) > 4 and firm in text.replace(" ", "")
    )


def _worked(point: Point, context: RunContext) -> Point:
    """The model names the calculation, and code does it. Without one, the facts may still answer as they stand."""
    prompt = prompt_for(
        wording("draft")["work_out"], ask=as_data(point.ask.text, 400), facts=as_data(point.known, 1500)
    )
    today = (context.mail.date or datetime.now(UTC)).date()
    return replace(point, working=working(ask_model(context, prompt, 30), f"{point.ask.text} {point.known}", today))
