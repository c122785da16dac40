"""With a model that only repeats its notes, a draft shows which facts were chosen for it."""

from dataclasses import replace

import pytest

from alfred.domain.model_choice import ModelFindings
from alfred.retrieve.question_words import terms_of
from tests.support.engines import find
from tests.support.letters import INQUIRY, letter
from tests.support.scripted_tasks import by_task, last_words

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
REMIND_ME = "Could you remind me of the price you gave for varnishing the deck?"
PRICE_GIVEN = "What price did you give for varnishing the deck?"


def repeat_the_notes(request):
    """The one that shares most words with the question. No price tells how long a thing takes."""
    listed, _, question = last_words(request).partition("\n\nQuestion: ")
    notes = [each.partition(". ") for each in listed.splitlines() if "How long" not in question or "£" not in each]
    number, _, note = max(notes, key=lambda each: len(set(terms_of(each[2])) & set(terms_of(question))))
    return f"{note.rpartition('”: ')[2]} [{number}]"


@pytest.fixture
def reply_to(engine, mailbox, endpoint, tmp_path):
    (tmp_path / "boats.md").write_text(BOATS, encoding="utf-8")
    engine.knowledge.add([tmp_path / "boats.md"])
    small = replace(engine.settings().model, findings=ModelFindings(parameters=10**9))
    engine.settings.change(lambda _: {"model": small})

    def reply_to(body, subject="A question", asks=(), **headers):
        """`asks` are as the model rewords them."""
        reworded = {"asks": "\n".join(f"- {each}" for each in asks)} if asks else {}
        endpoint.script(by_task(settle=repeat_the_notes, **reworded))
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
    asks = [f"What does the {thing} cost?", f"How long does the {thing} take?"]
    draft = reply_to(f"What does the {thing} cost, and how long does it take?", asks=asks)
    assert (lasts in draft.text, len(draft.sources), draft.questions) == (True, 2, ())


def test_an_aside_is_left_out(reply_to):
    text = reply_to("When does the yard open for the season?").text
    assert ("2 April" in text, "9 April" in text) == (True, False)


def test_each_item_of_a_lettered_list_is_answered(reply_to):
    asks = ["Who is the insurer of your boats?", "How long does an engine service take?"]
    draft = reply_to(
        "We still need:\n\n(a) the insurer of your boats;\n(b) how long an engine service takes.", asks=asks
    )
    assert ("Harbour Mutual" in draft.text, "two days" in draft.text) == (True, True)
    assert (len(draft.sources), draft.questions) == (2, ())


def test_what_the_owner_told_them_before_is_recalled(reply_to, wrote):
    wrote("I can varnish the deck for £615.", "Your deck")
    draft = reply_to(REMIND_ME, "Lost my notes", [PRICE_GIVEN])
    assert ("£615" in draft.text, draft.questions) == (True, ())


def test_the_items_of_the_owners_list_stay_apart(reply_to, wrote):
    wrote("My prices:\n\n- Varnishing the deck £615\n- New rope £40", "Your deck")
    assert "£615. New rope" in reply_to(REMIND_ME, asks=[PRICE_GIVEN]).text


def test_what_the_owner_took_back_is_not_repeated(reply_to, wrote):
    first, second = "<first@yard.example>", "<second@yard.example>"
    wrote("Come at 10:15. Please bring your licence.", "Handover", Message_ID=first, Date="Mon, 5 Oct 2026 09:00 +0000")
    later = {"Message_ID": second, "References": first, "Date": "Tue, 6 Oct 2026 09:00 +0000"}
    wrote("The tide is wrong, so come at 14:40 instead.", "Re: Handover", **later)
    asked = "What time did you say we should come? And what should I bring?"
    asks = ["What time should we come for the handover?", "What should I bring to the handover?"]
    text = reply_to(asked, "Re: Handover", asks, References=f"{first} {second}").text
    assert ("14:40" in text, "licence" in text, "10:15" in text) == (True, True, False)
