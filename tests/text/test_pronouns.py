import pytest

from alfred.text.pronouns import in_second_person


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
        ("He always pays.", "He always pays."),
    ],
)
def test_pronouns_are_turned_round_where_grammar_tells_how(sentence, turned):
    assert in_second_person(sentence) == turned
