import pytest

from alfred.retrieve.tiers import is_in_tier, without_measures


@pytest.mark.parametrize(
    ("line", "inside", "outside"),
    [
        ("8 to 30 days ahead: a third", (8, 30), (7, 31)),
        ("Notice: 8–30 days | Fee: a third", (8, 30), (7, 31)),
        ("Under 8 days: all of it", (7,), (8,)),
        ("Up to 8 days: all of it", (8,), (9,)),
        ("More than 30 days ahead: nothing", (31,), (30,)),
        ("At least 30 days: nothing", (30,), (29,)),
        ("30+ days: nothing", (30, 400), (29,)),
        ("30 days or more: nothing", (30,), (29,)),
        ("Under 3 days: all of it", (2.5,), (3.5,)),
        ("1.5 to 4.25 days: half", (1.5, 4, 4.25), (1, 4.27)),
        ("Over 4.5 days: nothing", (4.6, 5), (4.5,)),
    ],
)
def test_a_figure_falls_under_a_line_up_to_its_very_edge(line, inside, outside):
    found = [is_in_tier(f"What if we cancel {days} days ahead?", line) for days in (*inside, *outside)]
    assert found == [True] * len(inside) + [False] * len(outside)


@pytest.mark.parametrize(
    ("question", "line"),
    [
        ("What if we cancel 3 weeks ahead?", "Under 8 days: all of it"),
        ("Is it 3 days or 20 days?", "Under 8 days: all of it"),
        ("What about 3 days?", "5 days: £90"),
        ("What about 30 days?", "We answer in under 8 days."),
    ],
)
def test_nothing_is_ruled_out_where_the_two_cannot_be_compared(question, line):
    assert is_in_tier(question, line) is None


@pytest.mark.parametrize(
    ("asked", "rates", "left"),
    [
        ("A 13kg dog for 16 nights?", "Dog (10-25 kg) | Price: £25 | Per: night", "A dog for 16 nights?"),
        ("My 6-year-old son, 12 lessons?", "Child: £20", "My son, 12 lessons?"),
        ("A 75 sq ft room for 8 weeks?", "Room: A | Sq ft: 75 | Rent: £36", "A room for 8 weeks?"),
        ("For 4 nights?", "3 to 6 nights: £20 a night", "For 4 nights?"),
        ("For 30 kg of clay?", "Clay, 10-50 kg: £2 per kg", "For 30 kg of clay?"),
    ],
)
def test_a_figure_that_only_chooses_a_rate_is_kept_out_of_a_sum(asked, rates, left):
    assert without_measures(asked, rates) == left
