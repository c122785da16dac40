import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.support.letters import COMPLAINT, INQUIRY, letter, parsed
from tests.support.scripted_endpoint import Fault, Hang
from tests.support.scripted_tasks import by_task

MEETING = INQUIRY | {"subject": "Meeting", "body": "Hi Robin,\n\nCould we meet on Tuesday at 3pm?\n\nPriya"}
REFUND = COMPLAINT | {"subject": "Refund", "body": "Robin,\n\nWill you refund my last invoice?\n\nDan"}
BOTH = MEETING | {"body": "Hi Robin,\n\nCould we meet on Tuesday at 3pm? Will you refund my last invoice?\n\nPriya"}
AGREED = "Yes, Tuesday at 3pm works for me."


@pytest.fixture
def asked(launch, account, mailbox, endpoint):
    def asked(*contents):
        for content in contents:
            mailbox.deliver(letter(content, mailbox.address))
        owner = launch(account, model=endpoint.choice)
        owner.until(lambda: owner.engine and len(owner.engine.review.drafts()) == len(contents))
        owner.open(contents[-1]["subject"], "questions")
        owner.until(owner.reply.card.isVisible)
        return owner

    return asked


def answers(owner):
    return sorted(answer for draft in owner.engine.review.drafts() for _, answer in draft.brief.answers)


def test_one_key_answers_each_question_in_the_queue_and_nothing_is_sent(asked, endpoint):
    owner = asked(REFUND, MEETING)
    endpoint.script(by_task(tell=[AGREED, "I'm afraid I can't refund your last invoice."]))
    owner.sees("Could we meet on Tuesday at 3pm?")
    owner.press("1")
    owner.reads("Refund")
    owner.press("2")
    owner.sees("No questions")
    assert (answers(owner), owner.engine.outbox.entries()) == (["No", "Yes, Tuesday at 3pm"], [])


def test_a_second_answer_may_come_while_alfred_works_on_the_first(asked, endpoint):
    owner, go_on = asked(BOTH), threading.Event()
    endpoint.script(by_task(tell=lambda request: go_on.wait(30) and AGREED))
    owner.press("1")
    owner.sees("refund my last invoice?")
    assert not owner.reply.approve.isEnabled()
    owner.fill("Your answer", "only half of it")
    QTest.keyClick(owner.field("Your answer"), Qt.Key.Key_Return)
    go_on.set()
    owner.until(lambda: answers(owner) == ["Yes, Tuesday at 3pm", "only half of it"])


def test_an_answer_that_fails_is_shown_and_the_question_comes_back(asked, endpoint):
    owner = asked(REFUND)
    endpoint.script(Fault(401))
    owner.fill("Your answer", "only half of it")
    QTest.keyClick(owner.field("Your answer"), Qt.Key.Key_Return)
    owner.sees("Your answer was not used: only half of it")
    assert owner.reply.card.isVisible()


def test_a_question_leaves_eight_lines_of_the_message_in_a_small_window_and_no_draft_goes_unseen(asked):
    owner = asked(MEETING | {"body": MEETING["body"] + "\n\n" + "We have been very busy this year. " * 40})
    owner.window.resize(1024, 640)
    owner.until(lambda: not owner.editor.isVisible())
    owner.settle()
    # Qt holds a window to the smallest size of an earlier layout for some turns, so the owner drags on.
    owner.until(lambda: owner.window.minimumHeight() <= 640)
    owner.window.resize(1024, 640)
    owner.settle()
    assert owner.body.visibleRegion().boundingRect().height() >= 10 * owner.body.fontMetrics().lineSpacing()
    assert (owner.window.size().toTuple(), owner.reply.approve.isEnabled()) == ((1024, 640), False)
    owner.press("R")
    owner.until(owner.reply.approve.isEnabled)


def test_a_question_can_be_answered_just_after_a_recipient_is_added(asked, endpoint):
    owner = asked(MEETING)
    endpoint.script(by_task(tell=AGREED))
    owner.press("Ctrl+Shift+C")
    QTest.keyClicks(owner.field("Cc"), "ben@raman-bakery.example")
    owner.reply.card.choices[0].trigger()
    owner.until(lambda: AGREED in owner.editor.toPlainText())
    assert [each.address for each in owner.engine.review.drafts()[0].heading.cc] == ["ben@raman-bakery.example"]


def test_typing_a_reply_ends_the_asking(asked):
    owner = asked(MEETING)
    owner.type(" 1 thing more.")
    assert not owner.reply.card.isVisible()
    assert owner.editor.toPlainText().endswith(" 1 thing more.")


def test_drafting_can_be_stopped_and_the_draft_stays(asked, endpoint):
    owner = asked(MEETING)
    before, calls = owner.editor.toPlainText(), len(endpoint.requests)
    endpoint.script(Hang())
    owner.press("Ctrl+G")
    owner.until(lambda: len(endpoint.requests) > calls)
    owner.press("Ctrl+.")
    owner.until(owner.reply.approve.isEnabled)
    assert owner.editor.toPlainText() == before


def test_a_gap_stops_a_send_until_the_owner_insists(asked, smtp):
    owner = asked(MEETING)
    owner.type(" See you at [time].")
    owner.click("Approve and send")
    owner.sees("still has the gap [time]")
    assert owner.engine.outbox.entries() == []
    owner.click("Send anyway")
    owner.until(lambda: smtp.delivered)
    assert "[time]" in parsed(smtp.delivered[0].content).get_content()


def test_a_draft_is_finished_elsewhere_with_what_was_typed(asked, mailbox):
    owner = asked(MEETING)
    owner.type(" My own words.")
    owner.press("Ctrl+Shift+E")
    owner.sees("for you to finish")
    ((_, _, raw),) = mailbox.messages("Drafts")
    assert "My own words." in parsed(raw).get_content()
    assert owner.engine.review.drafts() == []


def test_a_document_added_in_the_settings_is_a_drafts_source(asked, endpoint, tmp_path):
    owner = asked(INQUIRY | {"subject": "Workshop", "body": "Hi Robin,\n\nHow much is a half-day workshop?\n\nPriya"})
    (tmp_path / "rates.md").write_text("- Half-day workshop: $1,800\n")
    owner.open_settings("Documents")
    owner.click("Add files…")
    owner.pick_path(tmp_path / "rates.md")
    owner.sees("has read rates.md")
    owner.click("Close")
    endpoint.script(by_task(answer="A half-day workshop is $1,800."))
    owner.press("Ctrl+G")
    owner.click("Sources (1)")
    owner.sees("Backs: A half-day workshop is $1,800.")
    assert owner.editor in owner.visible(type(owner.editor))
