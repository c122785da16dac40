import pytest

from alfred.text.jottings import as_written_in


@pytest.mark.parametrize(
    ("said", "reply", "written"),
    [
        ("tues 830", "Tuesday at 8:30.", "tues 8:30"),
        ("0915 or 1240pm", "At 9:15 or 12:40pm.", "9:15 or 12:40pm"),
        ("£3.4k owing", "You owe £3,400.", "£3,400 owing"),
        ("pay b4 noon", "Please pay before noon.", "pay before noon"),
        ("2nd on the list", "You're second on the list.", "second on the list"),
    ],
)
def test_a_jotting_is_written_out_as_the_reply_has_it(said, reply, written):
    assert as_written_in(reply, said) == written


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("250 all in", "It is $2.50."),
        ("room B4, see eod.example", "Room B4."),
        ("$830", "Come at 8:30."),
        ("tues 830", "Tuesday at 18:30."),
        ("3.4k owing", "You owe £34,000."),
        ("the 5k run", "It is the 5k run."),
        ("2nd on the list", "You're third on the list."),
    ],
)
def test_another_value_is_no_way_of_writing_it(said, reply):
    assert as_written_in(reply, said) == said
