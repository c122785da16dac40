"""Words such as "tomorrow" hold only on the day of writing. Earlier mail is read with dates in their place."""

import re
from datetime import date, timedelta

from alfred.text.dates import days_in
from alfred.text.language import plain_language

_DAYS_AHEAD = {"yesterday": -1, "last": -1, "today": 0, "tonight": 0, "this": 0, "tomorrow": 1, "next": 1, "after": 2}
_PART = "morning|afternoon|evening|night"
_PASSING = re.compile(
    r"\b(?P<lead>(?:by|until|till|from|for|of|since|before|on|in|during) )?"
    rf"(?:(?P<which>last|this|next) (?P<unit>week|month|{_PART})"
    rf"|(?:(?:the )?day (?P<after>after) )?(?P<day>today|tonight|tomorrow|yesterday)(?: (?P<part>{_PART}))?)"
    r"(?P<own>['’]s)?\b",
    re.IGNORECASE,
)
_A_HABIT = re.compile(r"\b(?:every|each|any) $", re.IGNORECASE)
_AN_ARTICLE = re.compile(r"\b(?:the|your|our|my|their|his|her) $", re.IGNORECASE)  # "the last week of term"


def with_dates(text: str, written: date) -> str:
    """English only."""

    def dated(found: re.Match[str]) -> str:
        before = text[max(found.start() - 6, 0) : found.start()]
        if found["which"] and not found["lead"] and _AN_ARTICLE.search(before):
            return found[0]
        lead, words = _in_words(found, written)
        words = f"the {words.removeprefix('the ')}" if found["own"] else words
        whole = f"{found['lead'] or ('' if found['own'] else lead)}{words}"
        return whole[0].upper() + whole[1:] if found[0][0].isupper() else whole

    return _PASSING.sub(dated, text)


def names_a_day_gone_by(sentence: str, written: date, today: date) -> bool:
    """A word such as "Thursday" cannot be dated for sure, as it may look back. Several name a habit: opening days."""
    named = days_in(with_dates(sentence, written), written, plain_language(sentence))
    if written >= today or len(named) != 1 or named[0].form != "nearby":
        return False
    return named[0].day <= today and not _A_HABIT.search(sentence[: named[0].start])


def _in_words(found: re.Match[str], written: date) -> tuple[str, str]:
    ahead = _DAYS_AHEAD[(found["after"] or found["day"] or found["which"]).lower()]
    unit = (found["unit"] or found["part"] or "").lower()
    if unit == "month":
        return "in ", f"{written.replace(day=15) + timedelta(days=30 * ahead):%B}"
    day = written + timedelta(days=7 * ahead - written.weekday() if unit == "week" else ahead)
    return "in " if unit == "week" else "on ", f"the {unit} of " * bool(unit) + f"{day.day} {day:%B}"
