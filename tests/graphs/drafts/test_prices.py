"""A price is that of the sender's size, in the owner's currency, with any tax on top."""

import pytest

from tests.support.drafting import SMALL, body_of, citing, is_asked_instead, notes

FENCES = notes(
    "Fencing",
    "Item: Fence up to 2m high | Unit: per metre | Price: 40.00 | VAT: plus 20%",
    "Item: Fence over 2m to 3m | Unit: per metre | Price: 55.00 | VAT: plus 20%",
)
LESSONS = notes("Lessons", "A piano lesson costs $45.")
TERMS = notes("Terms", "We take a deposit of £100.")
FENCE = "What do you charge for fence 2.4m high?"


def test_the_model_is_not_shown_the_price_of_another_size(draft):
    drafted = draft(FENCE, FENCES + TERMS, script=citing("The fence is £40 a metre.", "Fence"), budget=SMALL)
    assert ("£55.00" in draft.shown("settle"), "40.00" in draft.shown(), "£40" in drafted.text) == (True, False, False)


def test_a_price_before_tax_is_called_so(draft):
    drafted = draft(FENCE, FENCES + TERMS, script=citing("The fence is £55 a metre.", "55"), budget=SMALL)
    assert body_of(drafted).endswith("The fence is £55 a metre. That price does not include VAT.")


@pytest.mark.parametrize(("rooms", "is_given"), [(4, True), (8, False)])
def test_a_price_is_not_given_to_someone_past_its_limit(draft, rooms, is_given):
    row = notes("Surveys", "Kind: Surveys | Item: Damp survey | Unit: up to 5 rooms | Price: $245")
    script = citing("A damp survey is $245.", "245") | {"asks": "- How much is a damp survey?"}
    drafted = draft(f"We have {rooms} rooms. How much is a damp survey?", row, script=script, budget=SMALL)
    assert is_asked_instead(drafted) != is_given


def test_a_calculation_is_not_left_standing_in_the_reply(draft):
    script = citing("Piano lessons are $45 each, so $45 * 4 is ${45 * 4}.", "45")
    drafted = draft("What would 4 piano lessons cost in total?", LESSONS, script=script)
    assert body_of(drafted).endswith("Piano lessons are $45 each, so that is $180.")
    script = citing("A piano lesson costs $45, so 45 + 45.", "45")
    assert "+" not in draft("How much is a piano lesson?", LESSONS, script=script, budget=SMALL).text


def test_a_price_that_the_model_made_up_is_not_put_in_the_senders_mouth(draft):
    drafted = draft("Is there a deposit?", script={"asks": "- Is there a £500 deposit?"}, budget=SMALL)
    assert [each.ask for each in drafted.questions] == ["Is there a deposit?"]
