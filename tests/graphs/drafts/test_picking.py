import pytest

from alfred.domain.replies import Passage
from alfred.graphs.drafts import picking
from alfred.retrieve.reading import Fact


def fact(heading, text, odds, relevance, score):
    return Fact(Passage("knowledge", "Terms", heading, text), f"{heading}: {text}", odds, relevance, score)


@pytest.fixture
def picked(monkeypatch):
    def with_vote(vote, facts):
        monkeypatch.setattr(picking, "ask_model", lambda *_: vote)
        return picking.picked("What does it cost?", "", facts, type("Context", (), {"models": None}))

    return with_vote


FETCHING, STORAGE = fact("Van", "Fetching is £15.", 1, 3.5, 3.5), fact("Repairs", "Storage is £2.", 1, 0.2, 1.8)


@pytest.mark.parametrize(("vote", "kept"), [("1.", [FETCHING]), ("0.", [FETCHING]), ("2.", [])])
def test_the_owner_is_asked_where_the_model_and_a_sure_reader_pick_different_facts(picked, vote, kept):
    assert picked(vote, [FETCHING, STORAGE]) == kept


def test_between_rows_of_one_table_the_model_does_not_overrule_a_sure_reader(picked):
    rows = [fact("Rooms", "Floor: Top | Price: £20", 1, 2, 3), fact("Rooms", "Floor: Ground | Price: £27", 0.9, 2, 1.5)]
    assert picked("2.", rows) == rows


@pytest.mark.parametrize(("relevance", "score", "is_kept"), [(6, 0.7, True), (-1, -1.1, False)])
def test_a_lone_fact_that_is_plainly_relevant_outlasts_the_models_none(picked, relevance, score, is_kept):
    lone = [fact("Notes", "We carry liability cover.", 0.3, relevance, score)]
    assert picked("0.", lone) == lone * is_kept


@pytest.mark.parametrize(("vote", "is_kept"), [("1.", True), ("0.", False)])
def test_a_fact_that_has_little_in_common_with_the_ask_needs_the_models_vote(picked, vote, is_kept):
    loose = [fact("Repairs", "We give no warranty on your own parts.", 0.99, -6.5, 2.4)]
    assert picked(vote, loose) == loose * is_kept


def test_the_models_vote_does_not_put_such_a_fact_before_a_better_one(picked):
    better, loose = fact("Surveys", "Reports take 3 days.", 0.7, 0, 0.8), fact("Bills", "They take a day.", 0.9, -7, 0)
    assert picked("2.", [better, loose]) == []


def test_a_doubtful_price_needs_the_models_vote(picked):
    dress = [fact("Garments", "Item: Dress, plain | Dry clean: $17.25", 0.82, -1.3, 1.2)]
    assert (picked("0.", dress), picked("1.", dress)) == ([], dress)
