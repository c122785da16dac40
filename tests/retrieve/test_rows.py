import pytest

from alfred.retrieve.rows import picks_among_equals, with_its_equals

ROWS = ["Hire: Hall (Fri-Sun) | Price: £300 | Hours: 4", "Hire: Hall (Mon-Thu) | Price: £200 | Hours: 4"]


@pytest.mark.parametrize(
    ("reply", "is_a_guess"),
    [("The hall is £300.", True), ("It is £200, or £300 at weekends.", False), ("You have it for 4 hours.", False)],
)
def test_a_reply_may_not_pick_one_price_among_rows_that_answer_equally_well(reply, is_a_guess):
    assert picks_among_equals(ROWS, reply) == is_a_guess


DESKS = [
    f"Desk: {desk} | Floor: {floor} | Price: £{price}"
    for desk, floor, price in (("Single", "Ground", 90), ("Single", "Top", 70), ("Double", "Ground", 150))
]
DOGS = ["Dog: Small (under 10 kg) | Price: £20", "Dog: Large (over 25 kg) | Price: £30"]


@pytest.mark.parametrize(
    ("table", "asked", "kept"),
    [
        (DESKS, "A single desk on the ground floor?", [0]),
        (DESKS, "A single desk on the top floor?", [0, 1]),
        (DESKS, "A single desk upstairs?", [0, 1]),
        (DESKS, "A place to work?", [0]),
        (DOGS, "My dog of 44kg?", [0, 1]),
        (DOGS[::-1], "My dog of 44kg?", [0]),
    ],
)
def test_the_senders_words_tell_neighbouring_rows_apart(table, asked, kept):
    assert with_its_equals(table[0], table, asked) == [table[each] for each in kept]
