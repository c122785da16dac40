import pytest

from alfred.retrieve.rows import misses_a_quantity_price, picks_among_equals, takes_another_column, with_its_equals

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


def test_a_row_is_no_equal_because_its_notes_mention_the_one_that_was_asked_for():
    table = ["Wash: Gold | Price: £30 | Notes: wax", "Wash: Van | Price: £45 | Notes: as Gold, with the roof"]
    assert with_its_equals(table[0], table, "How much is the Gold?") == table[:1]


def test_one_letter_before_a_hyphen_tells_rows_apart():
    table = ["Item: T-shirt | Price: £9", "Item: Polo shirt | Price: £14"]
    assert with_its_equals(table[0], table, "How much is a t-shirt?") == table[:1]
    assert with_its_equals(table[0], table, "How much is a shirt?") == table


@pytest.mark.parametrize(
    ("asked", "price", "is_wrong"),
    [("a half day", 20, False), ("a half day", 35, True), ("a day", 35, False), ("a day", 20, True)],
)
def test_a_column_is_named_without_the_aside_in_its_heading(asked, price, is_wrong):
    row = "Boat: Canoe | Half day (4 hrs): £20 | Day: £35"
    assert takes_another_column(row, f"How much is a canoe for {asked}?", f"It is £{price}.") == is_wrong


def test_a_row_that_the_sender_names_joins_one_that_they_do_not():
    table = ["Job: Each further room | Price: £40 | Notes: same charge upstairs", "Job: Stair carpet | Price: £60"]
    asked = "What do you charge for a stair carpet?"
    assert (with_its_equals(table[0], table, asked), with_its_equals(table[1], table, asked)) == (table, table[1:])


@pytest.mark.parametrize(("count", "price", "is_missed"), [(26, 12, True), (26, 9, False), (4, 12, False)])
def test_a_total_takes_the_lower_price_that_its_row_gives_for_the_quantity(count, price, is_missed):
    row = "Item: Mug | Price: $12 | Notes: 10 or more: $9 each"
    assert misses_a_quantity_price(row, f"What is the total for {count} mugs?", f"{count} * {price}") == is_missed
