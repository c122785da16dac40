"""A cell's value as its number format displays it: 0.15 is "15%", and 35 is "£35.00"."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal

_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|general|am/pm|[#0?][#0?,.]*|\.[#0?]+|y+|m+|d+|h+|s+|.', re.IGNORECASE)
_DIGITS = re.compile(r"\.?[#0?][#0?,.]*")
# Excel shows these in the order of the computer's region, which the file does not name.
_REGIONAL = {"mm-dd-yy": "d mmmm yyyy", "m/d/yy h:mm": "d mmmm yyyy h:mm"}
# Not from `calendar`, whose names follow the locale that Qt sets.
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"


def displayed(value: object, code: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(_REGIONAL.get(code, code)):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    if isinstance(value, int | float):
        return _number(Decimal(f"{value:.15g}"), sections).strip()
    if isinstance(value, timedelta):
        return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    if isinstance(value, time):
        value = datetime.combine(date.min, value)
    if isinstance(value, datetime):
        return _moment(value, sections[0]).strip()
    return "" if code == ";;;" else str(value)


def _number(value: Decimal, sections: list[list[str]]) -> str:
    if any(token.startswith(("[<", "[>", "[=")) for section in sections for token in section):
        return f"{value:f}"
    chosen = 1 if value < 0 and len(sections) > 1 else 2 if value == 0 and len(sections) > 2 else 0
    tokens, sign = sections[chosen], "-" if value < 0 and not chosen else ""
    patterns = [token for token in tokens if _DIGITS.fullmatch(token)]
    if len(patterns) > 1:
        return _in_groups(value, tokens)
    size = abs(value) * 100 ** tokens.count("%")
    return sign + "".join(
        _figure(size, token)
        if token in patterns
        else f"{size:f}"
        if token.lower() in ("general", "@")
        else _sign(token)
        for token in tokens
    )


def _in_groups(value: Decimal, tokens: list[str]) -> str:
    """Such as a telephone number. A fraction or an exponent is given as a plain figure."""
    if {"/", "E", "e"} & set(tokens) or value < 0 or value != value.to_integral_value():
        return f"{value:f}"
    digits, shown = f"{value:f}", []
    first = next(at for at, token in enumerate(tokens) if _DIGITS.fullmatch(token))
    for at, token in reversed(list(enumerate(tokens))):
        if _DIGITS.fullmatch(token):
            cut = 0 if at == first else -len(token)
            shown.append(digits[cut:].zfill(token.count("0")))
            digits = digits[:cut]
        else:
            shown.append(_sign(token))
    return "".join(reversed(shown))


def _figure(value: Decimal, pattern: str) -> str:
    value /= 1000 ** (len(pattern) - len(pattern.rstrip(",")))
    whole, _, decimals = pattern.rstrip(",").partition(".")
    rounded = value.quantize(Decimal(10) ** -len(decimals), ROUND_HALF_UP, Context(prec=400))
    before, _, after = f"{rounded:{',' if ',' in whole else ''}f}".partition(".")
    after = after.rstrip("0").ljust(decimals.count("0"), "0")
    before = before.lstrip("0").zfill(whole.count("0"))
    return f"{before or 0}.{after}" if after else before


def _sign(token: str) -> str:
    """What a token that stands for no value shows: a currency, quoted words, or nothing for a colour or padding."""
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if token.startswith(("[", "_", "*")):
        return ""
    return token[1:] if token.startswith("\\") else token.strip('"')


def _moment(moment: datetime, tokens: list[str]) -> str:
    codes = [token.lower() for token in tokens]
    month, day = _MONTHS.split()[moment.month - 1], _DAYS.split()[moment.weekday()]
    hour = (moment.hour % 12 or 12) if "am/pm" in codes else moment.hour
    words = {"yyyy": str(moment.year), "yy": f"{moment:%y}", "am/pm": "AM" if moment.hour < 12 else "PM"}
    words |= {"mmm": month[:3], "mmmm": month, "mmmmm": month[0], "ddd": day[:3], "dddd": day}
    figures = {"d": moment.day, "m": moment.month, "h": hour, "s": moment.second}
    shown, unit = [], ""
    for at, (token, code) in enumerate(zip(tokens, codes, strict=True)):
        if code in words:
            shown.append(words[code])
        elif code[0] in figures:
            is_minute = code[0] == "m" and (unit == "h" or "".join(codes[at + 1 : at + 3]).startswith(":s"))
            shown.append(str(moment.minute if is_minute else figures[code[0]]).zfill(len(code)))
        else:
            shown.append(_sign(token))
        unit = code[0] if code[0] in figures else unit
    return "".join(shown)
