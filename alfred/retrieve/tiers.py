"""Tells which line of a sliding scale a question falls under. To a network, all such lines read alike."""

import re

from alfred.text.details import prices_in

_RANGE = (
    r"(?P<lead>fewer than|less than|under|up to|within|more than|over|at least)? ?(?<![\d.,$€£¥])(?P<low>\d+(?:\.\d+)?)"
    r"(?:(?: to | ?[-–] ?)(?P<high>\d+(?:\.\d+)?)|(?P<open>\+| or more| or over))?"
)
_UNIT = r" (?P<unit>[a-z]+?)s?\b(?P<open_after> or more)?"
_TIER = re.compile(rf"(?:[^:|\d]{{1,30}}: )?{_RANGE}{_UNIT}[^:|.]{{0,30}}[:|]", re.IGNORECASE)  # after any heading
_ANY_RANGE = re.compile(rf"{_RANGE}(?![\d%])(?:{_UNIT})?", re.IGNORECASE)
_COUNT = r"(?<![\d.,$€£¥])(\d+(?:\.\d+)?)[ -]?"


def is_in_tier(question: str, line: str) -> bool | None:
    """None unless the line opens with a range, such as "3 to 6 nights:", and the question has a figure in that unit."""
    tier = _TIER.match(line)
    return _holds(tier, question) if tier else None


def takes_in(line: str, question: str) -> bool:
    """Whether a range anywhere in the line, such as "14 nights or more" or "50 to 99", holds the question's count."""
    return any(_holds(each, question) for each in _ANY_RANGE.finditer(line))


def without_measures(question: str, rates: str) -> str:
    """Without the figures that only choose a rate, such as an age or a weight. A model would multiply by them."""
    ranges = [
        each for each in _ANY_RANGE.finditer(rates) if each["unit"] and (each["high"] or each["lead"] or each["open"])
    ]
    units = {each["unit"] for each in ranges if not re.search(rf"(?i)\b{each['unit']}", _ANY_RANGE.sub("", rates))}
    for cell in rates.split(" | ") * (len(prices_in(rates)) == 1):  # "Sq ft: 75" names the thing, and counts nothing
        heading, _, value = cell.rpartition(": ")
        if value.isdigit() and heading:
            question = re.sub(rf"(?i)\b{value} ?{re.escape(heading)}\b ?", "", question)
    return re.sub(rf"(?i)\d+(?:\.\d+)?[ -]?(?:{'|'.join([*units, 'years?[ -]old'])})s?\b(?:[ -]old)? ?", "", question)


def _holds(tier: re.Match[str], question: str) -> bool | None:
    asked = re.findall(
        rf"(?i){_COUNT}(?:[a-z-]+ )??{tier['unit']}s?\b" if tier["unit"] else rf"{_COUNT}(?<=[ -])[a-z]", question
    )
    if len(asked) != 1:
        return None
    figure, low, lead = float(asked[0]), float(tier["low"]), (tier["lead"] or "").lower()
    if lead in ("fewer than", "less than", "under", "up to", "within"):
        return figure <= low if lead in ("up to", "within") else figure < low
    if lead or tier["open"] or tier["open_after"]:
        return figure > low if lead in ("more than", "over") else figure >= low
    return low <= figure <= float(tier["high"]) if tier["high"] else None
