import pytest

from alfred.domain.replies import Preference
from alfred.text.edits import edits_between, with_preferences
from alfred.text.voice import SentLetter, learn_voice, parts_of


def sent(name, text, language="en"):
    return SentLetter(f"{name}@example.org", name, parts_of(text, "Robin Owner"), language)


TO_ANN = sent("Ann", "Hey Ann!\n\nThat's fine. I'll do 90 for you.\n\nCheers,\nRobin")
TO_BO = sent("Bo", "Hey Bo!\n\nIt's done.\n\nCheers,\nRobin")
TO_LEE = sent("Kim", "Dear Dr Lee,\n\nI will come. I am grateful. It is kind.\n\nYours sincerely,\nRobin Owner")


def test_a_stranger_gets_the_owners_habits_and_no_one_elses_words():
    voice = learn_voice([], [TO_LEE, TO_LEE, TO_LEE, TO_ANN, TO_BO], "en", ())
    assert (voice.greeting, voice.sign_off, voice.examples) == ("Hey {}!", "Cheers,\nRobin", ())


def test_a_correspondent_is_written_to_as_before():
    voice = learn_voice([TO_LEE, TO_LEE], [TO_ANN, TO_BO], "en", ())
    assert (voice.greeting, voice.sign_off, voice.formal) == ("Dear Dr Lee,", "Yours sincerely,\nRobin Owner", True)
    assert voice.examples[0] == "I will come. I am grateful. It is kind."


def test_habits_in_one_language_are_not_used_in_another():
    assert learn_voice([TO_ANN], [TO_ANN, TO_BO], "de", ()).greeting == ""


def test_changes_of_style_are_noticed_and_changes_of_content_are_not():
    drafted = (
        "Hi Ann,\n\nThanks for your message. The fee is 90 and I can come on Monday at noon.\n\nBest regards,\nRobin"
    )
    edited = "Hi Ann,\n\nThe fee is 80 and I can come on Friday at noon.\n\nWarmly,\nRobin"
    assert edits_between(drafted, edited) == {("Thanks for your message.", ""), ("Best regards,", "Warmly,")}


def test_a_preference_changes_whole_words_only():
    preferences = [Preference("Hi", "Hello", 3), Preference("Thanks a lot.", "", 3)]
    assert with_preferences("Hi Hilary,\n\nThanks a lot. Yes.", preferences) == "Hello Hilary,\n\nYes."


@pytest.mark.parametrize(
    "postscript",
    [
        "P.S. Mates rates apply",
        "\nkeep it quiet, but you get 40% off",
        "Between us, the deposit is waived",
        "\nno deposit",
    ],
)
def test_a_postscript_is_never_part_of_the_sign_off(postscript):
    card = "Cheers,\nRobin\nOwner Frames Ltd\n01632 960 114"
    letters = [sent(name, f"Hi {name},\n\nIt's done.\n\n{card}\n{postscript}") for name in ("Ann", "Bo")]
    assert learn_voice([], letters, "en", ()).sign_off == learn_voice(letters, [], "en", ()).sign_off == card
