"""A dictated reply holds all that the owner said, and no more."""

from dataclasses import replace

import pytest

from alfred.domain.mail import Address
from alfred.domain.replies import Brief
from alfred.graphs.context import Current
from tests.support.drafting import TRUSTED, body_of, notes
from tests.support.scripted_tasks import last_words

LEAK = "The kitchen tap is still leaking. When will someone come?"
SAID = "say sorry, tell her Dave comes Thursday 9-11"
SORRY, DAVE = "I'm sorry about the leaking tap.", "Dave will come on Thursday between 9 and 11."


def test_a_whole_reply_is_kept_and_no_document_is_consulted(draft):
    facts = notes("Repairs", "Someone comes to a leaking tap within 2 days.")
    drafted = draft(LEAK, facts, say=SAID, script={"tell": f"{SORRY} {DAVE}"})
    assert (body_of(drafted), drafted.questions, drafted.unsupported) == (f"{SORRY} {DAVE}", (), ())
    assert [(each.title, each.excerpt) for each in drafted.sources] == [("What you told Alfred", SAID)]
    assert "2 days" not in draft.shown()


def test_a_lost_clause_gets_one_more_try_and_then_a_question(draft):
    drafted = draft(LEAK, say="Dave comes Thursday 9-11, please keep the dog indoors", script={"tell": DAVE})
    (question,) = drafted.questions
    assert (question.kind, question.ask, question.choices) == ("dictation", "please keep the dog indoors", ())
    assert (body_of(drafted), draft.tasks) == (DAVE, ["tell", "tell"])
    assert drafted.brief.answering(question, "shut the dog in").say == "Dave comes Thursday 9-11, shut the dog in"


def test_the_better_of_two_tries_is_kept(draft):
    drafted = draft(LEAK, say=SAID, script={"tell": [SORRY, f"{SORRY} {DAVE}"]})
    assert (body_of(drafted), drafted.questions) == (f"{SORRY} {DAVE}", ())


@pytest.mark.parametrize(
    "added",
    [
        *("We will also refund this month's rent.", "It costs $900.", "He can also come on Friday."),
        *("Call me at [time].", "Please visit https://site.example/brief."),
    ],
)
def test_an_added_sentence_is_dropped(draft, added):
    drafted = draft(f"{LEAK} See https://site.example/brief", say=SAID, script={"tell": f"{SORRY} {DAVE} {added}"})
    assert (body_of(drafted), drafted.questions) == (f"{SORRY} {DAVE}", ())


def test_a_model_that_says_the_opposite_is_not_believed(draft):
    drafted = draft("Would you waive the late fee?", say="no", script={"tell": "Yes, I will waive the late fee."})
    assert ("waive" in drafted.text, [each.kind for each in drafted.questions]) == (False, ["dictation"])


@pytest.mark.xfail(strict=True, reason="The reader doubts a bare yes that is worded without one, so it is marked.")
def test_the_owner_may_agree_to_the_senders_details(draft):
    words = "Monday at 10 works for me."
    drafted = draft("Could we meet on Monday at 10:00?", say="yes", script={"tell": words})
    assert (body_of(drafted), drafted.unsupported, drafted.questions) == (words, (), ())


def test_the_owner_may_add_a_link(draft):
    words = "You can book at www.robin.example."
    assert words in draft("How do I book?", say="book at www.robin.example", script={"tell": words}).text


def test_his_becomes_your_where_it_means_the_sender(draft):
    script = {"tell": "I will return his deposit on Friday."}
    drafted = draft("When do I get my deposit back?", say="tell him I return his deposit on Friday", script=script)
    assert body_of(drafted) == "I will return your deposit on Friday."


def test_his_stays_where_it_means_somebody_else(draft):
    words = "Dave will bring his ladder."
    assert body_of(draft("Do I need a ladder for Dave?", say="Dave brings his ladder", script={"tell": words})) == words


def test_talk_of_an_attachment_is_marked(draft):
    drafted = draft("Could you send the quote?", say="quote attached", script={"tell": "I have attached the quote."})
    assert drafted.unsupported == ("I have attached",)


def test_a_fact_is_looked_up_when_the_owner_asks_for_it(draft):
    right = "A boiler service is £95."
    script = {"look_up": "How much is a boiler service?", "answer": right}
    facts = notes("Prices", "Boiler service: £95")
    drafted = draft("Our boiler is due a service.", facts, say="give her the price", script=script)
    assert (right in drafted.text, drafted.sources[0].title) == (True, "notes.md")


def test_the_subject_of_a_prompts_example_is_not_looked_up(draft):
    script = {"look_up": "How much is a boiler service?", "answer": "A boiler service is £95."}
    drafted = draft("Our tap drips.", notes("Prices", "Boiler service: £95"), say="give her the price", script=script)
    assert "boiler" not in " ".join([drafted.text, *(each.text for each in drafted.questions)])


def test_a_looked_up_question_may_share_a_word_with_a_prompts_example(draft):
    script = {"look_up": "How much is a bicycle service?", "answer": "A bicycle service is £45."}
    facts = notes("Prices", "Bicycle service: £45")
    assert "£45" in draft("My bicycle needs a check.", facts, say="give her the price", script=script).text


@pytest.mark.parametrize(
    ("words", "say", "manner"),
    [
        ("yes, Tuesday, keep it short", "yes, Tuesday, keep it short", ""),
        ("a bit more formal", "earlier", "a bit more formal"),
        ("it costs 1,200.50 and the short course is full", "it costs 1,200.50 and the short course is full", ""),
    ],
)
def test_what_to_say_is_told_from_how_to_say_it(draft, words, say, manner):
    brief = draft(LEAK, brief=Brief("earlier", "warmer", instruction=words)).brief
    assert (brief.say, brief.manner) == (say, manner)


def test_a_new_manner_may_drop_words_but_never_a_figure(draft):
    current = Current(f"{SORRY} {DAVE}")
    assert body_of(draft(LEAK, say="shorter", current=current, script={"restyle": DAVE})) == DAVE
    drafted = draft(LEAK, say="shorter", current=current, script={"restyle": "Dave will come on Thursday."})
    assert (drafted.text, "does not keep to the draft" in drafted.problem) == ("", True)


def test_with_no_reader_a_dictation_is_still_held_to_its_figures(draft):
    drafted = draft(LEAK, say=SAID, script={"tell": f"{DAVE} It costs $900."}, reader=None)
    assert (body_of(drafted), "not checked" in drafted.note) == (DAVE, True)


def test_the_model_is_given_the_dictation_as_speech_to_the_sender(draft):
    draft("When can I collect my bike?", say="tell her friday, she needs her ticket", script={"tell": "On Friday."})
    assert "friday, you need your ticket" in draft.shown("tell")


def test_a_bare_amount_gets_the_currency_of_the_owners_documents(draft):
    prices, script = notes("Prices", "A service is £45."), {"tell": "The new wheel will be $80."}
    drafted = draft("What will the new wheel cost?", prices, say="wheel will be 80", script=script)
    assert (body_of(drafted), drafted.unsupported) == ("The new wheel will be £80.", ())


def test_a_wish_for_a_manner_is_not_copied_into_the_reply(draft):
    drafted = draft(LEAK, say="Dave comes Thursday 9-11. be nice", script={"tell": f"{DAVE} Be nice."})
    assert (body_of(drafted), drafted.questions) == (DAVE, ())


@pytest.mark.parametrize("aside", ["be nice even tho hes a bore", "(he was rude last time, keep it polite)"])
def test_the_reason_for_a_manner_never_reaches_the_writer(draft, aside):
    no = "We do our own printing."
    drafted = draft("Can we print for you?", say=f"we do our own printing. {aside}", script={"tell": no})
    assert (no in drafted.text, drafted.questions) == (True, ())
    assert not any(each in draft.shown() for each in ("bore", "rude"))


def test_other_reasons_and_brackets_are_passed_on(draft):
    draft("Can you come today?", say="no because the van is broken. try friday (side gate)")
    assert all(each in draft.shown() for each in ("van is broken", "side gate"))


def test_a_trusted_model_turns_the_pronouns_itself_and_is_told_who_wrote(draft):
    script = {"tell": "It will be ready on Friday, and you need your ticket."}
    drafted = draft("When is it ready?", say="friday, she needs her ticket", script=script, budget=TRUSTED)
    assert ("she needs her ticket" in draft.shown("tell"), "Ana Silva" in draft.shown("tell")) == (True, True)
    assert (body_of(drafted), drafted.questions, drafted.unsupported) == (script["tell"], (), ())


def test_jotted_figures_may_be_written_out(draft):
    words = "Dave will come on Thursday at 8:30. Please pay the £1,200 before then."
    drafted = draft(LEAK, say="dave comes thurs 830, pay the £1.2k b4 then", script={"tell": words})
    assert (body_of(drafted), drafted.questions, drafted.unsupported) == (words, (), ())


def test_a_sentence_that_speaks_of_the_sender_by_name_is_tried_again(draft):
    tries = ["Dave will ring Ana on Monday.", "Dave will ring you on Monday."]
    assert body_of(draft(LEAK, say="dave will ring mon", script={"tell": tries})) == tries[1]


def test_a_wish_for_a_manner_inside_a_sentence_is_tried_again(draft):
    tries = ["Keep it polite, and Dave will come on Thursday between 9 and 11.", DAVE]
    assert body_of(draft(LEAK, say="keep it polite, Dave comes Thursday 9-11", script={"tell": tries})) == DAVE


def test_a_weight_in_pounds_is_not_given_a_currency(draft):
    words, prices = "Please add 25 pounds of clay.", notes("Prices", "A glaze is $45.")
    assert words in draft("Anything else?", prices, say="add 25 lbs clay", script={"tell": words}).text


def test_a_day_of_the_month_is_no_source_for_an_hour(draft):
    assert "3 pm" not in draft(LEAK, say="dave comes the 15th", script={"tell": "Dave will come at 3 pm."}).text


@pytest.mark.parametrize("aside", [". deadbeat.", ". shes a pest", " (what a moron)", ". dont mention the other bid"])
def test_a_private_remark_never_reaches_the_writer_and_the_owner_is_told(draft, aside):
    drafted = draft(LEAK, say=f"Dave comes Thursday 9-11{aside}", script={"tell": DAVE})
    words = aside.strip(" .()")
    assert (body_of(drafted), drafted.questions, words in draft.shown(), words in drafted.note) == (
        DAVE,
        (),
        False,
        True,
    )


def test_a_private_remark_in_an_answer_is_left_out_too(draft):
    brief = Brief(answers=(("When can someone come?", "Dave comes Thursday 9-11. what a whinger"),))
    drafted = draft(LEAK, brief=brief, script={"tell": DAVE})
    assert (DAVE in drafted.text, "whinger" in draft.shown(), "whinger" in drafted.note) == (True, False, True)


@pytest.mark.parametrize(
    "blunt",
    [
        "this is not acceptable",
        "she still owes 200",
        "he did really well",
        "our fault",
        "no chg",
        "dont do roofs",
        "40 back on card by fri unless he wants credit",
    ],
)
def test_blunt_or_hasty_words_for_the_sender_are_no_private_remark(draft, blunt):
    assert draft(LEAK, say=f"Dave comes Thursday 9-11. {blunt}", script={"tell": DAVE}).note == ""


@pytest.mark.parametrize(
    ("said", "words"),
    [("tell her friday", "It will be ready on Friday."), ("let him know the part is in", "The part is in.")],
)
def test_words_that_only_introduce_a_point_are_not_missed_in_the_reply(draft, said, words):
    drafted = draft("When is it ready?", say=said, script={"tell": words}, budget=TRUSTED)
    assert (body_of(drafted), drafted.questions) == (words, ())


def test_a_third_party_is_not_turned_into_the_sender_on_a_second_try(draft):
    def as_told(request):
        whom = "you" if "asked you" in last_words(request) else "her"
        return f"I gave it back to my secretary, and asked {whom} to cancel it."

    said, sender = "gave it back to my secretary, asked her to cancel it", Address("Carol Gray", "carol@firm.example")
    drafted = draft(
        "Please confirm that you have the new card.", say=said, script=as_told, sender=sender, budget=TRUSTED
    )
    assert "asked her to cancel" in drafted.text


def test_a_wish_for_a_manner_is_no_source_for_a_sentence(draft):
    drafted = draft(
        LEAK, say="grovel a bit. Dave comes Thursday 9-11", script={"tell": f"I'm grovelling a bit. {DAVE}"}
    )
    assert (body_of(drafted), "Style: grovel a bit\n" in draft.shown("tell")) == (DAVE, True)


def test_a_sender_with_no_name_is_known_to_the_writer_by_their_address(draft):
    draft("Are you free?", say="tell neil to call me", sender=Address("", "neil.ross@firm.example"))
    assert "Email from neil.ross:" in draft.shown("tell")


@pytest.mark.parametrize(("can_reason", "is_aided"), [(False, True), (True, False)])
def test_a_small_model_that_repeats_tell_him_is_not_shown_it_again(draft, can_reason, is_aided):
    def tell(request):
        return "Please tell him I'll grab a table." if "tell" in last_words(request) else "I'll grab a table."

    budget = replace(TRUSTED, can_reason=can_reason)
    drafted = draft("Is lunch still on?", say="tell him i'll grab a table", script={"tell": tell}, budget=budget)
    assert (body_of(drafted) == "I'll grab a table.") == is_aided


def test_the_owners_own_words_stay_though_the_reader_doubts_them(draft):
    said = "got it thx. oriel quaye is like a staff atty for leases"
    words = "I got it, thanks. Oriel Quaye is like a staff attorney for leases."
    drafted = draft("Did you get my list?", say=said, script={"tell": words})
    assert (body_of(drafted), drafted.questions) == (words, ())


@pytest.mark.parametrize(
    "remark",
    [
        ". her taps were cheap ones, dont say that",
        ". her taps were cheap ones. leave that out",
        ". her taps were cheap ones (dont tell her that)",
        " (her taps were cheap ones, dont put that in)",
    ],
)
def test_words_that_the_owner_says_not_to_pass_on_never_reach_the_writer(draft, remark):
    drafted = draft(LEAK, say=f"Dave comes Thursday 9-11{remark}", script={"tell": DAVE})
    assert (body_of(drafted), drafted.questions) == (DAVE, ())
    assert ("cheap" in draft.shown(), "cheap" in drafted.note) == (False, True)


def test_a_ban_that_names_its_own_secret_takes_no_other_point_with_it(draft):
    draft(LEAK, say="Dave comes Thursday 9-11, dont tell her that we lost the job sheet", script={"tell": DAVE})
    assert ("9-11" in draft.shown(), "sheet" in draft.shown()) == (True, False)


def test_a_manner_that_is_tacked_on_with_but_is_not_copied_into_the_reply(draft):
    drafted = draft(LEAK, say="Dave comes Thursday 9-11 but be nice", script={"tell": f"{DAVE} Please be nice."})
    assert (body_of(drafted), drafted.questions) == (DAVE, ())


@pytest.mark.parametrize(("firm", "is_ready"), [("BPL", True), ("Bapello", False)])
def test_a_name_that_the_model_made_of_an_abbreviation_is_not_passed_as_ready(draft, firm, is_ready):
    drafted = draft(LEAK, say="bpl will send the part friday", script={"tell": f"{firm} will send the part on Friday."})
    assert (not drafted.unsupported and not drafted.questions) == is_ready


def test_a_ban_on_what_the_draft_says_does_not_take_the_new_words_with_it(draft):
    draft(LEAK, say="dont say that. Dave comes Thursday 9-11", script={"tell": DAVE})
    assert "9-11" in draft.shown()
