from datetime import date

import pytest

from alfred.text.meeting_times import proposals_in

WEDNESDAY = date(2026, 10, 21)


@pytest.mark.parametrize(
    ("sentence", "start"),
    [
        ("Is Friday at 3 any good?", "23 Oct 15:00"),
        ("Could we say Monday, 9:30am?", "26 Oct 09:30"),
        ("How about Wednesday at noon?", "28 Oct 12:00"),
        ("Tomorrow evening at 8?", "22 Oct 20:00"),
        ("Are you free next week, say Friday at 12pm?", "30 Oct 12:00"),
        ("Would the 2nd of November at 07:00 suit?", "02 Nov 07:00"),
        ("Does Tuesday afternoon work?", "27 Oct 12:00"),
        ("Shall we meet on Jan 5?", "05 Jan 00:00"),
    ],
)
def test_a_proposed_time_is_placed_after_the_day_of_writing(sentence, start):
    (proposal,) = proposals_in(sentence, WEDNESDAY)
    assert f"{proposal.start:%d %b %H:%M}" == start


@pytest.mark.parametrize(
    "sentence",
    ["Next Friday at 3pm?", "Monday at 3pm ET?", "Monday at 3pm my time?", "Monday 27 October?", "Monday at 25:00?"],
)
def test_a_time_in_doubt_is_not_placed(sentence):
    assert [each.start for each in proposals_in(sentence, WEDNESDAY)] == [None]


@pytest.mark.parametrize("days", ["16-17 February", "16th to 17th of February", "16 and 17 February", "February 16–17"])
def test_a_run_of_days_is_one_proposal(days):
    (proposal,) = proposals_in(f"Is there a place on {days}?", WEDNESDAY)
    assert (proposal.words, proposal.start.day, proposal.end.day) == (days, 16, 17)


def test_either_of_two_days_gets_the_month():
    assert [each.words for each in proposals_in("16 or 19 February?", WEDNESDAY)] == ["16 February", "19 February"]
