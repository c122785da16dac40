"""Picks the answer among weighed facts. A strong model settles a doubt. A weak one's vote does more harm than good."""

import re
from dataclasses import replace

from alfred.graphs.context import DraftContext
from alfred.graphs.prompting import as_data, ask_model, prompt_for, wording
from alfred.retrieve.reading import Fact

LIKELY, SURE = 0.45, 0.75
_LIKELIER_THAN_NOT, _LIKELY_TOGETHER, _A_RIVAL = 0.5, 0.62, 0.18
_CLEARLY_AHEAD, _BEYOND_DOUBT = 0.65, 0.9


def picked(question: str, their_words: str, facts: list[Fact], context: DraftContext, least: float) -> list[Fact]:
    """`facts` are weighed, and best first. `least` is the share that this kind of ask needs."""
    if facts and facts[0].share < _BEYOND_DOUBT and context.models.budget.outvotes_the_reader:
        # Where the ask seems the owner's, it may only confirm a fact.
        shown = [each for each in facts if least <= _LIKELIER_THAN_NOT or each.share > least]
        voted = _vote(question, their_words, shown, context) if shown else None
        return [replace(voted, share=max(voted.share, SURE))] if voted else []
    # Two rows of a table can both be given, each by its own name, and two sentences of a section complete each other.
    if len(facts) > 1 and _are_rivals(*facts[:2]):
        return facts[:2] * (facts[0].share + facts[1].share > max(_LIKELY_TOGETHER, least))
    return [each for each in facts[:1] if each.share > least]


def _are_rivals(best: Fact, second: Fact) -> bool:
    stands_alone = best.share > (_LIKELIER_THAN_NOT if best.passage.is_row else _CLEARLY_AHEAD)
    return best.passage.is_beside(second.passage) and second.share > _A_RIVAL and not stands_alone


def _vote(question: str, their_words: str, facts: list[Fact], context: DraftContext) -> Fact | None:
    notes = "\n".join(f"{number}. {as_data(each.english, 500)}" for number, each in enumerate(facts, 1))
    prompt = prompt_for(
        wording("draft")["pick"], words=as_data(their_words, 500), ask=as_data(question, 400), notes=notes
    )
    number = re.fullmatch(r"\D*(\d)\D*", ask_model(context.models, prompt, 12))
    return dict(enumerate(facts, 1)).get(int(number[1])) if number else None
