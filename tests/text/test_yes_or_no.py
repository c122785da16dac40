import pytest

from alfred.text.yes_or_no import without_yes_or_no


@pytest.mark.parametrize(
    ("answer", "rest"),
    [
        ("Yes, fuel is included.", "Fuel is included."),
        ("No. We close at 5.", "We close at 5."),
        ("I'm afraid not, but boats must be tied down.", "Boats must be tied down."),
        ("Sorry, no - the class is for ages 6 and 7.", "The class is for ages 6 and 7."),
        ("Yes, as long as it is on a lead.", "As long as it is on a lead."),
        ("Yes", ""),
    ],
)
def test_the_opening_goes(answer, rest):
    assert without_yes_or_no(answer, "A note.") == rest


@pytest.mark.parametrize("answer", ["No dogs are allowed.", "Yesterday's price holds.", "I'm afraid we don't post."])
def test_a_statement_stays_whole(answer):
    assert without_yes_or_no(answer, "A note.") == answer


def test_it_stays_where_it_is_the_sources_own():
    assert without_yes_or_no("Yes, up to 4 books.", "Can I borrow them? Yes, up to 4 at once.") == "Yes, up to 4 books."
