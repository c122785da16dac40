"""Works out which days an English question about the owner's calendar means."""

import re
from contextlib import suppress
from datetime import date, timedelta

from alfred.text.meeting_times import first_day_meant, proposals_in

MOST_DAYS = 31
_IN_FIGURES = re.compile(r"\b\d{4}-\d\d-\d\d\b")


def days_asked(question: str, today: date) -> tuple[date, int]:
    """The first, and how many. Where the words leave doubt, the stretch covers each reading, or is the coming week."""
    words = question.lower()
    if days := _named(words, today):
        return min(days), min((max(days) - min(days)).days + 1, MOST_DAYS)
    if "next month" in words:
        first = _next_month(today)
        return first, (_next_month(first) - first).days
    if "this month" in words:
        return today, (_next_month(today) - today).days
    return first_day_meant(words, today), 7


def _named(words: str, today: date) -> list[date]:
    days = [today + timedelta(days=2)] * ("day after tomorrow" in words) + [today] * ("today" in words)
    words = words.replace("day after tomorrow", "")
    for proposal in proposals_in(words, today):
        if proposal.start:
            days += [(proposal.end or proposal.start).date(), proposal.start.date()]
        elif proposal.words.startswith("next "):
            sooner = [each.start.date() for each in proposals_in(proposal.words[5:], today) if each.start]
            days += [day + timedelta(weeks=weeks) for day in sooner for weeks in (0, 1)]
        if proposal.words.startswith(f"{today:%A}".lower()) and days[-1:] == [today + timedelta(weeks=1)]:
            days.append(today)
    for figures in _IN_FIGURES.findall(words):
        with suppress(ValueError):
            days.append(date.fromisoformat(figures))
    return days


def _next_month(day: date) -> date:
    return (day.replace(day=1) + timedelta(days=32)).replace(day=1)
