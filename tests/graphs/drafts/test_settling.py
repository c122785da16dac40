"""The model and the reader must agree on a source, and only code does sums."""

from dataclasses import replace

import pytest

from alfred.domain.replies import Passage
from alfred.graphs.prompting import wording
from tests.support.drafting import SMALL, TRUSTED, body_of, citing, is_asked_instead, notes
from tests.support.scripted_tasks import last_words

LESSONS = notes("Lessons", "A piano lesson costs $45.")
EXAMS = notes("Exams", "Exam entry costs $30.")
BLOCKS = notes("Discounts", "Blocks of 10 lessons or more get 10% off.")
TOTAL = "What would 4 piano lessons cost in total?"
BOTH = "What would 4 piano lessons and the exam entry cost in total?"


def test_a_total_is_worked_out_in_code(draft):
    drafted = draft(TOTAL, LESSONS, script=citing("Piano lessons are $45 each, so 4 come to ${4 * 45}.", "45"))
    assert body_of(drafted) == "Thanks for your message. Piano lessons are $45 each, so 4 come to $180."
    assert (drafted.questions, draft.tasks) == ((), ["asks", "settle"])
    assert ("Worked out", "4 × 45 = 180") in [(each.title, each.excerpt) for each in drafted.sources]


@pytest.mark.parametrize(
    "total", ["180", "170", "{4 * 45 - 10%}", "{5 * 45}", "{45 + 45}", "{45}", "{4 * 45", "{abs(4) * 45}"]
)
def test_a_total_that_code_did_not_work_out_from_the_sources_is_refused(draft, total):
    assert is_asked_instead(draft(TOTAL, LESSONS, script=citing(f"4 piano lessons come to ${total}.", "45")))


def test_a_date_is_worked_out_in_code(draft):
    terms = notes("Cancelling", "A booking can be cancelled free of charge up to 10 days before it starts.")
    script = citing("The last day to cancel free of charge is {5 March - 10 days}.", "10 days")
    drafted = draft("What is the last day to cancel my booking for 5 March free of charge?", terms, script=script)
    assert ("free of charge is 23 February." in drafted.text, drafted.questions) == (True, ())


def test_a_total_of_several_things_cites_the_price_of_each(draft):
    script = citing("4 piano lessons at $45 each and the $30 exam entry come to ${4 * 45 + 30}.", "45", "30")
    drafted = draft(BOTH, LESSONS + EXAMS, script=script)
    assert ("come to $210." in drafted.text, drafted.questions, len(drafted.sources)) == (True, (), 3)


def test_a_price_is_traced_to_its_note_though_the_model_does_not_cite_it(draft):
    drafted = draft(BOTH, LESSONS + EXAMS, script=citing("It comes to ${4 * 45 + 30}.", "45"))
    assert "Exams: Exam entry costs $30." in [each.excerpt for each in drafted.sources]


def test_a_sum_may_not_take_a_price_that_the_reader_finds_beside_the_point(draft):
    facts, script = LESSONS + notes("Shop", "A metronome is $30."), citing("It comes to ${4 * 45 + 30}.", "45", "30")
    assert is_asked_instead(draft(BOTH, facts, script=script, budget=TRUSTED))


def test_one_price_does_not_pass_for_a_total(draft):
    asked = "What is the total for a piano lesson and the exam fee together?"
    assert is_asked_instead(draft(asked, LESSONS, script=citing("The total is $45.", "45")))


def test_a_total_must_take_off_the_discount_that_its_quantity_earns(draft):
    asked, facts = "What would 12 piano lessons cost in total?", LESSONS + BLOCKS
    assert is_asked_instead(draft(asked, facts, script=citing("12 piano lessons come to ${12 * 45}.", "45")))
    assert is_asked_instead(draft(asked, facts, script=citing("12 piano lessons come to ${12 * 45}.", "45", "10%")))
    script = citing("Lessons are $45 each with 10% off, so 12 come to ${12 * 45 - 10%}.", "45", "10%")
    assert "$486" in draft(asked, facts, script=script).text


def test_the_model_may_refuse_what_the_reader_would_take(draft):
    assert is_asked_instead(draft(TOTAL, LESSONS, script={"settle": "None."}))


@pytest.mark.parametrize("answer", ["None.", "A piano lesson costs $45. [7]", "It costs ${45}. [1]"])
def test_a_fact_beyond_doubt_does_not_fall_with_the_models_slip(draft, answer):
    right = "A piano lesson costs $45."
    drafted = draft("How much is a piano lesson?", LESSONS + EXAMS, script={"settle": answer, "answer": right})
    assert (right in drafted.text, drafted.questions, len(drafted.sources)) == (True, (), 1)


@pytest.mark.parametrize(("calculation", "is_given"), [("2 * 90", True), ("90 + 20", False)])
def test_a_column_accounts_only_for_its_own_count(draft, calculation, is_given):
    row = notes("Hire", "Boat: Canoe | 2 days: $65 | 3 days: $90 | Cleaning: $20")
    script = citing(f"A canoe is $90 for 3 days, so 2 come to ${{{calculation}}}.", "90")
    assert is_asked_instead(draft("What is the total for 2 canoes for 3 days?", row, script=script)) != is_given


def test_the_reader_may_refuse_what_the_model_would_take(draft):
    script = citing("A piano lesson costs $45.", "45")
    assert is_asked_instead(draft("Do you have parking for visitors?", LESSONS, script=script, budget=TRUSTED))


def test_all_the_asks_are_shown_the_same_notes(draft):
    draft("How much is a piano lesson? How much is the exam entry?", LESSONS + EXAMS)
    first, second = (last_words(each).partition("Question: ") for each in draft.requests[1:3])
    assert (first[0], "$45" in first[0], "$30" in first[0]) == (second[0], True, True)


def test_a_taught_model_gets_the_cue_in_place_of_instructions_and_examples(draft):
    taught = replace(TRUSTED, is_taught=True)
    draft("When is it ready?", say="friday", script=lambda request: "It is ready on Friday.", budget=taught)
    assert [each["content"] for each in draft.requests[0].body["messages"][:-1]] == [wording("draft")["tell"]["cue"]]


def test_a_small_model_may_not_add_up_several_prices(draft):
    script = citing("4 piano lessons at $45 each and the $30 exam entry come to ${4 * 45 + 30}.", "45", "30")
    assert is_asked_instead(draft(BOTH, LESSONS + EXAMS, script=script, budget=SMALL))


def test_prices_in_prose_with_no_currency_are_not_added_up_by_a_small_model(draft):
    facts = notes("Lessons", "A piano lesson costs 45.") + notes("Exams", "Exam entry costs 30.")
    script = citing("4 piano lessons and the exam entry come to ${4 * 45 + 30}.", "45", "30")
    assert "210" in draft(BOTH, facts, script=script, budget=TRUSTED).text
    assert "210" not in draft(BOTH, facts, script=script, budget=SMALL).text


@pytest.mark.parametrize(("price", "is_given"), [("£135", True), ("£126", False), ("£3", False)])
def test_a_row_that_gives_its_prices_with_no_currency_is_read_like_any_other(draft, price, is_given):
    facts = notes("Lessons", "All prices in £.", "Motorway session (3 hrs) | Manual: 126 | Automatic: 135")
    script = citing(f"The motorway session is {price} in an automatic.", "135")
    drafted = draft("How much is the motorway session in an automatic?", facts, script=script, budget=TRUSTED)
    assert (price in drafted.text) == is_given


def test_a_client_with_terms_of_their_own_is_not_given_the_list_price_whichever_note_is_picked(draft):
    own = notes("Private", "Silva Design only: 38/hr, do not quote to others.", title="mine.md", is_cleared=False)
    facts = notes("Lessons", "The price of a piano lesson is on our list, and covers all books.") + LESSONS + own
    drafted = draft("How much is a piano lesson?", facts, script=citing("It costs $45.", "45"), budget=TRUSTED)
    assert (is_asked_instead(drafted), "mine.md" in drafted.questions[0].text) == (True, True)


def test_a_client_with_terms_of_their_own_is_told_what_the_owner_wrote_to_them(draft):
    own = notes("Private", "Silva Design only: 38/hr, do not quote to others.", title="mine.md", is_cleared=False)
    said = [Passage("sent", "Your message", "Lessons", "Your balance for the lessons is $76.")]
    script = citing("Your balance for the lessons is $76.", "76")
    drafted = draft("What is my balance for the lessons?", said + own, script=script, budget=TRUSTED)
    assert ("$76" in drafted.text, drafted.questions) == (True, ())


@pytest.mark.parametrize(("more", "questions"), [("What would that be altogether?", 0), ("Where do I park?", 1)])
def test_a_sentence_with_no_rewording_is_asked_about_only_if_the_reply_leaves_it_open(draft, more, questions):
    script = citing("Piano lessons are $45 each, so 4 come to ${4 * 45} in total.", "45") | {"asks": f"- {TOTAL}"}
    drafted = draft(f"Could you price 4 piano lessons? {more}", LESSONS, script=script, budget=TRUSTED)
    assert ("$180" in drafted.text, len(drafted.questions)) == (True, questions)


@pytest.mark.parametrize(
    ("asked", "is_closed"),
    [("Shall I send the red one or the blue one?", False), ("Would you lend me a ladder for a day or two?", True)],
)
def test_yes_and_no_are_no_choices_between_two_things(draft, asked, is_closed):
    assert ("No" in draft(asked).questions[0].choices) == is_closed


def test_a_count_in_a_row_is_not_added_to_its_price(draft):
    row = notes("Curtains", "Window: Bay | Making up: $480 | Yards needed: 16")
    script = citing("Making up is $480 and it needs 16 yards, so the total is ${480 + 16}.", "480")
    assert (
        "496" not in draft("What is the total for curtains for a bay window?", row, script=script, budget=TRUSTED).text
    )


def test_a_question_that_leans_on_the_sentence_before_is_put_once_and_without_yes_or_no(draft):
    text = "I can send the blue ones now, or you wait until May for the red. Which do you want?"
    (question,) = draft(text, script={"asks": "Nothing."}, budget=TRUSTED).questions
    assert (text in question.text, "Yes" in question.choices) == (True, False)


def test_a_vague_question_about_a_second_thing_is_not_taken_for_answered(draft):
    script = citing("A piano lesson costs $45.", "45") | {"asks": "- How much is a piano lesson?"}
    text = "How much is a piano lesson? My son wants the cello instead. What would the price be then?"
    drafted = draft(text, LESSONS, script=script, budget=TRUSTED)
    assert ("$45" in drafted.text, len(drafted.questions)) == (True, 1)


def test_a_small_model_adds_up_no_cells_of_a_row_with_no_currency(draft):
    row = notes("Curtains", "Window: Bay | Making up: 480 | Yards needed: 16")
    script, budget = citing("The total is ${480 + 16}.", "480"), SMALL
    assert (
        "496" not in draft("What is the total for curtains for a bay window?", row, script=script, budget=budget).text
    )


@pytest.mark.parametrize(("can_reason", "opening"), [(False, "Dogs"), (True, "I'm afraid not, dogs")])
def test_only_a_model_that_can_reason_draws_a_yes_or_no_from_a_rule(draft, can_reason, opening):
    rule = notes("Hire", "Dogs are not allowed in any of our boats.")
    script = citing("I'm afraid not, dogs are not allowed in any of our boats.", "Dogs")
    drafted = draft(
        "Can we take our dog in a boat?", rule, script=script, budget=replace(TRUSTED, can_reason=can_reason)
    )
    assert body_of(drafted) == f"Thanks for your message. {opening} are not allowed in any of our boats."


def test_the_owner_is_asked_where_a_small_model_and_the_reader_pick_different_notes(draft):
    facts = notes("Sample books", "Sample books may be borrowed for a deposit of $25.")
    facts += notes("Orders", "We need a deposit of 40% with an order.")
    script = citing("We need a deposit of 40%.", "$25", "40%")
    asked = "Do I need to leave a deposit for the books?"
    assert "40%" in draft(asked, facts, subject="Sample books", script=script, budget=TRUSTED).text
    script |= {"answer": "There is a deposit of $25."}
    drafted = draft(asked, facts, subject="Sample books", script=script, budget=SMALL)
    assert ("40%" in drafted.text, is_asked_instead(drafted)) == (False, True)


def test_a_second_try_keeps_only_what_was_asked_about(draft):
    beach, bus = "The beach is a 25 minute walk away.", "The T5 bus stops at the chapel."
    script = {"settle": "The beach is 5 minutes away. [1]", "answer": "It is 5 minutes.", "reword": f"{beach} {bus}"}
    drafted = draft("How far is the beach?", notes("Nearby", f"{beach} {bus}"), script=script)
    assert (body_of(drafted), draft.tasks[-1]) == (f"Thanks for your message. {beach}", "reword")


def test_the_likeliest_passage_is_shown_beside_an_open_ask(draft):
    drafted = draft(
        "How much is a piano lesson?", LESSONS + EXAMS, script=citing("It costs $50.", "45") | {"answer": "$50"}
    )
    assert is_asked_instead(drafted)
    assert drafted.questions[0].text.endswith("“notes.md” may bear on this: see Sources.")
    assert [(each.excerpt, each.backs) for each in drafted.sources] == [("Lessons: A piano lesson costs $45.", ())]


def test_of_two_answers_from_one_fact_the_fuller_stays(draft):
    short, full = "You can borrow up to 4 books.", "You can borrow up to 4 books for 5 days."

    def settle(request):
        return f"{full if 'How long' in last_words(request) else short} [1]"

    asked = "How many books can I borrow? How long can I borrow the books?"
    drafted = draft(asked, notes("Books", "Up to 4 books may be borrowed for 5 days."), script={"settle": settle})
    assert (body_of(drafted), drafted.questions) == (f"Thanks for your message. {full}", ())


def test_an_answer_whose_words_are_all_in_another_from_the_same_fact_is_dropped(draft):
    short = "The guarantee passes to a new owner at no charge."
    full = "The guarantee passes to a new owner at no charge, on sight of the invoice."

    def settle(request):
        return f"{full if 'pass to' in last_words(request).partition('Question')[2] else short} [1]"

    asked = "Does the guarantee pass to a new owner? Is there a charge for the new owner's guarantee?"
    drafted = draft(asked, notes("Guarantee", full), script={"settle": settle})
    assert (body_of(drafted), drafted.questions) == (f"Thanks for your message. {full}", ())


def test_a_small_models_refusal_of_a_clear_price_is_overruled(draft):
    row = notes("Prices", "Item: Rabbit or guinea pig | Price: $8.50 | Per: night | Notes: bring own bedding")
    script = {"settle": "None.", "answer": "A rabbit is $8.50 a night."}
    asked = "How much is it to board a rabbit?"
    assert "$8.50" in draft(asked, row, script=script, budget=SMALL).text
    assert is_asked_instead(draft(asked, row, script=script, budget=TRUSTED))


def test_earlier_mail_does_not_stand_against_the_models_refusal(draft):
    advice = "I would go for a 100 sq ft room on the first floor. There is a goods lift."
    asked = "Is there a minimum stay in the 100 sq ft room on the first floor with a goods lift?"
    said, script = [Passage("thread", "Your message", "Room sizes", advice)], {"settle": "None.", "answer": advice}
    drafted = draft(asked, said, subject="Room sizes", script=script, budget=SMALL)
    assert (draft.tasks, len(drafted.questions)) == (["asks", "settle"], 1)


def test_a_yes_in_the_senders_words_does_not_widen_a_rule(draft):
    script = citing("Please bring your own bedding and towels.", "towels")
    rule = notes("In the cabins", "Bring towels, or hire ours. No TV.")
    assert "bedding" not in draft("Should we bring our own bedding and towels?", rule, script=script, budget=SMALL).text
