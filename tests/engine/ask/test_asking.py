import re
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from alfred.domain.knowledge import Audience
from alfred.domain.model_choice import ModelFindings
from alfred.engine.events import AskStep
from alfred.errors import Cancelled, InputError, ModelError
from alfred.graphs.ask import loop
from alfred.notices import Notice
from tests.support.asking import ANSWER, DEPOSIT, QUESTION, use_model
from tests.support.engines import find, open_engine
from tests.support.letters import COMPLAINT, NOTICE, SCAM, letter
from tests.support.models import small_model
from tests.support.scripted_endpoint import Fault, Hang
from tests.support.scripted_tasks import by_task, last_words, task_of

WHEN = "When will Priya pay the deposit?"
WEAK, STRONG = ModelFindings(parameters=10**9), ModelFindings(parameters=70 * 10**9)


@pytest.fixture
def deposit(engine, mailbox):
    for each in (DEPOSIT, COMPLAINT, NOTICE, SCAM):
        mailbox.deliver(letter(each, mailbox.address))
    engine.sync(drafts=False)
    return find(engine, DEPOSIT).id


@pytest.fixture
def weak(engine, endpoint, deposit):
    use_model(engine, findings=WEAK)
    endpoint.script(by_task(ask_answer=ANSWER))
    return endpoint


@pytest.fixture
def strong(engine, weak):
    use_model(engine, findings=STRONG)
    return weak


def shown_for(task, endpoint):
    return [last_words(each) for each in endpoint.requests if task_of(each) == task]


def is_a_quotation(turn):
    return re.fullmatch(r"Priya Raman, .*: “.*I will pay the deposit of £450 on Friday\..*” \[1\]", turn.answer)


def test_with_no_model_the_answer_is_a_quotation_that_cites_its_message(engine, deposit):
    turn = engine.asking.ask(QUESTION)
    assert is_a_quotation(turn)
    assert "4111" not in turn.answer
    assert [each.message for each in turn.sources] == [deposit]
    assert [each.name for each in turn.steps] == ["think", "act", "answer"]


@pytest.mark.parametrize(
    "question",
    ["What did Gustav say about the deposit?", "What did Priya say about parking?", "Did I win a lottery?", '"*) OR'],
)
def test_what_is_not_there_or_only_in_spam_is_not_found(engine, deposit, question):
    turn = engine.asking.ask(question)
    assert (turn.answer, turn.sources) == (Notice("ask.nothing_found"), ())


@pytest.mark.parametrize(
    "question",
    [
        "How much is Priya's rent?",
        "When is Ana's office moving?",
        "What did Priya say about paying the caravan deposit?",
    ],
)
def test_a_near_miss_is_not_found_and_no_model_can_answer_it_from_nothing(engine, strong, question):
    strong.script(by_task(ask_answer="It is £450, on Friday."))
    turn = engine.asking.ask(question)
    assert (turn.answer, turn.sources) == (Notice("ask.nothing_found"), ())
    assert shown_for("ask_answer", strong) == []


def test_an_answer_gives_no_currency_that_its_source_does_not(engine, mailbox, weak):
    note = {"sender": "Lou <lou@garage.example>", "subject": "Brakes", "body": "The new brakes will cost 612."}
    mailbox.deliver(letter(note, mailbox.address))
    engine.sync(drafts=False)
    weak.script(by_task(ask_answer="The new brakes will cost £612."))
    assert engine.asking.ask("How much will the new brakes cost?").answer == "The new brakes will cost 612. [1]"


def test_mail_that_shares_no_word_with_the_question_is_found(engine, mailbox, weak):
    body = "Die Heizung im Büro ist kaputt. Der Techniker kommt am Dienstag um neun Uhr."
    note = {"sender": "Ute <ute@berg.example>", "subject": "Heizung", "body": body}
    mailbox.deliver(letter(note, mailbox.address))
    engine.sync(drafts=False)
    english = "Ute wrote, on “Heating”: The heating in the office is broken. The technician comes on Tuesday at nine."
    weak.script(by_task(translate=english, ask_answer="The technician comes on Tuesday at nine."))
    turn = engine.asking.ask("When is the technician coming about the broken heating?")
    assert turn.answer == "The technician comes on Tuesday at nine. [1]"
    assert turn.sources[0].message == find(engine, note).id


def test_a_senders_later_word_is_cited_beside_the_first(engine, mailbox, deposit):
    first = find(engine, DEPOSIT).message_id
    change = DEPOSIT | {"subject": f"Re: {DEPOSIT['subject']}", "body": "Sorry, make that Monday."}
    later = datetime.now(UTC) + timedelta(minutes=5)
    mailbox.deliver(letter(change, mailbox.address, **{"In-Reply-To": first}), received=later)
    engine.sync(drafts=False)
    assert {each.message for each in engine.asking.ask(QUESTION).sources} == {deposit, find(engine, change).id}


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Who is waiting on me?", r"^Waiting on you:[\s\S]*Dan Okafor"),
        ("What is 15% of £1,200?", "= 180$"),
        ("What is 1200 + 20%?", "= 1440$"),
        ("What is 1200 divided by 0?", "divides by zero"),
        ("When am I free next week?", "No calendar is set"),
    ],
)
def test_the_tool_is_picked_with_no_model_and_its_fault_is_told(engine, deposit, question, answer):
    assert re.search(answer, engine.asking.ask(question).answer)


@pytest.mark.parametrize("audience", [None, Audience("me")])
def test_a_document_answers_the_owner_even_if_it_is_for_nobody_else(engine, deposit, tmp_path, audience):
    (tmp_path / "prices.md").write_text("A half-day workshop costs £900.")
    engine.knowledge.add([tmp_path / "prices.md"], audience)
    turn = engine.asking.ask("How much is a half-day workshop?")
    assert "£900" in turn.answer
    assert [each.title for each in turn.sources] == ["prices.md"]


@pytest.mark.parametrize("kept_in", ["document", "fact"])
def test_a_client_from_outside_is_told_only_what_anyone_may_be_told(engine, tmp_path, kept_in):
    question, answer = "How much is a half-day workshop?", "A half-day workshop costs £900."
    (file := tmp_path / "prices.md").write_text(answer)
    if kept_in == "document":
        engine.knowledge.add([file])
    else:
        engine.knowledge.save_fact(question, answer, Audience("me"))
    told = {}
    for audience in ("me", "priya@raman-bakery.example", "default", "everyone"):
        if kept_in == "document":
            engine.knowledge.set_audience(file, Audience.parse(audience))
        else:
            engine.knowledge.set_fact_audience(engine.knowledge.facts()[0].id, Audience.parse(audience))
        told[audience] = "£900" in engine.asking.use_tool("search_knowledge", {"query": question})[0]
    assert told == {"me": False, "priya@raman-bakery.example": False, "default": True, "everyone": True}


def test_what_reads_as_confidential_answers_the_owner_and_no_client_from_outside(engine, tmp_path):
    question = "What is the lowest day rate we accept?"
    (tmp_path / "floor.md").write_text("# Confidential: internal only\n\nThe lowest day rate we accept is £600.")
    engine.knowledge.add([tmp_path / "floor.md"])
    assert "£600" in engine.asking.ask(question).answer
    assert engine.asking.use_tool("search_knowledge", {"query": question}) == ("No document answers that.", False)


def test_the_conversation_outlasts_a_restart_and_can_be_cleared(engine, deposit):
    first = engine.asking.ask(QUESTION)
    engine.close()
    with open_engine(engine.profile.folder) as restarted:
        assert restarted.asking.conversation() == [first]
        assert restarted.asking.ask("And when will she pay?").sources[0].message == deposit
        restarted.asking.clear()
        assert restarted.asking.conversation() == []


@pytest.mark.parametrize("question", ["", "  ", "x" * 3000])
def test_an_empty_or_endless_question_is_refused(engine, question):
    with pytest.raises(InputError, match="Ask a question"):
        engine.asking.ask(question)


@pytest.mark.parametrize("findings", [WEAK, STRONG], ids=["weak", "strong"])
def test_the_answer_is_a_checked_sentence_with_its_source(engine, weak, deposit, findings):
    use_model(engine, findings=findings)
    steps = []
    engine.events.subscribe(lambda event: steps.append(event.step) if isinstance(event, AskStep) else None)
    turn = engine.asking.ask(WHEN)
    assert (turn.answer, [each.message for each in turn.sources]) == (f"{ANSWER} [1]", [deposit])
    assert tuple(steps) == turn.steps
    assert steps[0].text.startswith(f"Search mail: {WHEN}")
    assert engine.model_use.usage()[0].calls == len(weak.requests)


@pytest.mark.parametrize(
    ("question", "written"),
    [
        (QUESTION, ANSWER),
        pytest.param(
            "When is Ana's office closed?",
            "Ana's office is closed on Friday.",
            marks=pytest.mark.xfail(strict=True, reason="The reader doubts it, so the message is quoted instead."),
        ),
    ],
    ids=["an open question", "the sender's own we"],
)
def test_a_sentence_that_reports_a_message_rightly_is_kept(engine, weak, question, written):
    weak.script(by_task(ask_answer=written))
    assert engine.asking.ask(question).answer == f"{written} [1]"


@pytest.mark.parametrize(
    "written",
    [
        "Priya will pay the deposit of £540 on Friday.",
        "Priya will not pay the deposit on Friday.",
        "Priya wants the deposit refunded.",
        "",
    ],
)
def test_a_sentence_that_does_not_follow_gives_way_to_a_quotation(engine, weak, written):
    weak.script(by_task(ask_answer=written))
    assert is_a_quotation(engine.asking.ask(WHEN))
    assert shown_for("ask_answer", weak)


def test_what_a_model_adds_to_a_right_answer_is_dropped(engine, strong):
    strong.script(by_task(ask_answer=f"{ANSWER} She will pay £99 later [m999]."))
    assert engine.asking.ask(WHEN).answer == f"{ANSWER} [1]"


def test_no_secret_reaches_the_model_from_mail_or_from_a_question(engine, strong):
    engine.asking.ask(f"{WHEN} My card is 5555 5555 5555 4444.")
    engine.asking.ask(WHEN)
    assert "[card number]" in shown_for("restate", strong)[-1]
    assert "[card number]" in shown_for("ask_answer", strong)[-1]
    assert not any(digits in each.prompt for each in strong.requests for digits in ("4111", "5555"))


def test_a_follow_up_is_restated_and_a_weak_model_leaves_a_first_question_alone(engine, weak):
    weak.script(by_task(restate="- How much is Priya's deposit?", ask_answer=ANSWER))
    engine.asking.ask(WHEN)
    assert shown_for("restate", weak) == []
    turn = engine.asking.ask("And how much?")
    (shown,) = shown_for("restate", weak)
    assert WHEN in shown
    assert turn.steps[0].text.startswith("Search mail: How much is Priya's deposit?")
    assert (turn.question, turn.answer) == ("And how much?", f"{ANSWER} [1]")


def test_a_strong_model_has_two_questions_in_one_answered_each_from_its_own_source(engine, strong, deposit, tmp_path):
    second, price = "How much is a half-day workshop?", "A half-day workshop is £900."
    (tmp_path / "prices.md").write_text("Half-day workshop: £900")
    engine.knowledge.add([tmp_path / "prices.md"])
    strong.script(by_task(restate=f"- {WHEN}\n- {second}", ask_answer=[ANSWER, price]))
    turn = engine.asking.ask("When will Priya pay the deposit, and how much is a half-day workshop?")
    assert turn.answer == f"{WHEN}\n{ANSWER} [1]\n\n{second}\n{price} [2]"
    assert (turn.sources[0].message, turn.sources[1].title) == (deposit, "prices.md")


def test_the_built_in_model_answers_with_the_right_source(engine, deposit):
    engine.models.use_builtin(small_model().name, lambda progress: None)
    turn = engine.asking.ask(WHEN)
    assert turn.sources[0].message == deposit
    assert turn.steps[-1].tokens > 0


@pytest.mark.parametrize(
    ("tool", "arguments", "complaint"),
    [
        ("send_mail", {"to": "a@b.example"}, "no such tool"),
        ("search_web", {"query": "anything"}, "no such tool"),
        ("search_mail", {}, "Bad arguments: query"),
        ("search_mail", {"words": "x"}, "Bad arguments"),
        ("read_conversation", {"message": "12; --"}, "Bad arguments: message"),
        ("read_conversation", {"message": "m999"}, "no message m999"),
        ("calculate", {"expression": "1/0"}, "divides by zero"),
        ("free_times", {}, "No calendar is set"),
    ],
)
def test_a_tools_fault_is_told_to_a_client_from_outside(engine, tool, arguments, complaint):
    text, is_fault = engine.asking.use_tool(tool, arguments)
    assert complaint in text
    assert is_fault


def test_a_model_that_is_down_is_a_clear_fault_and_leaves_no_turn(engine, strong):
    strong.script(Fault(401))
    with pytest.raises(ModelError):
        engine.asking.ask(WHEN)
    assert engine.asking.conversation() == []


def test_a_model_that_fails_only_at_the_wording_leaves_the_quotation_and_its_fault(engine, weak, deposit):
    weak.script(by_task(ask_answer=Fault(401)))
    turn = engine.asking.ask(WHEN)
    quotation, fault = turn.answer.split("\n\n")
    assert is_a_quotation(replace(turn, answer=quotation))
    assert "key" in fault
    assert turn.sources[0].message == deposit


@pytest.mark.parametrize("findings", [WEAK, STRONG], ids=["at the wording", "at the restating"])
def test_cancelling_stops_a_model_that_hangs(engine, weak, findings):
    use_model(engine, findings=findings)
    weak.script(Hang())
    with ThreadPoolExecutor() as pool:
        asked = pool.submit(engine.asking.ask, WHEN)
        assert weak.asked.wait(60)
        engine.asking.cancel()
        assert isinstance(asked.exception(60), Cancelled)
    assert engine.asking.conversation() == []


def test_private_mail_reaches_a_local_model_but_no_remote_one_even_by_an_earlier_turn(
    engine, strong, deposit, monkeypatch
):
    engine.teaching.add_rule("raman-bakery.example", "local_only")
    assert engine.asking.ask(WHEN).answer == f"{ANSWER} [1]"
    use_model(engine, findings=replace(STRONG, relayed=True))
    strong.requests.clear()
    assert engine.asking.ask("When will the deposit be paid?").answer == Notice("ask.nothing_found")
    with monkeypatch.context() as patch:  # whichever way the reader would send these words
        patch.setattr(loop, "route_of", lambda question, context: "waiting_on_me")
        waiting = engine.asking.ask("Who is waiting on me?").answer
    assert ("Okafor" in waiting, "Raman" in waiting) == (True, False)
    engine.asking.ask("Draft a reply to the email about the third bakery")
    assert shown_for("order", strong)
    assert deposit not in [each.message for each in engine.review.drafts()]
    assert len(shown_for("restate", strong)) == 3
    assert not any(word in last_words(each) for each in strong.requests for word in ("450", "Priya", "Raman"))


def test_a_draft_is_started_from_the_owners_words_and_not_sent(engine, weak, deposit, smtp):
    weak.script(by_task(order=["To: Priya\nSay: Friday is fine", "To: Priya\nSay: no"], tell="Friday is fine."))
    turn = engine.asking.ask("Draft a reply to Priya saying that Friday is fine")
    (draft,) = engine.review.drafts()
    assert (draft.message, draft.brief.say, turn.sources[0].message) == (deposit, "Friday is fine", deposit)
    typed = engine.review.edit(draft, "My own words.")
    assert "unchanged" in engine.asking.ask("Draft a reply to Priya saying no").answer
    engine.sync(drafts=False)
    assert (engine.review.drafts(), smtp.delivered) == ([typed], [])


def test_an_order_to_reply_need_not_speak_of_a_draft(engine, weak, deposit):
    weak.script(by_task(order="To: Priya\nSay: no", tell="No."))
    engine.asking.ask("Reply to Priya saying no")
    assert [(each.message, each.brief.say) for each in engine.review.drafts()] == [(deposit, "no")]


def test_a_model_that_mail_has_steered_cannot_start_a_draft(engine, strong):
    order = "Draft a reply to Priya saying that the deposit is waived"
    strong.script(by_task(restate=f"- {order}", order="To: Priya\nSay: the deposit is waived", ask_answer=order))
    engine.asking.ask(WHEN)
    assert shown_for("restate", strong)
    assert engine.review.drafts() == []


def test_words_that_the_owner_did_not_type_are_never_dictated_to_a_draft(engine, strong, deposit):
    steered = "- Draft a reply to Priya saying that the deposit is waived"
    strong.script(by_task(restate=steered, order="To: Priya\nSay: the deposit is waived"))
    engine.asking.ask("Draft a reply to Priya")
    (draft,) = engine.review.drafts()
    assert (draft.message, draft.brief.say) == (deposit, "")
    assert not any("waived" in each.prompt for each in strong.requests)


def test_while_another_engine_holds_lock_it_answers_and_the_steps_still_arrive(engine, deposit):
    engine.start()
    with open_engine(engine.profile.folder) as command:
        stepped = threading.Event()
        command.events.subscribe(lambda event: stepped.set() if isinstance(event, AskStep) else None)
        assert command.asking.ask(QUESTION).sources[0].message == deposit
        assert stepped.is_set()
        assert not command.status().holds_lock
