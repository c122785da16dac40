"""Does the calculations that the model names in an answer, and refuses those that leave something out."""

import re
from collections.abc import Sequence
from dataclasses import replace

from alfred.graphs.context import DraftContext
from alfred.graphs.drafts.state import Part, Point
from alfred.graphs.prompting import wording
from alfred.retrieve.prices import unsaid_tax
from alfred.retrieve.reading import Fact
from alfred.retrieve.rows import headings_of_prices, misses_a_quantity_price
from alfred.retrieve.tiers import without_measures
from alfred.text.details import PERCENTAGE, currencies_in, figures_in, prices_in
from alfred.text.workings import leaves_out_a_count, summands, working

CALCULATION = re.compile(r"\{([^{}]*)\}")


def with_sums(point: Point, context: DraftContext) -> Point | None:
    """None if a calculation is plainly that of something else."""
    calculations, counted = CALCULATION.findall(point.wording), without_measures(point.ask.text, point.known)
    workings = {each: working(each, f"1 {point.ask.text} {point.known}", context.written) for each in calculations}
    together = " ".join(calculations)
    columns = [each for fact in point.facts for each in headings_of_prices(fact.english, together)]
    adds_prices = len(prices_used(point.facts, point.wording) & figures_in(together)) > 1
    if (
        not all(workings.values())
        or (adds_prices and not context.models.budget.can_reason)
        or any(_adds_a_count_to_a_price(point, each) for each in calculations)
        or _misses_a_discount(point, together)
        or (point.kind == "total" and leaves_out_a_count(f"{together} {' '.join(columns)}", counted))
    ):
        return None
    words = CALCULATION.sub(lambda each: workings[each[1]].partition("= ")[2], point.wording)
    for each in calculations:  # a small model may spell it out as well
        words = re.sub(rf"[$€£¥]?{re.escape(each)}", "that", words)
    return replace(point, workings=tuple(workings.values()), wording=words)


def with_its_tax(part: Part) -> Part:
    """A price that is listed before tax is a wrong one without that word."""
    said = " ".join([part.kept, *(each for point in part.points for each in point.workings)])
    priced = [
        each.english for point in part.points for each in point.facts if prices_in(each.english) & figures_in(said)
    ]
    places = [at for at, each in enumerate(part.sentences) if prices_in(each.sentence)]
    if not places or not (tax := unsaid_tax(priced, said)):
        return part
    sentences, last = list(part.sentences), part.sentences[places[-1]]
    sentences[places[-1]] = replace(last, sentence=f"{last.sentence} {wording('draft')['before_tax'].format(tax=tax)}")
    return replace(part, sentences=tuple(sentences))


def prices_used(facts: Sequence[Fact], words: str) -> set[str]:
    """Many a table, and many a note, gives its prices with no currency."""
    words = PERCENTAGE.sub("", words)
    operands = figures_in(" ".join(CALCULATION.findall(words))) if currencies_in(words) else set()

    def listed_in(fact: Fact) -> set[str]:
        figures = figures_in(fact.passage.text)
        return prices_in(fact.english) or (figures if fact.passage.is_row else figures & (prices_in(words) | operands))

    return set().union(*map(listed_in, facts)) & figures_in(words)


def _adds_a_count_to_a_price(point: Point, calculation: str) -> bool:
    """As in "Labour: $1,480 | Yards: 16", which does not come to $1,496."""
    prices = prices_used(point.facts, point.wording)
    are_money = [
        "%" in each or bool(figures_in(each) & (prices | prices_in(point.ask.text))) for each in summands(calculation)
    ]
    return bool(prices & figures_in(calculation)) and not all(are_money)


def _misses_a_discount(point: Point, calculation: str) -> bool:
    """One that their quantity earns, whether it is a share or a lower price in the row."""
    if point.discount and (
        point.discount.passage not in [each.passage for each in point.facts] or "%" not in calculation
    ):
        return True
    return any(misses_a_quantity_price(each.english, point.ask.text, calculation) for each in point.facts)
