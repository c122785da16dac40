"""What can be told exactly of a sentence that draws on a table row: "Job: Service | Flat: £95 | House: £120"."""

import re
from collections.abc import Sequence

from alfred.retrieve.question_words import terms_of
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


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", text.casefold())}
