"""Where the reader is in doubt between passages, the model has a vote. The check of its sentence has the last word."""

import re

from alfred.graphs.context import DraftContext
from alfred.graphs.prompting import as_data, ask_model, prompt_for, wording
from alfred.retrieve.reading import ANSWERS, SURE, Fact, best_of
from alfred.text.details import prices_in

_POSSIBLE = -2.5  # a score at which the best passage is still right about half the time
_CLEAR_LEAD, _WITHIN_REACH = 2.0, 3.5
_LOOSELY_RELATED, _BEYOND_DOUBT = -4.0, 2.6
_SHOWN = 3


def is_possible(fact: Fact) -> bool:
    return fact.score > _POSSIBLE


def is_loose(fact: Fact) -> bool:
    """It has little in common with the ask. The reader is often sure of such a passage, and wrong."""
    return fact.relevance < _LOOSELY_RELATED


def picked(question: str, their_words: str, facts: list[Fact], context: DraftContext) -> list[Fact]:
    """`facts` are possible, and best first. `their_words` may hold what the question leaves out."""
    if not facts:
        return []
    best = facts[0]
    chosen = best_of([each for each in facts if each.score > ANSWERS]) if best.score > ANSWERS else []
    is_unrivalled = all(each in chosen for each in facts if each.score > best.score - _CLEAR_LEAD)
    if is_unrivalled and best.score > SURE and not is_loose(best):
        return chosen
    shown = [each for each in facts if each.score > best.score - _WITHIN_REACH][:_SHOWN]
    voted = _vote(question, their_words, shown, context)
    if voted is None:  # a weak model says "none" to many a right one, but a wrong price does the most harm
        is_likely = best.score > SURE or (is_unrivalled and not prices_in(best.english))
        return chosen * (best.score > _BEYOND_DOUBT or (is_likely and not is_loose(best)))
    if voted == best or voted in chosen or (best.score < SURE and not is_loose(voted)):
        return [voted]
    # Either is as likely to be wrong. Two rows of one table can both be given, each by its own name.
    return [best, voted] * (" | " in best.passage.text and voted.passage.heading == best.passage.heading)


def _vote(question: str, their_words: str, facts: list[Fact], context: DraftContext) -> Fact | None:
    notes = "\n".join(f"{number}. {as_data(each.english, 500)}" for number, each in enumerate(facts, 1))
    prompt = prompt_for(
        wording("draft")["pick"], words=as_data(their_words, 400), ask=as_data(question, 400), notes=notes
    )
    number = re.fullmatch(r"\D*(\d)\D*", ask_model(context.models, prompt, 12))
    return dict(enumerate(facts, 1)).get(int(number[1])) if number else None
