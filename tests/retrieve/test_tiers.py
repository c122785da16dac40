import pytest

from alfred.retrieve.tiers import is_in_tier, off_the_scale, without_measures
from tests.support.drafting import notes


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


FENCES = ("Fence up to 2m high", "Fence over 2m to 3.5m", "Fence over 3.5m")
SHIMS = ("Shim up to 1/2 in", "Shim over 1/2 in to 1 in", "Shim over 1 in")
DOGS = ("Small dog (under 10 kg)", "Medium dog (10-25 kg)", "Large dog (over 25 kg)")


def rows_left(names, ask, message=""):
    rows = notes("Prices", *(f"Item: {each} | Price: £{10 + at}" for at, each in enumerate(names)))
    return [at for at, each in enumerate(rows) if each not in off_the_scale(rows, ask, message)]


@pytest.mark.parametrize(
    ("names", "ask", "left"),
    [
        (FENCES, "How much is 30m of fence, 2.5m high?", [1]),
        (FENCES, "How much is a fence 2 metres high?", [0]),
        (SHIMS, "How much are 2 shims of 3/4 inch?", [1]),
        (SHIMS, 'How much is a 1 1/2" shim?', [2]),
        (DOGS, "How much is a 13kg dog for 30 nights?", [1]),
        (DOGS, "How much for dogs of 8 kilos and 31 kilos?", [0, 2]),
        (("Pane, up to 0.5 m²", "Pane, over 0.5 up to 1 m²", "Pane, over 1 up to 2 m²"), "A pane of 0.8 m²?", [1]),
        (("Boat up to 4.3 m", "Boat over 4.3 m, up to 5.2 m"), "How much is a 4.27m boat?", [0]),
        (('Cloth up to 90"', 'Cloth over 90"'), "How much is a cloth of 108 inches?", [1]),
        (("Log 10-30cm", "Log 31-60cm", "Delivery up to 8 miles"), "A 45cm log, 12 miles away?", [1, 2]),
    ],
)
def test_the_senders_figure_chooses_among_rows_that_differ_by_a_range(names, ask, left):
    assert rows_left(names, ask) == left


def test_a_figure_that_the_rewording_dropped_still_chooses_the_row():
    assert rows_left(DOGS, "How much is a night for my dog?", "Rex weighs 28kg. How much is a night?") == [2]


@pytest.mark.parametrize(
    ("names", "ask"),
    [
        (FENCES, "How much is 30m of fence?"),
        (FENCES, "How much is a fence 6ft high?"),
        (SHIMS, "Could I have 2 shims in brass?"),
        (DOGS, f"My dog weighs {'9' * 400} kg."),
        (("Survey, up to 5 trees", "Further tree"), "How much is a survey of 8 trees?"),
        (("Log 10-30cm", "Log 31-60cm"), "Will a log pass my 85cm gate?"),
    ],
)
def test_no_row_is_ruled_out_by_a_figure_that_measures_something_else(names, ask):
    assert rows_left(names, ask) == list(range(len(names)))
