import json
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from alfred.domain.model_choice import ModelFindings
from alfred.engine.events import AskStep
from alfred.errors import Cancelled, InputError, ModelError
from alfred.graphs.ask.citing import NOTHING_FOUND
from alfred.graphs.ask.loop import MOST_ROUNDS
from tests.support.asking import DEPOSIT, QUESTION, calling, use_model
from tests.support.engines import find, open_engine
from tests.support.letters import COMPLAINT, NOTICE, SCAM, letter
from tests.support.models import small_model
from tests.support.scripted_endpoint import Fault, Hang, Reply

SEARCH = calling("search_mail", query="Priya deposit")


@pytest.fixture
def deposit(engine, mailbox):
    for each in (DEPOSIT, COMPLAINT, NOTICE, SCAM):
        mailbox.deliver(letter(each, mailbox.address))
    engine.sync(drafts=False)
    return find(engine, DEPOSIT).id


@pytest.fixture
def native(engine, endpoint, deposit):
    use_model(engine, findings=ModelFindings(tool_calls=True))
    return endpoint


def test_with_no_model_the_answer_is_a_quotation_that_cites_its_message(engine, deposit):
    turn = engine.asking.ask(QUESTION)
    assert "£450 on Friday" in turn.answer
    assert [each.message for each in turn.sources] == [deposit]
    assert [each.name for each in turn.steps] == ["think", "act", "think"]


@pytest.mark.parametrize(
    "question",
    ["What did Gustav say about the deposit?", "What did Priya say about parking?", "Did I win a lottery?", '"*) OR'],
)
def test_what_is_not_there_or_only_in_spam_is_not_found(engine, deposit, question):
    turn = engine.asking.ask(question)
    assert (turn.answer, turn.sources) == (NOTHING_FOUND, ())


def test_mail_that_shares_no_word_with_the_question_is_found(engine, mailbox, deposit):
    body = "Die Heizung im Büro ist kaputt. Der Techniker kommt am Dienstag um neun Uhr."
    note = {"sender": "Ute <ute@berg.example>", "subject": "Heizung", "body": body}
    mailbox.deliver(letter(note, mailbox.address))
    engine.sync(drafts=False)
    turn = engine.asking.ask("When is the technician coming about the broken heating?")
    assert turn.sources[0].message == find(engine, note).id


def test_a_senders_later_word_is_cited_beside_the_first(engine, mailbox, deposit):
    first = find(engine, DEPOSIT).message_id
    change = DEPOSIT | {"subject": f"Re: {DEPOSIT['subject']}", "body": "Sorry, make that Monday."}
    later = datetime.now(UTC) + timedelta(minutes=5)
    mailbox.deliver(letter(change, mailbox.address, **{"In-Reply-To": first}), received=later)
    engine.sync(drafts=False)
    assert {each.message for each in engine.asking.ask(QUESTION).sources} == {deposit, find(engine, change).id}


def test_code_picks_the_tool_for_a_small_model(engine, deposit, tmp_path):
    (tmp_path / "prices.md").write_text("A half-day workshop costs £900.")
    engine.knowledge.add([tmp_path / "prices.md"])
    assert engine.asking.ask("How much is a half-day workshop?").sources[0].title == "prices.md"
    assert "Dan Okafor" in engine.asking.ask("Who is waiting on me?").answer
    assert engine.asking.ask("What is 15% of £1,200?").answer.endswith("= 180")
    assert engine.asking.ask("What is 1200 + 20%?").answer.endswith("= 1440")
    assert "No calendar is set" in engine.asking.ask("When am I free next week?").answer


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


@pytest.mark.parametrize(
    ("written", "is_kept"),
    [
        ("Priya will pay the deposit of £450 on Friday.", True),
        ("Priya will pay the deposit of £540 on Friday.", False),
        ("Priya will not pay the deposit on Friday.", False),
        ("Priya wants the deposit refunded.", False),
    ],
)
def test_a_small_models_sentence_is_kept_only_if_the_message_backs_it(engine, endpoint, deposit, written, is_kept):
    use_model(engine, findings=ModelFindings(parameters=10**9))
    endpoint.script(written)
    turn = engine.asking.ask(QUESTION)
    assert turn.answer.startswith(written) == is_kept
    assert "£450 on Friday" in turn.answer


def test_a_small_model_cannot_borrow_its_subject_from_the_question(engine, endpoint, deposit):
    use_model(engine, findings=ModelFindings(parameters=10**9))
    endpoint.script("The caravan deposit is £450.")
    assert "caravan" not in engine.asking.ask("What did Priya say about paying the caravan deposit?").answer
    assert endpoint.requests


def test_the_built_in_model_answers_with_the_right_source(engine, deposit):
    engine.models.use_builtin(small_model().name, lambda progress: None)
    turn = engine.asking.ask(QUESTION)
    assert turn.sources[0].message == deposit
    assert turn.steps[-1].tokens > 0


def test_native_tool_calls_are_run_and_only_real_sources_are_cited(engine, native, deposit):
    steps = []
    engine.events.subscribe(lambda event: steps.append(event.step) if isinstance(event, AskStep) else None)
    reading = calling("read_conversation", message=f"m{deposit}")
    native.script(SEARCH, reading, f"She pays £450 [m{deposit}], and £99 later [m999].")
    turn = engine.asking.ask(QUESTION)
    assert turn.answer == "She pays £450 [1], and £99 later.\n\nNo source backs this, so check it: £99."
    assert [each.message for each in turn.sources] == [deposit]
    assert tuple(steps) == turn.steps
    assert steps[0].text == "Search mail: Priya deposit"
    assert [each["role"] for each in native.requests[1].body["messages"]] == ["system", "user", "assistant", "tool"]
    assert "4111" not in native.requests[-1].prompt
    assert "[card number]" in native.requests[-1].prompt
    assert engine.model_use.usage()[0].calls == 3
    engine.asking.ask("And then?")
    assert QUESTION in native.requests[-1].prompt


def test_a_model_without_tool_calls_chooses_in_json(engine, endpoint, deposit):
    moves = {"action": "search_mail", "arguments": {"query": QUESTION}}, {"action": "answer", "answer": "£450."}
    endpoint.script(*map(json.dumps, moves))
    turn = engine.asking.ask(QUESTION)
    assert (turn.answer, turn.sources[0].message) == ("£450. [1]", deposit)
    assert endpoint.requests[0].body["response_format"]["type"] == "json_schema"


def test_a_model_cannot_answer_from_nothing(engine, native):
    native.script(calling("search_mail", query="Gustav's yacht"), "Gustav sold it.")
    assert engine.asking.ask("What about Gustav's yacht?").answer == NOTHING_FOUND


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (calling("send_mail", to="a@b.example"), "no such tool"),
        (calling("search_web", query="anything"), "no such tool"),
        (calling("search_mail"), "Bad arguments: query"),
        (calling("search_mail", words="x"), "Bad arguments"),
        (calling("read_conversation", message="12; --"), "Bad arguments: message"),
        (calling("read_conversation", message="m999"), "no message m999"),
        (calling("calculate", expression="1/0"), "divides by zero"),
        (calling("free_times"), "No calendar is set"),
    ],
)
def test_a_tools_fault_is_told_to_the_model_and_then_to_the_owner(engine, native, call, complaint):
    native.script(call, "Done!")
    assert complaint in engine.asking.ask(QUESTION).answer
    assert complaint in native.requests[1].prompt


def test_a_model_that_loops_is_stopped_with_what_was_found(engine, native, deposit):
    native.script(SEARCH)
    turn = engine.asking.ask(QUESTION)
    assert turn.answer.startswith("I stopped")
    assert (turn.sources[0].message, len(native.requests)) == (deposit, 2)
    native.script(lambda request: calling("calculate", expression=f"1 + {len(native.requests)}"))
    assert engine.asking.ask(QUESTION).answer.startswith("I stopped")
    assert len(native.requests) == 2 + MOST_ROUNDS


@pytest.mark.parametrize(
    ("arguments", "complaint"), [("{oops", "neither an answer nor a tool call"), ("[1]", "could not read")]
)
def test_unreadable_arguments_leave_the_search_to_code(engine, native, deposit, arguments, complaint):
    call = {"id": "1", "type": "function", "function": {"name": "search_mail", "arguments": arguments}}
    native.script(Reply(None, "tool_calls", {"tool_calls": [call]}))
    turn = engine.asking.ask(QUESTION)
    assert turn.sources[0].message == deposit
    assert complaint in turn.answer


def test_a_model_that_is_down_is_a_clear_fault_and_leaves_no_turn(engine, native):
    native.script(Fault(401))
    with pytest.raises(ModelError):
        engine.asking.ask(QUESTION)
    assert engine.asking.conversation() == []


def test_cancelling_stops_a_model_that_hangs(engine, native):
    native.script(Hang())
    with ThreadPoolExecutor() as pool:
        asked = pool.submit(engine.asking.ask, QUESTION)
        assert native.asked.wait(60)
        engine.asking.cancel()
        assert isinstance(asked.exception(60), Cancelled)
    assert engine.asking.conversation() == []


def test_private_mail_reaches_a_local_model_but_no_remote_one_even_by_an_earlier_turn(engine, native, deposit):
    engine.teaching.add_rule("raman-bakery.example", "local_only")
    native.script(SEARCH, f"She pays £450 [m{deposit}].")
    assert engine.asking.ask("What about the money?").sources
    use_model(engine, findings=replace(engine.settings().model.findings, relayed=True))
    native.requests.clear()
    reading, drafting = (calling(name, message=f"m{deposit}") for name in ("read_conversation", "start_draft"))
    native.script(SEARCH, reading, drafting, calling("list_waiting"), "Nothing.")
    engine.asking.ask("Anything new?")
    assert len(native.requests) == 5
    assert not any(word in each.prompt for each in native.requests for word in ("450", "Raman"))


def test_a_draft_is_started_from_the_owners_words_and_not_sent(engine, endpoint, deposit, smtp):
    use_model(engine, findings=ModelFindings(parameters=10**9))
    turn = engine.asking.ask("Draft a reply to Priya saying that Friday is fine")
    (draft,) = engine.review.drafts()
    assert (draft.message, draft.brief.say, turn.sources[0].message) == (deposit, "Friday is fine", deposit)
    typed = engine.review.edit(draft, "My own words.")
    assert "unchanged" in engine.asking.ask("Reply to Priya saying no").answer
    engine.sync(drafts=False)
    assert (engine.review.drafts(), smtp.delivered) == ([typed], [])


def test_while_another_engine_is_on_duty_it_answers_and_the_steps_still_arrive(engine, deposit):
    engine.start()
    with open_engine(engine.profile.folder) as command:
        stepped = threading.Event()
        command.events.subscribe(lambda event: stepped.set() if isinstance(event, AskStep) else None)
        assert command.asking.ask(QUESTION).sources[0].message == deposit
        assert stepped.is_set()
        assert not command.status().is_on_duty
