"""Settles each ask from the passages that were found. The model and the reader must agree."""

import re
from dataclasses import replace

from alfred.domain.replies import Passage
from alfred.graphs.context import DraftContext
from alfred.graphs.drafts.appeals import is_upheld, may_be_appealed
from alfred.graphs.drafts.state import GENERAL, DraftingState, Point
from alfred.graphs.drafts.sums import CALCULATION, prices_used, with_sums
from alfred.graphs.prompting import as_data, ask_model, drafting_task, numbered, prompt_for
from alfred.networks import reader_tasks as tasks
from alfred.networks.reader import Reader
from alfred.notices import Notice
from alfred.retrieve.exceptions import is_superseded
from alfred.retrieve.reading import READ, Fact, is_private
from alfred.retrieve.rows import with_its_equals
from alfred.retrieve.tiers import is_for_another_size
from alfred.text.details import currencies_in, figures_in, prices_in

SURE = 0.75
# The share that the reader must give to the model's pick. It must be surer where the ask seems the owner's.
_BESIDE_A_TRUSTED_MODEL = {"fact": 0.03, "total": 0.03, "date": 0.03, "particular": 0.1, "decision": 0.3}
_BESIDE_ANY_OTHER = {"fact": 0.45, "total": 0.5, "date": 0.45, "particular": 0.55, "decision": 0.7}
LOOKED_UP = _BESIDE_ANY_OTHER.keys()  # no source settles a time to meet, or a file to send
_WORTH_SHOWING, _SHOWN_FOR_AN_ASK, _SHOWN_FOR_A_TOTAL = 0.01, 4, 7
_FOR_A_PRICE, _FOR_A_LONE_PRICE = 0.5, 0.15  # the odds, and the share, of a passage that one is taken from
_AFTER_A_SLIP, _AGAINST_A_REFUSAL = 0.6, 0.9
_CLEARLY_ANSWERS, _SEEMS_TO_ANSWER = 0.8, 0.5  # odds
_BESIDES = 0.2  # for a cited passage that gives no figure, beside one that does
_SURELY_A_SUM, _MOST_EQUALS, _MOST_TOKENS = 0.9, 3, 110
_NO_ANSWER = "None."  # as the prompt lays down
_CITED = re.compile(r"\s*\[(\d{1,2}(?:, ?\d{1,2})*)\]")


def work_out(state: DraftingState, context: DraftContext) -> tuple[dict[str, object], str]:
    """All the asks are shown one list, which a local model then reads only once."""
    shown = _notes(state["points"], state["further_notes"], context.models.budget.most_notes)
    points = [
        _settled(point, shown, state, context) if _is_hopeful(point, context) else point for point in state["points"]
    ]
    count = Notice("steps.facts_found", answered=sum(bool(each.facts) for each in points), count=len(points))
    return {"points": points}, count


def _least_share(point: Point, context: DraftContext) -> float:
    return (_BESIDE_A_TRUSTED_MODEL if context.models.budget.is_trusted else _BESIDE_ANY_OTHER)[point.kind]


def _is_hopeful(point: Point, context: DraftContext) -> bool:
    share = sum(each.share for each in point.candidates)
    return bool(point.candidates) and (share > _least_share(point, context) or may_be_appealed(point, context.models))


def _notes(points: list[Point], further: list[Fact], room: int) -> list[Fact]:
    notes = {each.passage: each for point in points for each in _worth_showing(point)}
    for each in (*(fact for point in points for fact in point.candidates), *further):
        if len(notes) < room:
            notes.setdefault(each.passage, each)
    return list(notes.values())


def _worth_showing(point: Point) -> list[Fact]:
    """No one passage answers a total, so there the reader's doubt counts for little."""
    if point.kind == "total":
        return [*point.candidates[:_SHOWN_FOR_A_TOTAL], *filter(None, [point.discount])]
    return [each for each in point.candidates[:_SHOWN_FOR_AN_ASK] if each.share > _WORTH_SHOWING]


def _settled(point: Point, shown: list[Fact], state: DraftingState, context: DraftContext) -> Point:
    reader, notes = context.models.reader, numbered(as_data(each.english, 700) for each in shown)
    assert reader
    prompt = prompt_for(drafting_task(context.models, "settle"), notes=notes, ask=as_data(point.ask.text, 400))
    answer = ask_model(context.models, prompt, _MOST_TOKENS)
    if not context.models.budget.can_reason and _passes_over_the_favourite(point, answer, shown):
        return point
    settled = _as_the_model_says(point, answer, shown, context) or _as_the_reader_says(point, answer, context)
    if not settled:
        return point
    if _is_outdated(settled):
        return replace(point, candidates=())  # nor is the old price a hint for the owner
    is_priced = currencies_in(f"{settled.wording} {settled.known}") or settled.facts[0].passage.is_row
    is_listed = any(each.passage.origin == "knowledge" for each in settled.facts)  # what was written to them is theirs
    if state["own_prices"] and is_priced and is_listed:
        return replace(point, withheld=state["own_prices"])
    their_words = f"{point.ask.text} {state['their_words']}"
    may_give_a_price = currencies_in(settled.wording) or not settled.wording
    if may_give_a_price and all(is_for_another_size(each.passage, their_words) for each in settled.facts):
        return replace(point, candidates=())
    if settled.workings:
        return settled
    if settled.wording and not figures_in(settled.wording) & prices_in(settled.known):
        return settled
    facts = _with_equals(list(settled.facts), point.nearby, their_words, reader)
    return replace(settled, facts=tuple(facts))


def _as_the_model_says(point: Point, answer: str, shown: list[Fact], context: DraftContext) -> Point | None:
    is_open = may_be_appealed(point, context.models)
    facts = _drawn_on(answer, point, shown, cites_well=is_open)
    if answer.startswith(_NO_ANSWER) or not facts:
        return None
    picked = replace(point, facts=tuple(facts), wording=_CITED.sub("", answer))
    settled = with_sums(picked, context) if CALCULATION.search(answer) else picked
    if settled is None or _has_the_readers_assent(picked, context):
        return settled
    return settled if is_open and is_upheld(context.models, point.ask.text, settled.known, settled.wording) else None


def _has_the_readers_assent(point: Point, context: DraftContext) -> bool:
    reader, is_a_sum, asked = context.models.reader, bool(CALCULATION.search(point.wording)), figures_in(point.ask.text)
    assert reader
    is_one_price = point.kind == "total" and not is_a_sum
    if is_one_price and reader.odds("kind", [tasks.asking(point.ask.text)])[0]["total"] > _SURELY_A_SUM:
        return False  # that is only a part of it
    is_likely = any(each.odds > _SEEMS_TO_ANSWER or each.share > _BESIDE_ANY_OTHER[point.kind] for each in point.facts)
    if not (is_likely or context.models.budget.can_reason):
        return False  # a small model takes a rule that is meant for other customers
    priced = [each for each in point.facts if prices_used([each], point.wording) - asked and each != point.discount]
    return sum(each.share for each in point.facts) > _least_share(point, context) and not any(
        each.odds < _FOR_A_PRICE or (each.share < _FOR_A_LONE_PRICE and not is_a_sum) for each in priced
    )


def _passes_over_the_favourite(point: Point, answer: str, shown: list[Fact]) -> bool:
    """The reader has one, and the answer takes all its figures from other notes. Either may be wrong."""
    given = _figures_given(answer, point)
    sources = [each for each in shown if given & figures_in(each.english)]
    return bool(point.favourite and sources and not given & figures_in(point.favourite.english))


def _figures_given(answer: str, point: Point) -> set[str]:
    """Those that need a source: not its citations, the sender's own, or a mere "one"."""
    return figures_in(_CITED.sub("", answer)) - figures_in(f"1 {point.ask.text}")


def _as_the_reader_says(point: Point, answer: str, context: DraftContext) -> Point | None:
    """A sure fact does not fall with the model's words for it, and is worded afresh."""
    fact, is_refused = point.candidates[0], answer.startswith(_NO_ANSWER)
    least = max(_AGAINST_A_REFUSAL if is_refused else _AFTER_A_SLIP, _BESIDE_ANY_OTHER[point.kind])
    if is_refused and fact.passage.origin != "knowledge":
        return None  # earlier mail is close to the ask whether or not it answers
    # A small model refuses many a note that calls the thing by another name. For a yes or no, the reader errs too.
    is_clear = (
        fact == point.favourite and fact.odds > _CLEARLY_ANSWERS and point.kind in GENERAL and not point.is_closed
    )
    is_sure = fact.share > least or (is_refused and is_clear and not context.models.budget.can_reason)
    return replace(point, facts=(fact,)) if is_sure and point.kind != "total" else None


def _drawn_on(answer: str, point: Point, shown: list[Fact], *, cites_well: bool) -> list[Fact]:
    """A small model often cites the wrong note, so its figures count for more than its citations."""
    numbers = {int(number) for each in _CITED.findall(answer) for number in each.split(",")}
    own = {each.passage: each for each in point.candidates}
    facts = [
        own.get(each.passage, each if each == point.discount else replace(each, share=0, odds=0)) for each in shown
    ]
    cited = [each for at, each in enumerate(facts, 1) if at in numbers]
    cited = cited or [each for each in point.candidates[:1] if each.share > _BESIDE_ANY_OTHER[point.kind]]
    wanted, drawn_on = _figures_given(answer, point), []
    likely = [*cited, *(each for each in facts if each.share > SURE)]
    for fact in sorted(facts, key=lambda each: (each not in likely, -each.share)):
        if held := wanted & (figures_in(fact.english) if fact in likely else prices_in(fact.english)):
            drawn_on.append(fact)
            wanted -= held
    besides = [each for each in cited if cites_well or each.share > _BESIDES or not drawn_on]
    return list(dict.fromkeys([*drawn_on, *besides]))


def _is_outdated(point: Point) -> bool:
    others = [each for each in point.nearby[: 2 * READ] if each not in [fact.passage for fact in point.facts]]
    return any(is_superseded(each.passage, others) for each in point.facts)


def _with_equals(facts: list[Fact], found: tuple[Passage, ...], asked: str, reader: Reader) -> list[Fact]:
    """A priced row is joined by those that fit the sender's words as well. Among too many, the owner must choose."""
    first = facts[0].passage
    if len(facts) > 1 or facts[0].english != str(first) or not first.is_row or not prices_in(first.text):
        return facts
    table = {each.text: each for each in found if each.is_beside(first)}
    texts = with_its_equals(first.text, list(table), asked)
    rows = [replace(facts[0], passage=table[each], english=str(table[each])) for each in texts]
    return [] if len(rows) > _MOST_EQUALS or any(is_private(reader, each) for each in rows) else rows
