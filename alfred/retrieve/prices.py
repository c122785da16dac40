"""What a price list leaves to be understood, and a reply must say: the currency, and any tax on top."""

import re
from collections.abc import Sequence
from dataclasses import replace

from alfred.domain.replies import Passage
from alfred.networks.matcher import Matcher
from alfred.text.details import PERCENTAGE, currencies_in

_BARE_CELL = re.compile(r"(?:^|(?<= \| ))(?P<heading>[^|:(]{1,30}): (?P<amount>\d[\d,]*(?:\.\d\d?)?)(?= \| |$)")
_HEADINGS, _ALIKE = ("Price", "Fee"), 0.8
_TAX = r"(VAT|GST|HST|tax)"
_TAX_ON_TOP = re.compile(
    rf"(?:\+|\b(?:plus|before|excl?(?:uding)?\.?|ex\.?))[ -]?(?:[\d.]+% )?{_TAX}\b|\b{_TAX}: (?:\+|plus|extra|excl)",
    re.IGNORECASE,
)


def with_currencies(passages: Sequence[Passage], others: Sequence[Passage], matcher: Matcher) -> list[Passage]:
    """A bare price in a table takes the currency of its document, or else the only one that all of them name."""
    usual = currencies_in(" ".join(str(each) for each in (*passages, *others) if each.origin == "knowledge"))
    return [_signed(each, usual, matcher) if each.is_row else each for each in passages]


def _signed(row: Passage, usual: set[str], matcher: Matcher) -> Passage:
    signs = currencies_in(f"{row.setting} {row.heading}") or usual
    if len(signs) != 1 or currencies_in(row.text):
        return row

    def signed(cell: re.Match[str]) -> str:
        if max(matcher.likeness(cell["heading"], each) for each in _HEADINGS) < _ALIKE:
            return cell[0]
        return f"{cell['heading']}: {''.join(signs)}{cell['amount']}{'0' * (cell['amount'][-2:-1] == '.')}"

    return replace(row, text=_BARE_CELL.sub(signed, row.text))


def unsaid_tax(sources: Sequence[str], reply: str) -> str:
    """The name of a tax that comes on top of the prices in all the sources, if the reply has no sign of it."""
    found = [_TAX_ON_TOP.search(each) for each in sources]
    names = [each[1] or each[2] for each in found if each]
    rates = {rate for each in sources for rate in PERCENTAGE.findall(each)}
    is_said = re.search(rf"(?i)\b{_TAX}", reply) or rates.intersection(PERCENTAGE.findall(reply))
    return "" if is_said or not names or len(names) < len(sources) else names[0].replace("Tax", "tax")
