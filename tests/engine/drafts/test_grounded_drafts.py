import threading
from dataclasses import replace

import pytest

from alfred.domain.knowledge import Audience
from alfred.domain.model_choice import ModelFindings
from alfred.engine.events import DraftWords
from alfred.errors import Cancelled, InputError, Unfinished
from tests.support.engines import find, open_engine
from tests.support.letters import COMPLAINT, INQUIRY, NOTICE, letter, parsed
from tests.support.scripted_endpoint import Hang
from tests.support.scripted_hub import ScriptedHub
from tests.support.scripted_tasks import by_task, last_words, task_of

PRICE = INQUIRY | {"subject": "Workshop", "body": "Hi Robin,\n\nHow much is a half-day workshop?\n\nPriya"}
MEETING = INQUIRY | {"subject": "Meeting", "body": "Hi Robin,\n\nCould we meet on Tuesday at 3pm?\n\nPriya"}
RIGHT = "A half-day workshop is $1,800."
RATES = "## Rates\n\n- Half-day workshop: $1,800\n- The spare key is under the blue flowerpot.\n"


def change(engine, **values):
    engine.settings.change(lambda _: values)


def describe_model(engine, **findings):
    change(engine, model=replace(engine.settings().model, findings=ModelFindings(**findings)))


@pytest.fixture
def drafted(engine, mailbox, endpoint, tmp_path):
    (tmp_path / "rates.md").write_text(RATES)
    engine.knowledge.add([tmp_path / "rates.md"])
    describe_model(engine, parameters=4 * 10**9)

    def drafted(content, script=None, **headers):
        endpoint.script(by_task(**script or {}))
        mailbox.deliver(letter(content, mailbox.address, **headers))
        assert engine.sync() == []
        return engine.mail.open(find(engine, content).id).draft

    return drafted


def sent_to(mailbox, recipient, body, **headers):
    content = {"sender": mailbox.address, "subject": "Half-day workshop", "body": body}
    mailbox.deliver(letter(content, recipient, **headers), "Sent")


def shown(endpoint):
    return "\n".join(request.prompt for request in endpoint.requests)


def checkpoints(engine):
    content = b"".join(file.read_bytes() for file in engine.profile.folder.glob("checkpoints*"))
    return content.decode(errors="replace")


def test_a_fact_is_found_cited_and_alone_shown_to_the_model(engine, endpoint, drafted):
    draft = drafted(PRICE, {"answer": RIGHT})
    (source,) = draft.sources
    assert (source.title, source.backs, draft.questions, draft.unsupported) == ("rates.md", (RIGHT,), (), ())
    for seen in (shown(endpoint), checkpoints(engine)):
        assert ("Half-day workshop: $1,800" in seen, "flowerpot" in seen) == (True, False)


@pytest.mark.parametrize(
    "section",
    [
        "## Confidential\n\nThe lowest we would take for a half-day workshop is $950.",
        "## Special terms for Okafor Print only\n\nOkafor Print pays $950 for a half-day workshop.",
    ],
)
def test_a_private_section_of_a_document_reaches_no_draft_prompt_or_checkpoint(
    engine, endpoint, drafted, tmp_path, section
):
    (tmp_path / "rates.md").write_text(f"{RATES}\n{section}\n")
    draft = drafted(PRICE, {"answer": RIGHT})
    for seen in (str(draft), shown(endpoint), checkpoints(engine)):
        assert ("$1,800" in seen, "$950" in seen) == (True, False)
    assert RIGHT in draft.text


def test_what_a_foreign_draft_means_is_kept_with_it(drafted):
    asked = PRICE | {"body": "Guten Tag, könnten Sie mir bitte sagen, ob Sie Parkplätze für Besucher haben?"}
    draft = drafted(asked, {"asks": "- Do you have parking for visitors?"})
    assert "Vielen Dank für Ihre Nachricht." in draft.text
    assert draft.meaning.startswith("Thanks for your message.")


def test_a_refused_reader_is_asked_for_once_and_drafts_then_quote_nothing(
    tmp_path, account, mailbox, endpoint, monkeypatch
):
    (tmp_path / "rates.md").write_text(RATES)
    endpoint.script(by_task(answer=RIGHT))
    for number in range(2):
        mailbox.deliver(letter(PRICE | {"subject": f"Workshop {number}"}, mailbox.address))
    with ScriptedHub() as hub:
        hub.files = {}
        elsewhere = {"ALFRED_MODELS": tmp_path / "models", "HF_HOME": tmp_path / "hub", "HF_ENDPOINT": hub.url}
        for name, value in (elsewhere | {"NO_PROXY": "127.0.0.1", "HF_HUB_OFFLINE": 0, "HF_TOKEN": ""}).items():
            monkeypatch.setenv(name, str(value))
        with open_engine(tmp_path / "other", account) as engine:
            engine.knowledge.add([tmp_path / "rates.md"])
            engine.models.use_endpoint(endpoint.url)
            assert engine.sync() == []
            drafts = engine.review.drafts()
    assert [("no document is quoted" in each.note, len(each.questions)) for each in drafts] == [(True, 1)] * 2
    assert "1,800" not in f"{drafts} {shown(endpoint)}"
    assert len(hub.requests) == 1


@pytest.mark.parametrize(
    ("reply_to", "greeting"),
    [
        ("Priya <p77@home.example>", "Hi Priya,"),
        ("Ward Nine <desk@home.example>", "Hello,"),
        ("p@home.example", "Hello,"),
    ],
)
def test_the_greeting_is_for_whom_the_reply_goes_to(drafted, reply_to, greeting):
    from_a_form = PRICE | {"sender": "Finder <forms@listings.example>"}
    assert drafted(from_a_form, Reply_To=reply_to).text.startswith(greeting)


def test_the_owner_is_asked_and_the_answer_resumes_the_graph(engine, endpoint, drafted):
    describe_model(engine)  # only a strong one words the thanks
    draft = drafted(MEETING, {"acknowledge": "Tuesday at 3pm works for me."})
    assert "acknowledge" in map(task_of, endpoint.requests)
    (question,) = draft.questions
    assert (question.choices[0], "works" in draft.text) == ("Yes, Tuesday at 3pm", False)
    endpoint.script("Tuesday at 3pm works for me.")
    answered = engine.answer(draft.id, 0, question.choices[0])
    assert (answered.questions, answered.unsupported) == ((), ())
    assert answered.sources[0].title == "What you told Alfred"
    assert draft.text in [version.text for version in engine.mail.open(draft.message).versions]
    with pytest.raises(InputError, match="changed"):
        engine.answer(draft.id, 0, "No")


def test_a_model_that_only_agrees_does_not_lose_the_rest_of_the_owners_answer(engine, endpoint, drafted):
    draft = drafted(MEETING | {"body": "Could we arrange a call soon?"})
    endpoint.script("Yes, we can arrange a call.")
    (question,) = engine.answer(draft.id, 0, draft.questions[0].choices[0]).questions
    assert (question.kind, question.ask) == ("dictation", "ask which time suits them")


def test_a_complaint_gets_alfreds_own_apology_and_none_from_a_weak_model(endpoint, drafted):
    text = drafted(COMPLAINT, {"acknowledge": "I'm sorry to hear that you are delighted."}).text
    assert "acknowledge" not in map(task_of, endpoint.requests)
    assert ("sorry" in text, "delighted" in text, "come back to you" in text) == (True, False, True)


def test_a_saved_answer_stays_with_its_correspondent_until_it_is_widened(engine, endpoint, drafted):
    asked, words = (
        PRICE | {"body": "Do you have parking for visitors?"},
        "Yes, there are four spaces behind the office.",
    )
    engine.answer(drafted(asked, {"tell": words}).id, 0, words, save=True)
    again = drafted(asked | {"subject": "Visit"}, {"answer": words})
    assert (words in again.text, again.questions, again.sources[0].title) == (True, (), "saved facts.md")
    endpoint.requests.clear()
    other = drafted(asked | {"subject": "Parking", "sender": COMPLAINT["sender"]}, {"answer": words})
    assert ("four spaces" in f"{other} {shown(endpoint)}", len(other.questions)) == (False, 1)
    engine.knowledge.set_fact_audience(engine.knowledge.facts()[0].id, Audience("everyone"))
    assert words in engine.draft(other.message).text


@pytest.mark.parametrize("instruction", ["", "shorter"])
def test_a_reply_to_all_does_not_carry_what_was_drafted_for_the_sender_alone(engine, endpoint, drafted, instruction):
    words = "For you it is $950."
    message = drafted(MEETING, {"tell": words}, Cc=COMPLAINT["sender"]).message
    assert words in engine.draft(message, "for her it is $950").text
    endpoint.requests.clear()
    to_all = engine.draft(message, instruction, reply_all=True)
    assert [each.address for each in to_all.heading.cc] == ["dan@okafor-print.example"]
    assert "950" not in f"{to_all} {shown(endpoint)}"


def test_a_fresh_start_forgets_what_was_said_and_a_new_manner_does_not(engine, endpoint, drafted):
    words = "I'm afraid I can't meet then, as I am in Lisbon."
    draft = drafted(MEETING, {"tell": words, "restyle": words})
    engine.draft(draft.message, "no, I am in Lisbon")
    assert engine.draft(draft.message, "shorter").questions == ()
    assert "Lisbon" in endpoint.requests[-1].prompt
    endpoint.requests.clear()
    assert engine.draft(draft.message).questions == draft.questions
    assert "Lisbon" not in shown(endpoint)


@pytest.mark.parametrize("parameters", [10**9, 10**11], ids=["weak", "strong"])
def test_what_was_written_to_one_person_is_shown_only_for_them(engine, mailbox, endpoint, drafted, parameters):
    describe_model(engine, parameters=parameters)
    deal = "Hi Dan,\n\nFor you a half-day workshop is $950.\n\nRobin"
    sent_to(mailbox, COMPLAINT["sender"], deal, Message_ID="<deal@mail.example>")
    drafted(PRICE, In_Reply_To="<deal@mail.example>")
    drafted(PRICE | {"sender": COMPLAINT["sender"], "subject": "Diverted"}, Reply_To="other@else.example")
    assert len(engine.review.drafts()) == 2
    assert "950" not in shown(endpoint)
    drafted(PRICE | {"sender": COMPLAINT["sender"], "subject": "Again"}, In_Reply_To="<deal@mail.example>")
    assert "$950" in endpoint.requests[-1].prompt


def test_the_greeting_and_sign_off_are_the_owners(mailbox, drafted):
    for name in ("Ann", "Bo"):
        sent_to(mailbox, f"{name} <{name}@else.example>", f"Hey {name}!\n\nThat is all settled now.\n\nCheers,\nR")
    text = drafted(MEETING).text
    assert text.startswith("Hey Priya!\n")
    assert text.endswith("\nCheers,\nR")


def test_an_edit_made_three_times_becomes_a_preference_that_can_be_deleted(engine, drafted):
    for number in range(3):
        assert engine.review.preferences() == []
        draft = drafted(MEETING | {"subject": f"Meeting {number}"})
        engine.outbox.approve(draft.id, draft.text.replace("for your message.", "kindly."))
    draft = drafted(MEETING)
    assert "Thanks kindly." in draft.text
    engine.review.forget_preference(*engine.review.preferences())
    assert "Thanks for your message." in engine.draft(draft.message).text


def test_secrets_reach_no_prompt_checkpoint_or_history(engine, endpoint, drafted):
    describe_model(engine)  # a strong one is shown the most
    body = "Please charge 4111 1111 1111 1111. Can you log in? The password is Zx9-quartz and the code is 482913."
    message = drafted(MEETING | {"body": f"Could we meet on Tuesday at 3pm?\n{body}"}).message
    answered = engine.answer(engine.mail.open(message).draft.id, 0, "the code is 482913")
    engine.draft(answered.message, "say the password is Zx9-quartz")
    for seen in (shown(endpoint), checkpoints(engine), str(engine.mail.open(message).history)):
        assert "[password]" in seen
        assert [secret for secret in ("4111 1111", "Zx9-quartz", "482913") if secret in seen] == []
    assert "[card number]" in shown(endpoint)


def test_a_sender_can_be_kept_from_remote_models(engine, endpoint, drafted):
    engine.teaching.add_rule("raman-bakery.example", "local_only")
    engine.teaching.add_rule("raman-bakery.example", "vip")
    describe_model(engine, relayed=True)
    assert drafted(MEETING) is None
    with pytest.raises(InputError, match="on this machine"):
        engine.draft(find(engine, MEETING).id)
    assert endpoint.requests == []
    describe_model(engine, parameters=4 * 10**9)
    assert engine.draft(find(engine, MEETING).id).text


def test_remote_drafts_run_at_once_and_stop_at_the_daily_cap(engine, mailbox, endpoint):
    describe_model(engine, relayed=True)
    together = threading.Barrier(3, timeout=60)
    plain = by_task()

    def after_the_first_all_at_once(request):
        if task_of(request) == "asks" and len(endpoint.requests) > 1:
            together.wait()
        return plain(request)

    endpoint.script(after_the_first_all_at_once)
    for number in range(4):
        mailbox.deliver(letter(MEETING | {"subject": f"Meeting {number}"}, mailbox.address))
    assert engine.sync() == []
    (usage,) = engine.model_use.usage()
    assert (usage.calls, len(engine.review.drafts())) == (8, 4)
    change(engine, daily_token_cap=usage.tokens_read)
    mailbox.deliver(letter(MEETING, mailbox.address))
    (fault,) = engine.sync()
    assert ("cap" in fault, len(endpoint.requests)) == (True, 8)


def test_words_stream_and_drafting_can_be_cancelled(engine, endpoint, drafted):
    describe_model(engine)  # a weak one's answer is shown whole, once its source is settled
    words = []
    engine.events.subscribe(lambda event: words.append(event.text) if isinstance(event, DraftWords) else None)
    draft = drafted(PRICE, {"answer": RIGHT})
    assert words[-2:] == [draft.text.replace("Thanks for your message. ", ""), None]
    assert len(set(words)) > 2
    endpoint.script(lambda request: engine.cancel_draft(draft.message) or Hang())
    with pytest.raises(Cancelled):
        engine.draft(draft.message, "yes")
    assert engine.review.drafts() == [draft]


@pytest.mark.parametrize(("drafting", "count", "calls"), [("none", 0, 0), ("needed", 1, 2), ("all", 2, 3)])
def test_a_setting_chooses_what_is_drafted_but_never_a_robots_mail(engine, mailbox, endpoint, drafting, count, calls):
    change(engine, drafting=drafting)
    for content in (MEETING, NOTICE):
        mailbox.deliver(letter(content, mailbox.address))
    mailbox.deliver(letter(COMPLAINT, mailbox.address, Auto_Submitted="auto-replied"))
    engine.sync()
    assert (len(engine.review.drafts()), len(endpoint.requests)) == (count, calls)
    assert engine.draft(find(engine, COMPLAINT).id).text


def test_separate_answers_to_a_circular_each_keep_their_draft(engine, drafted):
    drafted(MEETING, In_Reply_To="<circular@mail.example>")
    drafted(COMPLAINT, In_Reply_To="<circular@mail.example>")
    assert len(engine.review.drafts()) == 2


@pytest.mark.parametrize("text", ["See you at [time].", "I have attached the quote.", "Anbei das Angebot."])
def test_a_gap_or_a_missing_attachment_stops_approval(engine, drafted, text):
    draft = drafted(MEETING)
    with pytest.raises(Unfinished):
        engine.outbox.approve(draft.id, text)
    assert (engine.review.drafts(), engine.outbox.entries()) == ([draft], [])
    assert engine.outbox.approve(draft.id, text, anyway=True).text == text


@pytest.mark.parametrize(
    "text", ["As in [1], use x[0] [sic].", "Thanks for the attached plan.", "I am attached to it."]
)
def test_other_brackets_and_other_attachments_do_not(engine, drafted, text):
    assert engine.outbox.approve(drafted(MEETING).id, text).state == "queued"


def test_a_draft_that_is_handed_over_is_neither_sent_nor_touched(engine, mailbox, smtp, drafted):
    draft = drafted(MEETING, Message_ID="<meeting@mail.example>")
    folder = engine.finish_elsewhere(draft.id)
    with pytest.raises(InputError, match="another program"):
        engine.outbox.approve(draft.id)
    engine.sync()
    ((_, flags, raw),) = mailbox.messages(folder)
    assert ("\\Draft" in flags, parsed(raw)["In-Reply-To"]) == (True, "<meeting@mail.example>")
    assert (smtp.delivered, engine.review.drafts()) == ([], [])


def test_a_plea_for_an_exception_is_not_answered_with_the_rule(engine, drafted, tmp_path):
    (tmp_path / "terms.md").write_text("## Booking\n\nThe booking fee is not refundable.\n")
    engine.knowledge.add([tmp_path / "terms.md"])
    plea = PRICE | {"body": "Our firm has had to close. Is there any way you'd give some of the fee back?"}
    draft = drafted(plea, {"asks": "- Is the booking fee refundable?", "answer": "The booking fee is not refundable."})
    assert ("refundable" in draft.text, [each.kind for each in draft.questions]) == (False, ["decision"])


def test_an_answer_is_worded_against_the_question_that_the_owner_saw(engine, endpoint, drafted):
    asked = "Could I pay for the workshop next Friday instead, just this once?"
    draft = drafted(PRICE | {"body": asked}, {"asks": "- Could you pay for the workshop next Friday?"})
    assert asked in draft.questions[0].text
    endpoint.script("Yes, you can pay next Friday.")
    engine.answer(draft.id, 0, "Yes")
    assert asked in endpoint.requests[-1].prompt


def test_an_earlier_letters_tomorrow_is_read_as_a_date_and_its_thursday_not_at_all(mailbox, endpoint, drafted):
    asked = PRICE | {"subject": "Handouts", "body": "When will the handouts be delivered?"}
    words = "The handouts will be delivered tomorrow. The posters will be delivered on Thursday."
    sent_to(mailbox, PRICE["sender"], words, Date="Mon, 12 Oct 2026 09:00:00 +0000", Subject="Handouts")
    drafted(asked)
    assert "will be delivered on 13 October" in shown(endpoint)
    assert "Thursday" not in "".join(last_words(each) for each in endpoint.requests)
