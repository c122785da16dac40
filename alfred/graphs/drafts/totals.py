"""Works out totals and dates. The model names the things to price, and each calculation, and code does the sums."""

import re
from dataclasses import replace

from alfred.graphs.context import DraftContext
from alfred.graphs.drafts.state import DraftingState, Point
from alfred.graphs.prompting import as_data, ask_model, listed_in, prompt_for, wording
from alfred.graphs.translating import passages_in_english
from alfred.networks import reader_tasks as tasks
from alfred.networks.reader import Reader
from alfred.notices import Notice
from alfred.retrieve.checking import against_fact
from alfred.retrieve.ranking import Relevance
from alfred.retrieve.reading import Fact, is_private, read
from alfred.retrieve.rows import mixes_columns
from alfred.retrieve.tiers import takes_in, without_measures
from alfred.text.details import figures_in, prices_in
from alfred.text.workings import leaves_out_a_count, working

_NO_DISCOUNT, _SURELY_A_SUM = 0.25, 0.9
_SHARE = re.compile(r"\d+(?:\.\d+)? ?%")
_OPERATION = re.compile(r"[+*×/]| - ")


def items_of(question: str, their_words: str, context: DraftContext) -> list[str]:
    """A question for each thing in a total that has a price of its own. Looked up as a whole, it would miss some."""
    prompt = prompt_for(wording("draft")["items"], words=as_data(their_words, 500), ask=as_data(question, 400))
    items = listed_in(ask_model(context.models, prompt, 90))
    is_theirs = figures_in(" ".join(items)) <= {"1", *figures_in(f"{question} {their_words}")}
    return items * is_theirs


def earned_discount(question: str, reader: Reader, context: DraftContext) -> Fact | None:
    """Nobody asks for the discount that their quantity earns, but a total without it is wrong."""
    search, query, claim = (wording("draft")["discount"][each] for each in ("search", "query", "claim"))
    found = dict.fromkeys((*context.sources.search(f"{search}. {question}"), *context.sources.search(search)))
    earned = [each for each in found if len(_SHARE.findall(each.text)) == 1 and takes_in(each.text, question)]
    facts = read(reader, query, dict.fromkeys(earned, Relevance()), passages_in_english(earned, context.models))
    discounts = (each for each in facts if against_fact(reader, query, each.english, claim).doubt < _NO_DISCOUNT)
    return next((each for each in discounts if not is_private(reader, each)), None)


def work_out(state: DraftingState, context: DraftContext) -> tuple[dict[str, object], str]:
    points = [
        (_added_up if each.items else _worked)(each, context) if each.facts and each.kind in ("total", "date") else each
        for each in state["points"]
    ]
    return {"points": points}, " ".join(each.working for each in points).strip() or Notice("steps.no_working")


def _worked(point: Point, context: DraftContext) -> Point:
    """Where no calculation is needed, a lone fact may answer as it is."""
    if (calculation := _calculation(point, context)) is None:
        return replace(point, facts=())
    if done := working(calculation, f"{point.ask.text} {point.known}", context.written):
        return replace(point, working=done)
    is_a_part = len(point.facts) > 1 or _is_surely_a_sum(point, context)
    return replace(point, facts=() if _OPERATION.search(calculation) or is_a_part else point.facts)


def _added_up(point: Point, context: DraftContext) -> Point:
    amounts = []
    for item in point.items:
        if not (amount := _amount(item, context)):
            return replace(point, facts=())
        amounts.append(f"({amount})" if "%" in amount else amount)
    calculation, asked = " + ".join(amounts), " ".join(each.ask.text for each in point.items)
    done = working(calculation, f"{asked} {point.known}", context.written)
    return replace(point, working=done, facts=point.facts * bool(done))


def _amount(item: Point, context: DraftContext) -> str:
    """A figure or a calculation, from that item's own source."""
    prices = prices_in(item.known)
    if len(prices) == 1 and figures_in(item.ask.text) <= {"1"}:
        return min(prices)
    calculation = _calculation(item, context) or ""
    used = figures_in(calculation)
    is_its_own = used & (prices or figures_in(item.known)) and used <= figures_in(f"1 {item.ask.text} {item.known}")
    return calculation * bool(is_its_own and not leaves_out_a_count(calculation, _counted(item)))


def _calculation(point: Point, context: DraftContext) -> str | None:
    """As the model names it, less any discount. None if it is plainly that of something else."""
    ask = _counted(point)
    prompt = prompt_for(wording("draft")["work_out"], ask=as_data(ask, 400), facts=as_data(_rates(point), 1500))
    calculation = ask_model(context.models, prompt, 30).partition("=")[0].strip(" .\n")
    if point.discount and re.search(r"\d", calculation):
        whole = f"({calculation})" if "+" in calculation else calculation
        calculation = f"{whole} - {_SHARE.findall(point.discount.passage.text)[0]}"
    if point.kind == "total" and re.search(r"[+*×]", calculation) and leaves_out_a_count(calculation, ask):
        return None
    return None if any(mixes_columns(each.english, ask, calculation) for each in point.facts) else calculation


def _rates(point: Point) -> str:
    return replace(point, facts=tuple(each for each in point.facts if each != point.discount)).known


def _counted(point: Point) -> str:
    return without_measures(point.ask.text, _rates(point))


def _is_surely_a_sum(point: Point, context: DraftContext) -> bool:
    """Then one price is only a part of it, and the model would call that the total."""
    assert context.models.reader
    return context.models.reader.odds("kind", [tasks.asking(point.ask.text)])[0]["total"] > _SURELY_A_SUM
