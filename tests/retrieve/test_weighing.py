import pytest

from alfred.domain.mail import Address
from alfred.retrieve.exceptions import is_superseded, own_terms
from alfred.retrieve.ranking import Relevance, ranked
from alfred.retrieve.reading import Fact
from alfred.retrieve.weighing import weighed
from tests.support.drafting import notes
from tests.support.networks import NETWORKS

STUDIO, AWAY = notes("Portraits", "Sitting: At our studio | Price: $185", "Sitting: At your office | Price: $265")


def shares(*passages, odds=0.95, earlier=()):
    facts = [Fact(each, str(each), odds, Relevance(3, 6)) for each in passages]
    return [each.share for each in weighed(facts, 1, earlier)]


def test_a_rival_takes_from_a_facts_share():
    assert shares(STUDIO)[0] > 0.5 > shares(STUDIO, AWAY)[0]


def test_a_relevant_fact_that_the_reader_refuses_is_unlikely():
    assert shares(STUDIO, odds=0.02)[0] < 0.2


def test_the_section_that_answered_another_ask_is_likelier():
    assert shares(STUDIO, earlier=[AWAY])[0] > shares(STUDIO)[0]


@pytest.mark.parametrize(("message", "first"), [("Come to my office.", AWAY), ("I'd visit the studio.", STUDIO)])
def test_the_message_decides_what_the_rewording_left_out(reader, message, first):
    ranking = ranked(NETWORKS.matcher, reader.reranker, "How much is a portrait?", message, [STUDIO, AWAY])
    assert next(iter(ranking)) == first


@pytest.mark.parametrize(
    ("note", "is_replaced"),
    [
        ("studio sittings now $199, the list still says 185", True),
        ("studio rent is $900", False),
        ("frames were 185, now $199", False),
    ],
)
def test_a_price_that_a_note_has_changed_is_superseded(note, is_replaced):
    assert is_superseded(STUDIO, notes("", note, title="jottings.txt")) == is_replaced


@pytest.mark.parametrize(
    ("sender", "is_theirs"),
    [
        (Address("Kim Roe", "kim@mail.example"), True),
        (Address("Accounts", "pay@ashandroe.example"), True),
        (Address("Kim Lee", "kim@mail.example"), False),
    ],
)
def test_a_clients_terms_are_known_by_their_name_or_their_firms(sender, is_theirs):
    assert bool(own_terms(notes("Ash and Roe", "Sittings are $150."), sender)) == is_theirs
