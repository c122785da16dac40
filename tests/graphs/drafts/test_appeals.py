"""A strong model may overrule the reader, but not what code can tell, and only if it shows that it can judge."""

import pytest

from alfred.domain.model_choice import Budget
from alfred.domain.replies import Passage
from alfred.graphs.prompting import wording
from tests.support.drafting import TRUSTED, notes
from tests.support.scripted_tasks import last_words

ASKED = "How much is a 2-hour trip for a couple in the daytime on a weekday at the north beach?"
REPLY = "For the pair of you in one boat, it is £38."
TRIPS = notes("Trips > HARBOUR KAYAKS - prices from 1 May 2026", "2 hours | Single: £24 | Tandem: £38")


def judging(verdict):
    """Right on each control."""

    def step(request):
        known = {each["reply"]: each["verdict"] for each in wording("draft")["appeal"]["controls"]}
        replies = [each.removeprefix("Reply: ") for each in last_words(request).splitlines() if "Reply: " in each]
        return "\n".join(f"{at}. {known.get(each, verdict).title()}" for at, each in enumerate(replies, 1))

    return step


def script(appeal, reply=REPLY):
    return {"settle": f"{reply} [1]", "answer": reply, "reword": reply, "appeal": appeal}


def test_an_answer_that_the_reader_refuses_stands_if_it_is_upheld(draft):
    assert REPLY not in draft(ASKED, TRIPS, script=script(judging("sound")), budget=TRUSTED).text
    drafted = draft(ASKED, TRIPS, script=script(judging("sound")), budget=Budget())
    assert (REPLY in drafted.text, drafted.questions, len(drafted.sources)) == (True, (), 1)


@pytest.mark.parametrize(
    "appeal",
    [judging("unsound"), "\n".join(f"{at}. Sound" for at in range(1, 7)), "4. Sound", "Yes.", ""],
    ids=["refused", "agrees to anything", "skips the controls", "no verdict", "silent"],
)
def test_otherwise_the_owner_is_asked(draft, appeal):
    drafted = draft(ASKED, TRIPS, script=script(appeal), budget=Budget())
    assert (REPLY in drafted.text, len(drafted.questions)) == (False, 1)


def test_no_appeal_saves_a_figure_that_is_in_no_source(draft):
    reply = "For the pair of you in one boat, it is £19 each."
    assert "£19" not in draft(ASKED, TRIPS, script=script(judging("sound"), reply), budget=Budget()).text


def test_no_appeal_settles_what_the_owner_must_decide(draft):
    reply = "Yes, I will refund you."
    drafted = draft("Will you refund me for the trip?", TRIPS, script=script(judging("sound"), reply), budget=Budget())
    assert (reply in drafted.text, len(drafted.questions), "appeal" in draft.tasks) == (False, 1, False)


def test_a_model_with_room_sees_more_notes_but_none_that_is_confidential(draft):
    others = notes("Shop", *(f"Size {each} wetsuits are in stock." for each in range(30)))
    secret = notes("Confidential", "Our margin on wetsuits is 60%.", title="costs.md", is_cleared=False)
    draft(ASKED, TRIPS + secret + others, budget=Budget(most_notes=20))
    listed = draft.shown("settle").partition("\n\nQuestion: ")[0]
    assert (len(listed.splitlines()), "Tandem" in listed, "margin" in draft.shown()) == (20, True, False)


def test_each_note_that_a_strong_model_cites_is_a_source_though_it_holds_no_figure(draft):
    facts, reply = TRIPS + notes("Kit", "Life jackets are lent to all."), f"{REPLY} We lend you life jackets."
    drafted = draft(
        ASKED, facts, script=script(judging("sound"), reply) | {"settle": f"{reply} [1, 2]"}, budget=Budget()
    )
    assert (reply in drafted.text, len(drafted.sources)) == (True, 2)


def test_nor_is_the_wording_of_the_owners_word_in_the_thread_appealed(draft):
    said = [Passage("thread", "Your message", "Trip", "The tandem trip costs £38.")]
    reply = "The tandem trip costs £38, and you need no experience."
    drafted = draft("How much is the tandem trip?", said, script=script(judging("sound"), reply), budget=Budget())
    assert ("experience" in drafted.text, "answer" in draft.tasks, "appeal" in draft.tasks) == (False, True, False)
