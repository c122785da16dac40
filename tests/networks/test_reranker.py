import pytest

ASKED = "How many people live in Berlin?"
PASSAGES = [
    "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers.",
    "Berlin is well known for its museums.",
]


def test_it_gives_the_scores_that_its_makers_publish(reader):
    assert reader.reranker.relevance(ASKED, PASSAGES) == pytest.approx([8.607, -4.320], abs=0.01)


def test_a_score_does_not_depend_on_the_other_passages(reader):
    alone = [reader.reranker.relevance(ASKED, [each])[0] for each in PASSAGES]
    assert reader.reranker.relevance(ASKED, PASSAGES * 7) == pytest.approx(alone * 7, abs=0.001)
    assert reader.reranker.relevance(ASKED, []) == []
