import pytest

from alfred.retrieve.rows import picks_among_equals

ROWS = ["Hire: Hall (Fri-Sun) | Price: £300 | Hours: 4", "Hire: Hall (Mon-Thu) | Price: £200 | Hours: 4"]


@pytest.mark.parametrize(
    ("reply", "is_a_guess"),
    [("The hall is £300.", True), ("It is £200, or £300 at weekends.", False), ("You have it for 4 hours.", False)],
)
def test_a_reply_may_not_pick_one_price_among_rows_that_answer_equally_well(reply, is_a_guess):
    assert picks_among_equals(ROWS, reply) == is_a_guess
