"""Finds what takes the place of a listed price: a client's own terms, or a note that has changed it."""

from collections.abc import Sequence

from alfred.domain.mail import Address
from alfred.domain.replies import Passage
from alfred.retrieve.question_words import plain, terms_of
from alfred.text.details import figures_in, prices_in


def own_terms(passages: Sequence[Passage], sender: Address) -> list[Passage]:
    """Those that name the sender, or their firm."""
    surname, firm = terms_of(sender.name)[-1:], plain(sender.address.rpartition("@")[2].partition(".")[0])

    def names_them(text: str) -> bool:
        return any(each.is_in(text) for each in surname) or (
            len(firm) > 4 and firm in "".join(filter(str.isalnum, text))
        )

    return [each for each in passages if names_them(plain(f"{each.setting} {each}"))]


def is_superseded(row: Passage, others: Sequence[Passage]) -> bool:
    """Whether a note elsewhere names the thing, and its price beside another: "now $54, the list still says 46"."""
    prices = prices_in(row.text)
    names = terms_of(row.text.partition(" | ")[0].rpartition(": ")[2])
    notes = (each.text for each in others if each.title != row.title and each.origin == "knowledge" and not each.is_row)
    return row.is_row and any(
        prices & figures_in(note) and prices_in(note) - prices and any(each.is_in(plain(note)) for each in names)
        for note in notes
    )
