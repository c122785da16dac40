import pytest

from alfred.text import details
from alfred.text.blanks import gaps_in, talk_of_attachments
from alfred.text.details import has_a_borrowed_year, has_other_weekdays


@pytest.mark.parametrize("written", ["1,200", "1.200", "1200.00", "$1,200", "1.200,00 €", "1\u202f200"])
def test_a_figure_is_the_same_however_it_is_written(written):
    assert details.figures_in(written) == {"1200"}


@pytest.mark.parametrize(
    ("sentence", "source", "asked", "unsourced"),
    [
        ("It is $1,200.", "Fee: 1200", "", []),
        ("It is $120.", "Fee: 1200", "", ["$120"]),
        ("It is £12.50.", "Fee: £12.05", "", ["£12.50"]),
        ("We have four.", "Spaces: 4", "", []),
        ("We have five.", "Spaces: 4", "", ["five"]),
        ("That one is free.", "It is free.", "", []),
        ("We close at 5.30pm.", "Open until 17:30", "", []),
        ("Yes, 3 is fine.", "Any number is fine.", "Are 3 too many?", []),
        ("Yes, it is $3.", "It is cheap.", "Is it $3?", ["$3"]),
        ("See www.robin.example.", "Site: www.robin.example", "", []),
        ("See www.other.example.", "Site: www.robin.example", "Is it www.other.example?", ["www.other.example"]),
        ("Write to bo@robin.example.", "Write to al@robin.example", "", ["bo@robin.example"]),
    ],
)
def test_figures_and_links_need_a_source(sentence, source, asked, unsourced):
    assert details.unsourced(sentence, source, asked) == unsourced


def test_a_day_needs_a_source_which_may_be_short():
    assert details.unsourced_days("You may come on Thursday or Friday, in March.", "thurs") == ["Friday", "March"]


def test_a_figure_is_lost_unless_it_is_said_in_some_way():
    assert details.lost_figures("3 keys at 14:00 for £20", "Three keys at 2pm.") == {"20"}


def test_a_guessed_currency_is_taken_off():
    assert details.with_currency_of("20, and 30 pounds", "$20 and £30") == "£20 and £30"
    assert details.with_currency_of("Per lb: $2.15", "20 pounds cost $43") == "20 pounds cost $43"
    assert details.with_currency_of("20", "It is $20.") == "It is 20."
    assert details.with_currency_of("$4.40 each", "4,40 Euro, also 4,40 $") == "$4,40, also 4,40 $"


def test_brackets_are_a_blank_in_a_models_text_but_seldom_in_the_owners():
    text = "As in [1], come at [time]."
    assert (gaps_in(text), gaps_in(text, by_owner=True)) == (["[1]", "[time]"], ["[time]"])


def test_a_quoted_attachment_is_not_the_writers():
    assert talk_of_attachments("I have attached it.\n> Please see attached.") == ["I have attached"]


def test_hours_for_some_weekdays_are_no_source_for_another():
    hours = "Monday to Saturday, collect from 4 to 6pm."
    assert has_other_weekdays("On a Sunday you can collect from 4 to 6pm.", hours)
    assert not has_other_weekdays("On Wednesday you can collect from 4 to 6pm.", hours)
    assert not has_other_weekdays("On Sunday it is £5.", "Entry is £5.")


def test_figures_may_be_spoken():
    spoken = details.spoken_figures("twelve fifty, on the sixth, at nine thirty")
    assert ({"1250", "6", "9:30"} <= spoken, "506" in spoken) == (True, False)


@pytest.mark.parametrize(
    ("sentence", "is_borrowed"),
    [
        ("We reopen on 5 January 2026.", True),
        ("We reopen on 5 January.", False),
        ("We shut on 22 December 2026.", False),
    ],
)
def test_a_year_is_not_moved_to_another_date(sentence, is_borrowed):
    assert has_a_borrowed_year(sentence, "We shut on December 22, 2026 and reopen on 5 January.") == is_borrowed
