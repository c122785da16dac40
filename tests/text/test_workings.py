from datetime import date

import pytest

from alfred.text.workings import leaves_out_a_count, working

TODAY = date(2026, 11, 3)
KNOWN = "3 lessons at $40, or $12.50 a half. 10% off. $1,200 a year. From 5 March or 31 January: 2 weeks, 1 month."


@pytest.mark.parametrize(
    ("calculation", "worked"),
    [
        ("3 * 40", "3 × 40 = 120"),
        ("3 * 40 = 999", "3 × 40 = 120"),
        ("3 * 40 - 10%", "3 × 40 - 10% = 108"),
        ("3 * 12.50", "3 × 12.50 = 37.50"),
        ("1,200 + 40.", "1,200 + 40 = 1,240"),
        ("5 March - 10 days", "5 March - 10 days = 23 February"),
        ("5 March + 2 weeks", "5 March + 2 weeks = 19 March"),
        ("31 January + 1 month", "31 January + 1 month = 28 February"),
    ],
)
def test_totals_and_dates_are_worked_out(calculation, worked):
    assert working(calculation, KNOWN, TODAY) == worked


@pytest.mark.parametrize("calculation", ["4 * 40", "3 * 40 - 15%", "5 April - 10 days", "5 March - 9 days"])
def test_a_figure_or_a_month_with_no_source_is_refused(calculation):
    assert working(calculation, KNOWN, TODAY) == ""


@pytest.mark.parametrize(
    "calculation", ["", "None.", "40", "3 - 40", "40 / (3 - 3)", "tomorrow + 3 days", "abs(3) * 3"]
)
def test_what_is_no_calculation_gives_nothing(calculation):
    assert working(calculation, KNOWN, TODAY) == ""


@pytest.mark.parametrize(("calculation", "is_short"), [("900 + 2 * 50 + 70", False), ("900 + 70", True)])
def test_a_total_must_use_each_count_that_was_asked_about(calculation, is_short):
    assert leaves_out_a_count(calculation, "The hall on 3 May, two extra hours and one urn?") == is_short
