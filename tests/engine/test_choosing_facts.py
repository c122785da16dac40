"""With a small model that says nothing, a draft quotes the facts that code chose."""

from dataclasses import replace

import pytest

from alfred.domain.model_choice import ModelFindings
from tests.support.engines import find
from tests.support.letters import INQUIRY, letter

BOATS = """\
## Prices
- Sailing course for beginners: £340.
- Engine service: £190.

## Sailing course
Lasts five weekends. Bring soft shoes.

## Engine service
Takes two days in the yard.

## Cancelling a boat
- More than 30 days ahead: nothing to pay.
- 8 to 30 days ahead: a third of the hire.
- Under 8 days ahead: the whole hire.

## When does the yard open?
We open for the season on 2 April. (Last year it was 9 April.)

## Insurance
Every boat is insured with Harbour Mutual.
"""


@pytest.fixture
def reply_to(engine, mailbox, endpoint, tmp_path):
    (tmp_path / "boats.md").write_text(BOATS, encoding="utf-8")
    engine.knowledge.add([tmp_path / "boats.md"])
    small = replace(engine.settings().model, findings=ModelFindings(parameters=10**9))
    engine.settings.change(lambda _: {"model": small})
    endpoint.script("")

    def reply_to(body, subject="A question", **headers):
        content = INQUIRY | {"subject": subject, "body": body}
        mailbox.deliver(letter(content, mailbox.address, **headers))
        assert engine.sync(drafts=False) == []
        return engine.draft(find(engine, content).id)

    return reply_to


@pytest.fixture
def wrote(mailbox):
    def wrote(body, subject, **headers):
        content = {"sender": mailbox.address, "subject": subject, "body": body}
        mailbox.deliver(letter(content, INQUIRY["sender"], **headers), "Sent")

    return wrote


@pytest.mark.parametrize(("days", "owed"), [(45, "nothing to pay"), (20, "a third"), (3, "the whole hire")])
def test_the_line_of_a_sliding_scale_is_chosen_by_the_figure(reply_to, days, owed):
    draft = reply_to(f"What do we owe if we cancel the boat {days} days ahead?")
    assert (owed in draft.text, len(draft.sources)) == (True, 1)


@pytest.mark.parametrize(("thing", "lasts"), [("sailing course", "five weekends"), ("engine service", "two days")])
def test_a_second_question_stays_on_the_matter_of_the_first(reply_to, thing, lasts):
    assert lasts in reply_to(f"What does the {thing} cost, and how long does it take?").text


@pytest.mark.parametrize(
    ("words", "is_kept"),
    [
        ("A mooring is £80 a month.", True),
        ("A locker is £80 a month.", False),
        ("Your mooring is £80 a month.", False),
        ("A mooring is £80 a month, and ready in 4 days.", False),
        ("A mooring is £80 a month. I can't post parcels abroad.", False),
    ],
)
def test_true_words_put_together_falsely_give_way_to_the_fact(reply_to, endpoint, tmp_path, words, is_kept):
    fact = "Each mooring costs £80 a month. A locker is extra. It is ready in 4 working days."
    (tmp_path / "boats.md").write_text(fact, encoding="utf-8")
    endpoint.script(words)
    text = reply_to("How much is a mooring?").text
    assert (words in text) == is_kept
    assert "£80" in text


def test_an_aside_is_left_out(reply_to):
    text = reply_to("When does the yard open for the season?").text
    assert ("2 April" in text, "9 April" in text) == (True, False)


def test_each_item_of_a_lettered_list_is_dealt_with(reply_to):
    draft = reply_to("We still need:\n\n(a) the insurer of your boats;\n(b) how long an engine service takes.")
    assert "two days" in draft.text
    assert "Harbour Mutual" in draft.text or any("insurer" in each.text for each in draft.questions)


def test_what_the_owner_told_them_before_is_recalled(reply_to, wrote):
    wrote("I can varnish the deck for £615.", "Your deck")
    draft = reply_to("Could you remind me of the price you gave for varnishing the deck?", "Lost my notes")
    assert ("£615" in draft.text, draft.questions) == (True, ())


def test_the_items_of_the_owners_list_stay_apart(reply_to, wrote):
    wrote("My prices:\n\n- Varnishing the deck £615\n- New rope £40", "Your deck")
    assert "£615. New rope" in reply_to("Could you remind me of the price you gave for varnishing the deck?").text


def test_what_the_owner_took_back_is_not_repeated(reply_to, wrote):
    first, second = "<first@yard.example>", "<second@yard.example>"
    wrote("Come at 10:15. Please bring your licence.", "Handover", Message_ID=first, Date="Mon, 5 Oct 2026 09:00 +0000")
    later = {"Message_ID": second, "References": first, "Date": "Tue, 6 Oct 2026 09:00 +0000"}
    wrote("The tide is wrong, so come at 14:40 instead.", "Re: Handover", **later)
    asked = "What time did you say we should come? And what should I bring?"
    text = reply_to(asked, "Re: Handover", References=f"{first} {second}").text
    assert ("14:40" in text, "licence" in text, "10:15" in text) == (True, True, False)
