"""What can be told exactly of a sentence that draws on a table row: "Job: Service | Flat: £95 | House: £120"."""

import re
from collections.abc import Sequence

from alfred.retrieve.question_words import plain, terms_of
from alfred.retrieve.tiers import takes_in
from alfred.text.details import currencies_in, figures_in, prices_in


def takes_another_column(fact: str, question: str, sentence: str) -> bool:
    """Whether it gives a price from one column, where its words and the question's name another."""
    words, figures = _words(f"{question} {sentence}"), figures_in(sentence)
    used, unused = list[tuple[float, int]](), list[tuple[float, int]]()
    for heading, _, value in (cell.partition(": ") for cell in fact.partition("Worked out:")[0].split(" | ")[1:]):
        if currencies_in(value[:12]) and (own := _words(heading)):
            fit = (len(own & words) / len(own), len(own & words))
            (used if figures_in(value) & figures else unused).append(fit)
    return bool(used) and any(fit[0] == 1 and fit > max(used) for fit in unused)


def with_its_equals(row: str, table: Sequence[str], asked: str) -> list[str]:
    """A priced row, and those at other prices that hold each of the sender's words that it holds.

    To the reader, a room on the ground floor is much like one on the first. Only the sender's words tell them apart.
    """
    terms, figures = terms_of(asked), figures_in(asked)

    def held(each: str) -> set[object]:
        values = " ".join(value for value in _values(each) if not prices_in(value))
        words = {term for term in terms if term.is_in(plain(values))}
        return {*words, *(figures & figures_in(values)), *["range"] * takes_in(each, asked)}

    others = (each for each in table if prices_in(each) - prices_in(row) and len(_columns(each) & _columns(row)) > 1)
    own = held(row)
    return [row, *(each for each in others if held(each) >= (own or {"range"}))]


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


def _columns(row: str) -> set[str]:
    return {cell.partition(": ")[0] for cell in row.split(" | ")}


def _values(row: str) -> list[str]:
    return [cell.rpartition(": ")[2] for cell in row.split(" | ")]


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", text.casefold())}
