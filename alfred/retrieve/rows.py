"""What can be told exactly of a sentence that draws on a table row: "Job: Service | Flat: £95 | House: £120"."""

import re
from collections.abc import Sequence

from alfred.retrieve.question_words import plain, terms_of
from alfred.retrieve.tiers import takes_in
from alfred.text.details import currencies_in, figures_in, prices_in

_ASIDE = re.compile(r"\(.*?\)")
_CODE = re.compile(r"(?:^|: )[A-Z]+-?\d+$")
_COMPOUND = re.compile(r"\b[^\W\d]-\w+")  # "e-bike", whose first part is too short to be a term


def takes_another_column(fact: str, question: str, sentence: str) -> bool:
    """Whether it gives a price from one column, where its words and the question's name another."""
    words, figures = _words(f"{question} {sentence}"), figures_in(sentence)
    used, unused = list[tuple[float, int]](), list[tuple[float, int]]()
    for heading, _, value in (cell.partition(": ") for cell in fact.partition("Worked out:")[0].split(" | ")[1:]):
        # Nobody repeats the aside in "Half day (4 hrs)", but it may be all that tells two columns apart.
        namings = [own for each in (heading, _ASIDE.sub("", heading)) if (own := _words(each))]
        if currencies_in(value[:12]) and namings:
            fit = max((len(own & words) / len(own), len(own & words)) for own in namings)
            (used if figures_in(value) & figures else unused).append(fit)
    return bool(used) and any(fit[0] == 1 and fit > max(used) for fit in unused)


def headings_of_prices(row: str, calculation: str) -> list[str]:
    """Those of the prices that it uses. One such as "3 days" accounts for a count that is not multiplied by."""
    cells = (cell.partition(": ") for cell in row.split(" | ")[1:])
    return [heading for heading, _, value in cells if prices_in(value) & figures_in(calculation)]


def misses_a_quantity_price(row: str, question: str, calculation: str) -> bool:
    """Whether a cell such as "10 or more: $9 each" takes in their count, and its price is not used."""
    cells = (each for each in row.split(" | ")[1:] if prices_in(each))
    return any(takes_in(each, question) and not prices_in(each) & figures_in(calculation) for each in cells)


def with_its_equals(row: str, table: Sequence[str], asked: str) -> list[str]:
    """A priced row, and those at other prices that hold each of the sender's words that it holds, or that they name.

    To the reader, a room on the ground floor is much like one on the first. Only the sender's words tell them apart.
    """
    terms, figures, compounds = terms_of(asked), figures_in(asked), set(_COMPOUND.findall(plain(asked)))

    def held(each: str) -> set[object]:
        """Each with its column, since a row's notes may mention another row."""
        found: set[object] = {"range"} if takes_in(each, asked) else set()
        for column, value in ((cell.partition(": ")[0], cell.rpartition(": ")[2]) for cell in each.split(" | ")):
            if not prices_in(value):
                words = [term for term in terms if term.is_in(plain(value))]
                others = figures & figures_in(value) | compounds.intersection(_COMPOUND.findall(plain(value)))
                found |= {(column if column != value else "", word) for word in (*words, *others)}
        return found

    others = (each for each in table if prices_in(each) - prices_in(row) and len(_columns(each) & _columns(row)) > 1)
    own, names = held(row), {each: _name_of(each) for each in (row, *table)}
    has_names = len(set(names.values())) == len(names)  # and not a category, in its first column

    def is_named_instead(each: str) -> bool:
        return has_names and bool(held(names[each])) and not held(names[row])

    return [row, *(each for each in others if held(each) >= (own or {"range"}) or is_named_instead(each))]


def picks_among_equals(facts: Sequence[str], reply: str) -> bool:
    """Whether it gives the price in only some of the rows that answer equally well. Which one holds is then a guess."""
    prices = [prices_in(each) for each in facts if " | " in each]
    given = [bool(each & figures_in(reply)) for each in prices if each]
    return any(given) and not all(given)


def cells_drawn_on(fact: str, sentence: str) -> str:
    """The reader loses its way in a wide row. The cells that are kept keep their headings."""
    name, *cells = fact.split(" | ")
    terms, figures = set(terms_of(sentence)), figures_in(sentence)
    return " | ".join([name, *(each for each in cells if terms & set(terms_of(each)) or figures & figures_in(each))])


def _name_of(row: str) -> str:
    """A stock code such as "AF-24" names nothing to a customer."""
    return next((each for each in row.split(" | ") if not _CODE.search(each)), row)


def _columns(row: str) -> set[str]:
    return {cell.partition(": ")[0] for cell in row.split(" | ")}


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", text.casefold())}
