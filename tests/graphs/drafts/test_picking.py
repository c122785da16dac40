from types import SimpleNamespace

import pytest

from alfred.domain.model_choice import Budget
from alfred.domain.replies import Passage
from alfred.graphs.drafts import picking
from alfred.retrieve.reading import Fact
from tests.support.drafting import WEAK


def fact(heading, text, share):
    return Fact(Passage("knowledge", "Terms", heading, text), f"{heading}: {text}", share=share)


@pytest.fixture
def picked(monkeypatch):
    def among(*facts, vote=None, least=picking.LIKELY):
        """With no vote, the model is a weak one, and must not be asked."""
        monkeypatch.setattr(picking, "ask_model", lambda *_: vote or pytest.fail("a weak model has no vote"))
        context = SimpleNamespace(models=SimpleNamespace(budget=Budget() if vote else WEAK))
        return [each.passage.text for each in picking.picked("What does it cost?", "", list(facts), context, least)]

    return among


FETCHING, STORAGE = "Fetching is £15.", "Storage is £2."
TOP, GROUND = "Floor: Top | Price: £20", "Floor: Ground | Price: £27"


@pytest.mark.parametrize(("share", "kept"), [(0.6, [FETCHING]), (0.4, [])])
def test_the_best_fact_is_taken_only_if_it_is_likely(picked, share, kept):
    assert picked(fact("Van", FETCHING, share), fact("Repairs", STORAGE, 0.35)) == kept


def test_an_ask_that_seems_the_owners_needs_a_surer_fact(picked):
    assert picked(fact("Van", FETCHING, 0.6), least=0.7) == []


@pytest.mark.parametrize(("first", "second", "kept"), [(0.4, 0.35, [TOP, GROUND]), (0.6, 0.3, [TOP]), (0.3, 0.25, [])])
def test_two_rows_of_a_table_are_both_given_where_neither_leads(picked, first, second, kept):
    assert picked(fact("Rooms", TOP, first), fact("Rooms", GROUND, second)) == kept


def test_two_sentences_of_a_section_complete_each_other(picked):
    assert picked(fact("Van", FETCHING, 0.6), fact("Van", STORAGE, 0.3)) == [FETCHING, STORAGE]


@pytest.mark.parametrize(("vote", "kept"), [("1.", [FETCHING]), ("2.", [STORAGE]), ("0.", []), ("1 or 2", [])])
def test_a_strong_model_settles_a_doubt(picked, vote, kept):
    assert picked(fact("Van", FETCHING, 0.6), fact("Repairs", STORAGE, 0.05), vote=vote) == kept


def test_it_does_not_answer_the_owners_matter_with_a_doubtful_fact(picked):
    assert picked(fact("Van", FETCHING, 0.5), vote="1.", least=0.7) == []


def test_it_is_not_asked_where_there_is_no_doubt(picked):
    assert picked(fact("Van", FETCHING, 0.95), vote="0.") == [FETCHING]
