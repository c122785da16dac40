"""Finds the times that an English sentence proposes, and works out which hours they mean."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

_WEEKDAYS = ("mon", "tues", "wednes", "thurs", "fri", "satur", "sun")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DAY = rf"(?:(?:{'|'.join(_WEEKDAYS)})day|tomorrow)"
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]*"
_NUMBERED_DAY = r"\d{1,2}(?:st|nd|rd|th)?(?![\d:]| ?[ap]\.?m)"
_DAYS = rf"{_NUMBERED_DAY}(?:(?: ?[-–] ?| (?:and|to) ){_NUMBERED_DAY})?"
_DATE = rf"(?:{_MONTH} {_DAYS}|(?:the )?{_DAYS} (?:of )?{_MONTH}|the {_NUMBERED_DAY})"
_EITHER_DAY = re.compile(rf"\b({_NUMBERED_DAY})( or (?:the )?{_NUMBERED_DAY}( (?:of )?{_MONTH}))", re.IGNORECASE)
_HOUR = r",? (?:at |from |around )?(?:\d{1,2}(?:[:.]\d\d)? ?[ap]\.?m\b|\d{1,2}:\d\d|noon)| at \d{1,2}\b"
_PROPOSAL = re.compile(
    rf"\b(?P<day>(?:next )?{_DAY}(?:,? {_DATE})?|{_DATE})(?: (?P<part>morning|afternoon|evening))?(?P<hour>{_HOUR})?",
    re.IGNORECASE,
)
_CLOCK = re.compile(r"(\d+)(?:[:.](\d\d))? ?([ap])?")
_ANOTHER_ZONE = re.compile(
    r"\b(?:UTC|GMT|[ECMP]T|[A-Z]{1,2}[SDE]T|Eastern|Pacific|Central)\b"
    r"|(?:\d|[ap]\.?m\.?) \(?(?:my|our|[A-Z][\w ]+) time\b"
)
_PARTS = {"morning": (time(0), time(12)), "afternoon": (time(12), time(18)), "evening": (time(17), time.max)}
_EARLIEST_BARE_HOUR = 8  # "at 3" is in the afternoon


@dataclass(frozen=True)
class Proposal:
    words: str
    start: datetime | None = None  # on the owner's clock; None where the words leave that in doubt
    end: datetime | None = None  # of the stretch to choose from, where no hour is named


def proposals_in(sentence: str, written: date) -> list[Proposal]:
    is_elsewhere = bool(_ANOTHER_ZONE.search(sentence))
    found = {each[0]: each for each in _PROPOSAL.finditer(_EITHER_DAY.sub(r"\1\3\2", sentence))}
    return [Proposal(words) if is_elsewhere else _resolved(each, written) for words, each in found.items()]


def first_day_meant(sentence: str, written: date) -> date:
    return written + timedelta(days=7 - written.weekday()) if "next week" in sentence.lower() else written


def _resolved(found: re.Match[str], written: date) -> Proposal:
    part = (found["part"] or "").lower()
    with suppress(ValueError):
        if day := _day(found["day"].lower(), written, is_next_week=first_day_meant(found.string, written) > written):
            if found["hour"]:
                return Proposal(found[0], datetime.combine(day, _hour(found["hour"].lower(), part)))
            start, end = _PARTS.get(part, (time(0), time.max))
            return Proposal(found[0], datetime.combine(day, start), datetime.combine(_last(found["day"], day), end))
    return Proposal(found[0])


def _day(words: str, written: date, *, is_next_week: bool) -> date | None:
    if words == "tomorrow":
        return written + timedelta(days=1)
    weekday = next((at for at, name in enumerate(_WEEKDAYS) if f"{name}day" in words), None)
    if number := re.search(r"\d+", words):
        month = next((at for at, name in enumerate(_MONTHS, 1) if re.search(rf"\b{name}", words)), None)
        ahead = (written + timedelta(days=each) for each in range(366))
        day = next((each for each in ahead if each.day == int(number[0]) and month in (None, each.month)), None)
        return day if day and weekday in (None, day.weekday()) else None
    assert weekday is not None
    coming = written + timedelta(days=(weekday - written.weekday() - 1) % 7 + 1)
    is_this_week = coming.weekday() > written.weekday()
    if is_this_week and is_next_week:
        return coming + timedelta(days=7)
    # Said on a Monday, "next Friday" is this week's to some people and next week's to others.
    return None if is_this_week and words.startswith("next") else coming


def _last(words: str, first: date) -> date:
    """Of "16-17 February". A smaller second figure is no day: "February 16 to 5" may be an hour."""
    return first.replace(day=max([first.day, *map(int, re.findall(r"\d+", words))]))


def _hour(words: str, part: str) -> time:
    if (clock := _CLOCK.search(words)) is None:
        return time(12)
    hour, half = int(clock[1]), clock[3] or {"morning": "a", "afternoon": "p", "evening": "p"}.get(part)
    if hour <= 12 and (half or (hour < _EARLIEST_BARE_HOUR and not clock[1].startswith("0"))):
        hour = hour % 12 + (0 if half == "a" else 12)
    return time(hour, int(clock[2] or 0))
