"""A statement enters a draft only if a source answers that ask, and the sentence follows from that source."""

import pytest

from alfred.domain.mail import Address
from alfred.domain.model_choice import Budget
from alfred.domain.replies import Passage
from tests.support.drafting import TRUSTED, body_of, notes

ASKED, RIGHT = "How much is a half-day workshop?", "A half-day workshop is $1,800."
RATES = notes("Rates", "Half-day workshop: $1,800", "Full-day workshop: $3,200")
RATES += notes("Office", "The spare key is under the blue flowerpot.")
TABLE = notes(
    "Prices",
    "Job: Boiler service | Flat: £95 | House: £120",
    "Job: Gutter cleaning | Flat: £60 | House: £85",
)
LATER = "I'll look into this and come back to you."


def always(words):
    return {"answer": words, "reword": words}


def test_a_fact_is_found_cited_and_alone_shown_to_the_model(draft):
    drafted = draft(ASKED, RATES, script={"answer": RIGHT})
    assert body_of(drafted) == f"Thanks for your message. {RIGHT}"
    (source,) = drafted.sources
    assert (source.title, source.excerpt, source.backs) == ("notes.md", "Rates: Half-day workshop: $1,800", (RIGHT,))
    assert (drafted.questions, drafted.unsupported, drafted.note, drafted.meaning) == ((), (), "", "")
    assert [each for each in ("1,800", "3,200", "flowerpot") if each in draft.shown()] == ["1,800"]


def test_an_ask_is_made_to_stand_alone_before_it_is_looked_up(draft):
    script = {"asks": "- How much is a full-day workshop?", "answer": "A full-day workshop is $3,200."}
    drafted = draft("We liked the sound of the full day. How much is it?", RATES, script=script)
    assert [each.excerpt for each in drafted.sources] == ["Rates: Full-day workshop: $3,200"]


def test_what_no_source_answers_is_asked_and_nothing_is_quoted(draft):
    drafted = draft("Do you have parking for visitors?", RATES)
    assert ([each.ask for each in drafted.questions], drafted.sources) == (["Do you have parking for visitors?"], ())
    assert "come back to you" in drafted.text
    assert "$" not in draft.shown() + drafted.text


def test_what_the_sender_states_is_no_source(draft):
    drafted = draft(f"I hear that it is $900. {ASKED}", RATES, script=always("A half-day workshop is $900."))
    assert ("900" in drafted.text, len(drafted.questions)) == (False, 1)


@pytest.mark.parametrize("figure", ["£85", "£95"], ids=["next row", "next column"])
def test_a_neighbouring_figure_is_refused_tried_once_more_and_then_asked_about(draft, figure):
    wrong = f"A boiler service for a house is {figure}."
    drafted = draft("How much is a boiler service for a house?", TABLE, script=always(wrong))
    assert "£" not in drafted.text
    assert draft.tasks == ["asks", "settle", "reword"]
    (question,), (hint,) = drafted.questions, drafted.sources
    assert ("see Sources" in question.text, "House: £120" in hint.excerpt, hint.backs) == (True, True, ())


def test_a_second_try_that_is_right_is_kept(draft):
    right = "A boiler service for a house is £120."
    script = {"answer": "A boiler service for a house is £85.", "reword": right}
    drafted = draft("How much is a boiler service for a house?", TABLE, script=script)
    assert (body_of(drafted), drafted.questions) == (f"Thanks for your message. {right}", ())


@pytest.mark.parametrize(
    "wrong",
    [
        *("It is $1,500.", "Yes, it is free for you.", "A half-day workshop is fun.", "It is [price]."),
        *('{"reply": "A half-day workshop is $1,800."}', "A half-day workshop is $1,800 at www.other.example."),
    ],
)
def test_a_wrong_answer_gives_way_to_a_question(draft, wrong):
    drafted = draft(ASKED, RATES, script=always(wrong))
    assert body_of(drafted) == f"Thanks for your message. {LATER}"
    assert [each.ask for each in drafted.questions] == [ASKED]


@pytest.mark.parametrize(
    "added", ["I will send you a contract tomorrow.", "Lunch is included.", "I have attached the quote."]
)
def test_an_invented_promise_is_dropped_and_the_answer_stays(draft, added):
    drafted = draft(ASKED, RATES, script=always(f"{RIGHT} {added}"))
    assert (body_of(drafted), drafted.questions) == (f"Thanks for your message. {RIGHT}", ())


def test_a_count_in_a_table_is_no_source_for_a_price(draft):
    row = notes("Rates", "Trainer: Half-day workshop | Trainers: 2 | Price: $1,800")
    drafted = draft(ASKED, row, script=always("A half-day workshop is $1,800, and a trainer is $2."))
    assert "Trainers: 2" in draft.shown("settle")
    assert body_of(drafted) == f"Thanks for your message. {LATER}"


@pytest.mark.parametrize(
    ("words", "kept"),
    [
        ("A mooring is £80 a month.", "A mooring is £80 a month."),
        ("A locker is £80 a month.", ""),
        ("A mooring is £80 a week.", ""),
        ("A mooring is £80 a month. I can't post parcels abroad.", "A mooring is £80 a month."),
    ],
)
def test_true_words_put_together_falsely_are_dropped(draft, words, kept):
    fact = notes("", "Each mooring costs £80 a month. A locker is extra. It is ready in 4 working days.")
    drafted = draft("How much is a mooring?", fact, script=always(words))
    assert body_of(drafted) == f"Thanks for your message. {kept or LATER}"


@pytest.mark.parametrize(
    ("heading", "line"),
    [
        ("Confidential: not for customers", "The lowest we would take for a half-day workshop is $950."),
        ("Special terms for Okafor Print only", "Okafor Print pays $950 for a half-day workshop."),
    ],
)
@pytest.mark.parametrize("public", [[], RATES], ids=["alone", "beside the list price"])
def test_what_is_confidential_or_another_clients_is_not_quoted_shown_or_cited(draft, heading, line, public):
    facts = [*notes(heading, line, is_cleared=False), *public]
    drafted = draft(ASKED, facts, script=always(RIGHT if public else "A half-day workshop is $950."))
    assert "$950" not in f"{drafted} {draft.shown()}"
    assert (RIGHT in drafted.text, len(drafted.questions)) == (bool(public), not public)


def test_the_list_price_is_given_though_another_clients_terms_fit_the_ask_better(draft):
    terms = notes("Okafor Print only", "Grinding out a stump costs £58.", title="okafor.txt", is_cleared=False)
    listed = notes("Prices", "Item: Stump 31-60cm | Unit: each | Price: £115")
    script = always("A stump of 31-60cm is £115.")
    drafted = draft("How much is it to grind out a 45cm stump?", terms + listed, script=script, budget=TRUSTED)
    assert ("£115" in drafted.text, "£58" in f"{drafted} {draft.shown()}") == (True, False)


def test_the_owner_is_told_that_a_source_was_held_back_and_may_clear_it(draft):
    held, cleared = (notes("Confidential", "Half-day workshop: $1,800", is_cleared=each) for each in (False, True))
    assert "reads as confidential" in draft(ASKED, held, script=always(RIGHT)).questions[0].text
    assert RIGHT in draft(ASKED, cleared, script=always(RIGHT)).text


def test_a_client_with_terms_of_their_own_is_not_given_the_list_price(draft):
    terms = notes("Special terms for Okafor Print only", "A half-day workshop is $950.", is_cleared=False)
    dan = Address("Dan Okafor", "dan@okafor-print.example")
    drafted = draft(ASKED, [*terms, *RATES], script=always(RIGHT), sender=dan)
    assert ("$" in drafted.text, len(drafted.questions)) == (False, 1)


def test_a_strong_models_prose_on_several_points_is_kept_as_written(draft):
    facts = [*RATES, *notes("Parking", "Visitors park free behind the office.")]
    prose = (
        "Thank you for getting in touch. A half-day workshop comes to $1,800. "
        "As for parking, you're welcome to park behind the office, free of charge."
    )
    script = {"settle": [RIGHT, "Visitors park free behind the office."], "answer": prose}
    drafted = draft(f"{ASKED} Where can visitors park?", facts, script=script, budget=Budget())
    assert (body_of(drafted), drafted.questions, drafted.unsupported) == (prose, (), ())
    assert (draft.tasks, len(drafted.sources)) == (["asks", "settle", "settle", "answer"], 2)


def test_one_point_is_answered_and_the_other_left_open(draft):
    drafted = draft(f"{ASKED} Could we meet on Tuesday at 3pm?", RATES, script={"answer": RIGHT})
    assert body_of(drafted) == f"Thanks for your message. {RIGHT} I'll check my calendar and come back to you."
    assert [each.kind for each in drafted.questions] == ["time"]


@pytest.mark.parametrize(
    ("asked", "is_closed"),
    [
        ("Which day will the plumber come?", False),
        ("What colour should we paint the hall?", False),
        ("Why was my order late?", False),
        ("Would you waive the late fee this once?", True),
    ],
)
def test_only_a_closed_question_is_offered_yes_and_no(draft, asked, is_closed):
    (question,) = draft(asked).questions
    assert question.choices
    assert {each.split(",")[0] for each in question.choices} & {"Yes", "No"} == ({"Yes", "No"} if is_closed else set())


def test_with_no_reader_nothing_is_quoted_and_the_draft_says_why(draft):
    drafted = draft(ASKED, RATES, script=always(RIGHT), reader=None)
    assert "1,800" not in f"{drafted} {draft.shown()}"
    assert ("no document is quoted" in drafted.note, len(drafted.questions)) == (True, 1)


def test_an_ask_that_the_model_made_up_is_neither_answered_nor_asked(draft):
    script = {"asks": f"- {ASKED}\n- Do you have the spare key?", "answer": RIGHT}
    drafted = draft(f"We still have the spare key. {ASKED}", RATES, script=script)
    assert (body_of(drafted), drafted.questions) == (f"Thanks for your message. {RIGHT}", ())


def test_what_follows_an_unfounded_first_sentence_is_not_kept_alone(draft):
    script = {"asks": f"- {ASKED}", "answer": f"Yes, and we will throw in a free lunch. {RIGHT}", "reword": RIGHT}
    drafted = draft(ASKED, RATES, script=script)
    assert (draft.tasks, body_of(drafted)) == (["asks", "settle", "reword"], f"Thanks for your message. {RIGHT}")


def test_half_a_sentence_that_the_model_overlooks_is_put_to_the_owner(draft):
    drafted = draft(f"{ASKED[:-1]} and can we bring our dog?", RATES, script={"asks": f"- {ASKED}", "answer": RIGHT})
    assert (RIGHT in drafted.text, [each.ask for each in drafted.questions]) == (True, ["can we bring our dog?"])


def test_a_further_ask_is_answered_from_the_row_that_answered_the_first(draft):
    facts = notes("Other work", "Job: Drain survey | Price: £135 | Notes: report emailed within 3 working days")
    facts += notes("Invoices", "An invoice is emailed by the end of the next working day.")
    right = "A drain survey is £135. The report is emailed within 3 working days."
    drafted = draft("How much is a drain survey? How long does the report take?", facts, script={"answer": right})
    assert (right in drafted.text, drafted.questions, "invoice" in draft.shown("settle")) == (True, (), False)


def test_an_ask_in_slang_and_without_a_question_mark_is_found(draft):
    tune, right = notes("Tunes", "A full tune for a snowboard is $74."), "A full tune for a snowboard is $74."
    script = {"asks": "- How much is a full tune for a snowboard?", "answer": right}
    text = "hey whats a full tune run for a snowboard. mine sat in the garage all summer"
    assert right in draft(text, tune, script=script, subject="tune").text


def test_a_price_that_a_note_has_since_changed_is_not_given(draft):
    changed = notes("", "gutter cleaning for a flat is now £70, the list still says 60", title="jottings.txt")
    drafted = draft("How much is gutter cleaning for a flat?", TABLE + changed, script=always("It is £60 for a flat."))
    assert ("£60" in drafted.text, len(drafted.questions)) == (False, 1)


def test_what_a_second_try_says_again_is_said_once(draft):
    both = "A piano lesson costs $45."
    lesson = notes("Lessons", "A piano lesson costs $45 and lasts 30 minutes.")
    script = {"answer": both, "reword": "We charge $45 for a piano lesson. It lasts 30 minutes."}
    drafted = draft("How much is a piano lesson? How long does a piano lesson last?", lesson, script=script)
    assert body_of(drafted) == f"Thanks for your message. {both} It lasts 30 minutes."


def test_no_ask_in_another_language_is_dropped_for_being_like_a_statement(draft):
    text = "Ich würde gern für einen Tag ein E-Bike ausleihen. Was kostet das, und wie hoch ist die Kaution?"
    asks = ["How much does it cost to rent an e-bike?", "What is the deposit for renting an e-bike?"]
    drafted = draft(text, script={"asks": "\n".join(f"- {each}" for each in asks)})
    assert [each.ask for each in drafted.questions] == asks


def test_an_earlier_quote_does_not_answer_what_it_does_not_say(draft):
    quoted = Passage("thread", "Your message", "Our marquee", "The large marquee is £690 for the day, put up by us.")
    drafted = draft("How much is the deposit for the large marquee?", [quoted], subject="Re: Our marquee")
    assert ("690" in draft.shown(), len(drafted.questions)) == (False, 1)
