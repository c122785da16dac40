import pytest

from alfred.domain.replies import Ask
from alfred.networks import reader_tasks as tasks
from alfred.networks.reader_tasks import asked_in
from alfred.retrieve.asks import anchored, asking_sentences, with_what_they_lean_on
from alfred.text.sentences import sentences_of
from tests.support.networks import NETWORKS


def asks(words):
    return asking_sentences(NETWORKS.matcher, sentences_of(words))


KINDS = {
    "How much is a piano lesson?": "fact",
    "When do you open on Saturdays?": "fact",
    "Could we meet on Tuesday at 3pm?": "time",
    "Can we grab lunch sometime?": "time",
    "Please send me the signed lease.": "send",
    "Will you give me my money back?": "decision",
    "What happened to my order?": "particular",
}


@pytest.mark.parametrize(
    "sentence",
    [*KINDS, "I would like my money back, please.", "请问一节钢琴课多少钱？", "Wann können wir telefonieren?"],
)
def test_an_ask_is_found_among_other_words(sentence):
    assert asks(f"We moved here last spring.\n\n{sentence}\n\nThanks,\nKim Lee") == [sentence]


@pytest.mark.parametrize(("ask", "kind"), KINDS.items())
def test_the_reader_tells_what_kind_of_ask_it_is(reader, ask, kind):
    assert reader.label("kind", tasks.asking(ask)) == kind


def test_two_asks_from_one_sentence_are_both_tied_to_it():
    both, other = "What does a lesson cost, and do you teach adults?", "Where can I park?"
    reworded = ["Where can I park my car?", "What does a lesson cost?", "Do you teach adults?"]
    found = anchored(NETWORKS.matcher, dict.fromkeys(reworded, 1), [both, other])
    assert [(each.quote, each.stands_alone) for each in found] == [(other, True), (both, True), (both, True)]


def test_a_sentence_that_was_not_reworded_counts_as_it_stands():
    cost, parking = "What does a lesson cost?", "Where can I park?"
    assert anchored(NETWORKS.matcher, {cost: 1}, [cost, parking]) == [
        Ask(cost, cost),
        Ask(parking, parking, stands_alone=False),
    ]


def test_a_price_answers_for_its_own_thing_and_the_context_says_which():
    odds = NETWORKS.matcher.answer_odds
    piano, tuning = "Prices: Piano lesson | 45 minutes | £35", "Prices: Tuning an upright piano | £90"
    assert odds("How much is a piano lesson?", piano) > 0 > odds("How much is a cello bow rehair?", piano)
    context = "My upright badly needs tuning."
    assert odds("What would that cost?", tuning, context) > odds("What would that cost?", piano, context)


def test_a_statement_that_a_model_turned_into_a_question_is_no_ask(reader):
    words = "Tortoise. He has his own heat lamp. How much would you charge for a week?"
    reworded = ["How much is a week's boarding for a tortoise?", "Does the tortoise have its own heat lamp?"]
    odds = reader.yes("asked", [asked_in(words, each) for each in reworded])
    *statements, asking = sentences_of(words)
    asks = anchored(NETWORKS.matcher, dict(zip(reworded, odds, strict=True)), [asking], statements)
    assert [each.text for each in asks] == reworded[:1]


def test_an_ask_that_the_model_bent_counts_as_it_stands():
    asked = "Has our order come back yet?"
    assert anchored(NETWORKS.matcher, {"How long does an order take?": 0.01}, [asked], the_owners=[asked]) == [
        Ask(asked, asked, stands_alone=False)
    ]


def test_the_only_rewording_of_a_general_ask_is_kept_though_the_reader_doubts_it():
    asked, reworded = "What's the damage?", "How much is building a boxed bike?"
    assert anchored(NETWORKS.matcher, {reworded: 0.01}, [asked]) == [Ask(reworded, asked)]


def test_an_ask_that_was_reworded_twice_counts_once_but_a_price_and_a_time_are_two():
    asked = "Would you lend us skis?"
    twice = dict.fromkeys(["Would you lend the club skis?", "Would you lend the club skis for free?"], 1)
    two = dict.fromkeys(["How much is a ski tune?", "How long is a ski tune?"], 1)
    assert [len(anchored(NETWORKS.matcher, each, [asked])) for each in (twice, two)] == [1, 2]


def test_a_short_question_that_was_reworded_together_with_the_wish_before_it_is_not_asked_again():
    wish, reworded = "I would like a portrait of our two spaniels.", "What would a portrait of two spaniels cost?"
    asking = [wish, "What would it cost?", "Where are you?"]
    assert [each.text for each in anchored(NETWORKS.matcher, {reworded: 1}, asking)] == [reworded, "Where are you?"]


def test_the_second_ask_of_a_sentence_is_kept_though_the_reader_doubts_it():
    reworded = {"What load does the hoist take?": 0.02, "How wide is the hoist's door?": 0.9}
    asks = anchored(
        NETWORKS.matcher, reworded, ["What load does it take, and how wide is its door?"], ["We move in May."]
    )
    assert [each.text for each in asks] == list(reworded)


def test_a_short_question_in_another_script_is_not_taken_for_reworded():
    parking = "Where can I park?"
    assert [each.text for each in anchored(NETWORKS.matcher, {parking: 1}, [parking, "多久？"])] == [parking, "多久？"]


def test_a_bare_request_to_answer_is_put_with_what_it_is_about():
    wish, plea = "I expect to be reimbursed in full.", "Please confirm."
    both, bare = f"{wish} {plea}", Ask(plea, plea, stands_alone=False)
    assert with_what_they_lean_on([bare], [wish, plea]) == [Ask(both, both, stands_alone=False)]
    refund = Ask("Will you reimburse me in full?", wish)
    assert with_what_they_lean_on([refund, bare], [wish, plea]) == [refund]
