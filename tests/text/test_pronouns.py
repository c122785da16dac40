import pytest

from alfred.text.pronouns import as_direct_speech, in_second_person


@pytest.mark.parametrize(
    ("sentence", "turned"),
    [
        ("I will send him his keys.", "I will send you your keys."),
        ("I will send her the bill for her flat.", "I will send you the bill for your flat."),
        ("Sue will ring her.", "Sue will ring you."),
        ("I will let them know about their order.", "I will let you know about your order."),
        ("This is the other theme here.", "This is the other theme here."),
        ("He pays on Friday.", "You pay on Friday."),
        ("She has it, and he can wait.", "You have it, and you can wait."),
        ("shes right, they'll get theirs", "you're right, you'll get yours"),
        ("he's paid, ask her oak or pine", "you've paid, ask you oak or pine"),
        ("she doesnt need the shed", "you dont need the shed"),
    ],
)
def test_pronouns_are_turned_round_where_grammar_tells_how(sentence, turned):
    assert in_second_person(sentence, lambda start, end: True) == turned


def test_only_those_that_mean_the_reader_are_turned():
    turned = in_second_person("say sorry, tell her that he ate his food", lambda start, end: start == 16)
    assert as_direct_speech(turned) == "sorry, he ate his food"


@pytest.mark.parametrize(
    ("dictated", "direct"),
    [("fine. ask you to send it", "fine. please send it"), ("Jo will ask you to sign", "Jo will ask you to sign")],
)
def test_a_request_is_made_and_not_reported(dictated, direct):
    assert as_direct_speech(dictated) == direct
