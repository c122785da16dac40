"""Works out a calculation that a model proposed: a total, or a date some time before or after another."""

import re
from contextlib import suppress
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from alfred.errors import InputError
from alfred.text.arithmetic import in_symbols, worked_out
from alfred.text.details import figures_in, unsourced_days
from alfred.text.meeting_times import proposals_in

_COUNTED = re.compile(r"(?<![\w$€£¥.,-])(\w+) (?:[a-z-]+ )?[a-z]{2,}s\b")  # before a plural
_SHIFT = re.compile(r"(?P<day>.+) (?P<way>[-+]) (?P<count>\d{1,3}) (?P<unit>day|week|month)s?")


def working(calculation: str, known: str, today: date) -> str:
    """Such as "3 × 40 = 120". Empty if it is no calculation, or takes a figure that is not `known`."""
    calculation = calculation.partition("=")[0].strip(" .\n")
    if not figures_in(calculation) <= figures_in(known) or unsourced_days(calculation, known):
        return ""
    if shift := _SHIFT.fullmatch(calculation):
        return _shifted(shift, today)
    with suppress(InputError):
        if re.search(r"[\d%)] ?[-+*/]", in_symbols(calculation)):
            total = float(worked_out(calculation))
            return f"{calculation.replace('*', '×')} = {total:,.2f}".removesuffix(".00") if total > 0 else ""
    return ""


def leaves_out_a_count(calculation: str, question: str) -> bool:
    """A total for "two extra hours" that has no 2 in it is the total of something else."""
    counts = {value for each in _COUNTED.findall(question) for value in figures_in(each)} - {"1"}
    return not counts <= figures_in(calculation)


def summands(calculation: str) -> list[str]:
    """What is added or taken off, outside any brackets."""
    parts, depth = [""], 0
    for character in in_symbols(calculation):
        depth += (character == "(") - (character == ")")
        if character in "+-" and not depth:
            parts.append("")
        else:
            parts[-1] += character
    return parts


def _shifted(shift: re.Match[str], today: date) -> str:
    starts = [each.start for each in proposals_in(shift["day"], today - timedelta(days=1)) if each.start]
    if len(starts) != 1 or not figures_in(shift["day"]):
        return ""
    count, unit = int(shift["way"] + shift["count"]), shift["unit"]
    day = starts[0] + relativedelta(months=count * (unit == "month"), days=count * {"day": 1, "week": 7}.get(unit, 0))
    return f"{shift[0]} = {day.day} {day:%B}"
