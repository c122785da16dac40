"""Tells which line of a sliding scale a question falls under. To a network, all such lines read alike."""

import re
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from alfred.domain.replies import Passage
from alfred.text.details import prices_in

_NUMBER = r"(?:(?:\d{1,9} )?\d{1,9}/[1-9]\d{0,8}|\d{1,9}(?:\.\d{1,9})?)(?!\d)"
_UNBOUND = r"(?<![\d.,/$€£¥])"
_RANGE = (
    rf"(?P<lead>fewer than|less than|under|up to|within|more than|over|at least)? ?{_UNBOUND}(?P<low>{_NUMBER})"
    rf"(?:(?: ?(?P<own_unit>[a-z\"]+))??(?:,? (?:up )?to | ?[-–] ?)(?P<high>{_NUMBER})(?(own_unit)(?= ?(?P=own_unit)))"
    r"|(?P<open>\+| or more| or over))?"
)
_UNIT = r" ?(?P<unit>[a-z]+?²?(?=s?\b)|\")s?(?P<open_after> or more)?"
_TIER = re.compile(rf"(?:[^:|\d]{{1,30}}: )?{_RANGE}{_UNIT}[^:|.]{{0,30}}[:|]", re.IGNORECASE)  # after any heading
_ANY_RANGE = re.compile(rf"{_RANGE}(?![\d%/])(?:{_UNIT})?", re.IGNORECASE)
_COUNT = rf"{_UNBOUND}({_NUMBER})[ -]?"
_SPELLINGS = (
    ("m", "metre", "meter"),
    ("cm", "centimetre", "centimeter"),
    ("mm", "millimetre", "millimeter"),
    ("km", "kilometre", "kilometer"),
    ("in", "inch", "inche", '"'),
    ("ft", "foot", "feet"),
    ("kg", "kilo", "kilogram"),
    ("lb", "pound"),
)
_NAMING_CELLS = 2  # of a row with no price
_DIMENSION = re.compile(r" ([a-z]+)(?: \||$)")  # "up to 2m high"


def is_in_tier(question: str, line: str) -> bool | None:
    """None unless the line opens with a range, such as "3 to 6 nights:", and the question has a figure in that unit."""
    tier = _TIER.match(line)
    return _holds(tier, question) if tier else None


def takes_in(line: str, question: str) -> bool:
    """Whether a range anywhere in the line, such as "14 nights or more" or "50 to 99", holds the question's count."""
    return any(_holds(each, question) for each in _ANY_RANGE.finditer(line))


def off_the_scale(passages: Iterable[Passage], ask: str, message: str) -> set[Passage]:
    """Of rows that differ by a range, such as "Hedge, up to 2m" and "Hedge, 2-4m", those that are for other sizes."""
    scales: dict[tuple[str, ...], dict[Passage, re.Match[str]]] = defaultdict(dict)
    for row in (each for each in passages if each.is_row):
        if band := _band_of(row):
            scales[row.title, row.heading, _stem(band.string[: band.start()]), _spellings(band["unit"])][row] = band
    return {row for scale in scales.values() for row in _outside(scale, ask, message)}


def is_for_another_size(row: Passage, words: str) -> bool:
    """As "Survey, up to 5 trees" is, for someone with eight."""
    if not row.is_row or not (band := _band_of(row)):
        return False
    figures = _measured(words, band["unit"], _dimension_of([band]))
    return bool(figures) and not any(_is_within(band, each) for each in figures)


def without_measures(question: str, rates: str) -> str:
    """Without the figures that only choose a rate, such as an age or a weight. A model would multiply by them."""
    ranges = _bands_in(rates)
    units = {each["unit"] for each in ranges if not re.search(rf"(?i)\b{each['unit']}", _ANY_RANGE.sub("", rates))}
    for cell in rates.split(" | ") * (len(prices_in(rates)) == 1):  # "Sq ft: 75" names the thing, and counts nothing
        heading, _, value = cell.rpartition(": ")
        if value.isdigit() and heading:
            question = re.sub(rf"(?i)\b{value} ?{re.escape(heading)}\b ?", "", question)
    return re.sub(rf"(?i)\d+(?:\.\d+)?[ -]?(?:{'|'.join([*units, 'years?[ -]old'])})s?\b(?:[ -]old)? ?", "", question)


def _bands_in(text: str) -> list[re.Match[str]]:
    found = _ANY_RANGE.finditer(text)
    return [each for each in found if each["unit"] and (each["high"] or each["lead"] or each["open"])]


def _band_of(row: Passage) -> re.Match[str] | None:
    """One that stands before the price. Further along, a range is a remark."""
    cells = row.text.split(" | ")
    naming = next((at for at, each in enumerate(cells) if at and prices_in(each)), _NAMING_CELLS)
    return next(iter(_bands_in(" | ".join(cells[:naming]))), None)


def _dimension_of(bands: Iterable[re.Match[str]]) -> str:
    return next((found[1] for each in bands if (found := _DIMENSION.match(each.string, each.end()))), "")


def _stem(name: str) -> str:
    """The word before the range: "Small dog (" and "Large dog (" are one scale."""
    return "".join(re.findall(r"\w+", name.casefold())[-1:])


def _outside(scale: dict[Passage, re.Match[str]], ask: str, message: str) -> list[Passage]:
    """A rewording may have dropped the figure. One that fits no row at all measures something else."""
    unit, dimension = next(iter(scale.values()))["unit"], _dimension_of(scale.values())
    figures = _measured(ask, unit, dimension) or _measured(message, unit, dimension)
    outside = [row for row, band in scale.items() if not any(_is_within(band, each) for each in figures)]
    return outside if len(outside) < len(scale) else []


def _spellings(unit: str) -> str:
    return "|".join(next((each for each in _SPELLINGS if unit.casefold() in each), [unit.casefold()]))


def _measured(words: str, unit: str | None, dimension: str = "") -> list[float]:
    if not unit:
        return list(map(_value, re.findall(rf"(?i){_COUNT}(?<=[ -])[a-z]", words)))
    is_a_count = _spellings(unit) == unit.casefold()  # of "3 working days", but not of "3 boxes in"
    counted = rf"{_COUNT}{'(?:[a-z-]+ )??' * is_a_count}(?:{_spellings(unit)})s?(?!\w)"
    return list(map(_value, re.findall(rf"(?i){counted}{f' {dimension}' * bool(dimension)}", words)))


def _value(number: str) -> float:
    return float(sum(map(Fraction, number.split())))


def _holds(tier: re.Match[str], question: str) -> bool | None:
    asked = set(_measured(question, tier["unit"]))
    return _is_within(tier, min(asked)) if len(asked) == 1 else None


def _is_within(tier: re.Match[str], figure: float) -> bool | None:
    low, lead = _value(tier["low"]), (tier["lead"] or "").lower()
    if lead in ("fewer than", "less than", "under", "up to", "within"):
        return figure <= low if lead in ("up to", "within") else figure < low
    is_high_enough = figure > low if lead in ("more than", "over") else figure >= low
    if tier["high"]:
        return is_high_enough and figure <= _value(tier["high"])
    return is_high_enough if lead or tier["open"] or tier["open_after"] else None
