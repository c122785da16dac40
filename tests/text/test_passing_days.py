from datetime import date

import pytest

from alfred.text.passing_days import names_a_day_gone_by, with_dates

WEDNESDAY = date(2026, 12, 30)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Dave comes tomorrow.", "Dave comes on 31 December."),
        ("Today I posted it.", "On 30 December I posted it."),
        ("I need it by tomorrow afternoon.", "I need it by the afternoon of 31 December."),
        ("It opens the day after tomorrow.", "It opens on 1 January."),
        ("It broke last night.", "It broke on the night of 29 December."),
        ("See yesterday's invoice.", "See the 29 December invoice."),
        ("We start next week.", "We start in the week of 4 January."),
        ("The rent rises from next month.", "The rent rises from January."),
        ("We close in the last week of term.", "We close in the last week of term."),
        ("You pay in the next month.", "You pay in the next month."),
    ],
)
def test_words_that_hold_only_on_the_day_of_writing_become_dates(written, read):
    assert with_dates(written, WEDNESDAY) == read


@pytest.mark.parametrize(
    ("sentence", "days_since", "is_gone_by"),
    [
        ("Dave comes on Friday.", 1, False),
        ("Dave comes on Friday.", 9, True),
        ("Dave comes on Friday 1 January.", 9, False),
        ("Dave comes tomorrow.", 9, False),
        ("We are open Monday to Friday.", 9, False),
        ("The bins go every Friday.", 9, False),
        ("We close on Fridays.", 9, False),
        ("Payment is due within 7 days.", 9, False),
        ("Der Techniker kommt morgen zu Ihnen in die Wohnung.", 0, False),
        ("Der Techniker kommt morgen zu Ihnen in die Wohnung.", 1, True),
    ],
)
def test_a_day_that_cannot_be_dated_counts_only_until_it_comes(sentence, days_since, is_gone_by):
    assert names_a_day_gone_by(sentence, WEDNESDAY, date.fromordinal(WEDNESDAY.toordinal() + days_since)) == is_gone_by
