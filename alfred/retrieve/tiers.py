"""Tells which line of a sliding scale a question falls under. To a network, all such lines read alike."""

import math
import re

_TIER = re.compile(
    r"(?:[^:|\d]{1,30}: )?"  # a column's heading
    r"(?P<lead>fewer than|less than|under|up to|within|more than|over|at least)? ?(?P<low>\d+)"
    r"(?:(?: to | ?[-–] ?)(?P<high>\d+)|(?P<open>\+| or more| or over))? (?P<unit>[a-z]+?)s?\b"
    r"(?P<open_after> or more)?[^:|.]{0,30}[:|]",
    re.IGNORECASE,
)


def is_in_tier(question: str, line: str) -> bool | None:
    """None unless the line opens with a range, such as "3 to 6 nights:", and the question has a figure in that unit."""
    tier = _TIER.match(line)
    asked = tier and re.findall(rf"(?i)(?<![\d.,])(\d+)[ -]{tier['unit']}s?\b", question)
    if not tier or not asked or len(asked) > 1:
        return None
    low, lead = int(tier["low"]), (tier["lead"] or "").lower()
    bounds: tuple[float, float]
    if lead in ("fewer than", "less than", "under", "up to", "within"):
        bounds = (0, low if lead in ("up to", "within") else low - 1)
    elif lead or tier["open"] or tier["open_after"]:
        bounds = (low + 1 if lead in ("more than", "over") else low, math.inf)
    elif tier["high"]:
        bounds = (low, int(tier["high"]))
    else:
        return None
    return bounds[0] <= int(asked[0]) <= bounds[1]
