"""Finds the details of a text that have a format, and so can be compared exactly: figures, money, days and links."""

import re
from itertools import pairwise

_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)
_TENS = "thirty forty fifty sixty seventy eighty ninety hundred"
_VALUES = {word: str(value) for value, word in enumerate(_UNITS.split(), 1)}
_VALUES |= {word: str(10 * value) for value, word in enumerate(_TENS.split(), 3)} | {"thousand": "1000"}
_RANKS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth "
    "sixteenth seventeenth eighteenth nineteenth twentieth"
)
_ORDINALS = {word: str(value) for value, word in enumerate(_RANKS.split(), 1)} | {"thirtieth": "30"}
_LINK = re.compile(
    r"(?:https?://|www\.)[!#-;=?-~]*[\w/=#&%+-]|[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
    r"|\b(?:[a-z\d][a-z\d-]+\.)+(?-i:[a-z]{2,12})\b(?:/[!#-;=?-~]*[\w/])?",
    re.IGNORECASE | re.ASCII,
)
_DIGITS = r"\d{1,3}(?:[.,\u00a0\u202f]\d{3}(?!\d))+(?:[.,]\d\d?)?|\d+(?:[.,:]\d+)?"
_FIGURE = re.compile(rf"(?P<sign>[$€£¥] ?)?(?P<digits>{_DIGITS})|\b(?P<word>{'|'.join(_VALUES)})\b", re.IGNORECASE)
_CURRENCIES = {"$": "USD|dollars?", "€": "EUR|euros?", "£": "GBP|pounds?", "¥": "CNY|JPY|RMB|yuan|yen"}
_AMOUNT = re.compile(
    rf"[$€£¥] ?(?P<after_sign>{_DIGITS})"
    rf"|(?P<before_name>{_DIGITS})\s?(?:[$€£¥]|(?:{'|'.join(_CURRENCIES.values())})\b)",
    re.IGNORECASE,
)
PERCENTAGE = re.compile(r"\d+(?:\.\d+)? ?%")
_WEIGHT = re.compile(r"(?<![a-z])(?:lbs?|pounds?)\b", re.IGNORECASE)
_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_MONTH = "January|February|March|April|May(?= \\d)|June|July|August|September|October|November|December"
_DAY = re.compile(rf"\b(?:(?i:{_WEEKDAY})|{_MONTH})(?=s?\b)")
_MONTH_AND_YEAR = re.compile(rf"\b({_MONTH})(?: \d\d?(?:st|nd|rd|th)?,?)? (20\d\d)\b")
_SHORT_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_ANY_WEEKDAY = rf"\b((?i:{_WEEKDAY})|Mon|Tues?|Weds?|Thu(?:rs)?|Fri|Sat|Sun)s?\b"
_WEEKDAYS = re.compile(rf"{_ANY_WEEKDAY}(?: ?(?:[-–]|to|through) ?{_ANY_WEEKDAY})?")
_NO_HOUR = re.compile(r"\b\d+(?:st|nd|rd|th)\b|[$€£¥] ?[\d.,]+")
_HOUR = re.compile(r"\b\d{1,2}(?::\d\d|(?:\.\d\d)? ?[ap]\.?m\b)", re.IGNORECASE)


def links_in(text: str) -> list[str]:
    return _LINK.findall(text)


def figures_in(text: str, *, in_words: bool = True) -> set[str]:
    """Their values, so that "1,200", "1.200" and "1200.00" are one."""
    return {_value(each) for each in _FIGURE.finditer(_LINK.sub(" ", text)) if in_words or each["digits"]}


def prices_in(text: str) -> set[str]:
    return {_value(each) for each in _FIGURE.finditer(text) if each["sign"]}


def spoken_figures(text: str) -> set[str]:
    """What words such as "eighth", "fifteen twenty" and "eight thirty" may stand for."""
    values = [_VALUES.get(each) or _ORDINALS.get(each, "") for each in re.findall(r"[a-z]+|[^\s-]", text.lower())]
    spoken = set(values)
    for first, second in (each for each in pairwise(values) if all(each)):
        spoken |= {first + second, f"{first}:{second}", str(int(first) + int(second)), str(int(first) * int(second))}
    return spoken - {""}


def currencies_in(text: str) -> set[str]:
    return {sign for sign, names in _CURRENCIES.items() if sign in text or re.search(rf"(?i)\b(?:{names})\b", text)}


def kinds_of_detail(text: str) -> set[str]:
    found = {"hour": _HOUR.search(text), "amount": currencies_in(text), "day": _DAY.search(text)}
    return {kind for kind, is_there in found.items() if is_there}


def unsourced(sentence: str, source: str, asked: str = "") -> list[str]:
    """Its figures and links that are not in the source. One that is no price may also repeat what was `asked`."""
    known, repeated = _on_either_clock(source), _on_either_clock(asked)
    return [
        *(link for link in links_in(sentence) if link.casefold().rstrip("/") not in source.casefold()),
        *(
            each[0]
            for each in _FIGURE.finditer(_LINK.sub(" ", sentence))
            if each[0].casefold() != "one"  # more often a pronoun
            and _value(each) not in known
            and (each["sign"] or _value(each) not in repeated)
        ),
    ]


def unsourced_days(sentence: str, source: str) -> list[str]:
    return [day for day in _DAY.findall(sentence) if not re.search(rf"(?i)\b{day[:3]}", source)]


def has_a_borrowed_year(sentence: str, source: str) -> bool:
    """Whether it adds a year to a date that the source gives without one. The source may name a year for another."""
    return any(
        re.search(rf"\b{month}\b", source) and not re.search(rf"\b{month}\b[\w ,]{{0,7}}{year}", source)
        for month, year in _MONTH_AND_YEAR.findall(sentence)
    )


def has_other_weekdays(sentence: str, source: str) -> bool:
    """Whether the source is about some days of the week, and the sentence about one that is not among them."""
    covered = set()
    for first, last in _WEEKDAYS.findall(source):
        start, end = (_SHORT_DAYS.index(each[:3].lower()) for each in (first, last or first))
        covered |= {(start + step) % 7 for step in range((end - start) % 7 + 1)}
    named = {_SHORT_DAYS.index(each[:3].lower()) for each in re.findall(_WEEKDAY, sentence, re.IGNORECASE)}
    return bool(covered and named - covered)


def lost_figures(source: str, text: str) -> set[str]:
    return figures_in(source, in_words=False) - _on_either_clock(text)


def with_currency_of(source: str, text: str) -> str:
    """A model guesses a bare figure's currency, and changes one as it translates. In doubt, the figure stays bare."""
    known = currencies_in(source)

    def mended(amount: re.Match[str]) -> str:
        if currencies_in(amount[0]) <= known or (_WEIGHT.search(amount[0]) and _WEIGHT.search(source)):
            return amount[0]
        return "".join(known) * (len(known) == 1) + (amount["after_sign"] or amount["before_name"])

    return _AMOUNT.sub(mended, text)


def as_bare_as(source: str, text: str) -> str:
    """Without the currency of each amount that the source gives, if that has none at all."""
    bare = set() if currencies_in(source) else figures_in(source)
    return _AMOUNT.sub(lambda each: each["after_sign"] if prices_in(each[0]) & bare else each[0], text)


def _value(figure: re.Match[str]) -> str:
    if figure["word"]:
        return _VALUES[figure["word"].lower()]
    ungrouped = re.sub(r"[.,\u00a0\u202f](?=\d{3}(?!\d))", "", figure["digits"])
    whole, _, fraction = re.sub("[,:]", ".", ungrouped).partition(".")
    return f"{whole.lstrip('0') or 0}.{fraction.rstrip('0')}".rstrip(".")


def _on_either_clock(text: str) -> set[str]:
    """Its figures. 17:30 is also 5.30pm, but the 15th is not 3."""
    hours = [each.partition(".") for each in figures_in(_NO_HOUR.sub(" ", text)) if len(each) < 6 and float(each) < 24]
    return figures_in(text) | {f"{(int(hour) + 12) % 24}{dot}{minutes}" for hour, dot, minutes in hours}
