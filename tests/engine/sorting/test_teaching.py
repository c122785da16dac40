from datetime import UTC, datetime, timedelta

import pytest

from alfred.engine.events import UrgentMail
from alfred.engine.sorting.verdicts import Sorter
from alfred.errors import InputError
from tests.support.engines import find
from tests.support.letters import COMPLAINT, INQUIRY, NOTICE, SCAM, letter, subjects

NOW = datetime.now(UTC)


def club_news(number):
    """Harmless wording, so that only a lesson can make it spam."""
    return {
        "sender": "Fern Society <news@fern-society.example>",
        "subject": f"Fern Society notes, number {number}",
        "body": f"The spore exchange met again in week {number}. The greenhouse rota is on the board by the potting "
        "shed, and the tree ferns have been wrapped in fleece for the winter.",
    }


def arrives(engine, mailbox, content):
    mailbox.deliver(letter(content, mailbox.address))
    engine.sync()
    return find(engine, content)


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_correction_teaches_the_filter_and_changing_it_back_undoes_the_lesson(engine, mailbox, elsewhere):
    first = arrives(engine, mailbox, club_news(1))
    if elsewhere:
        mailbox.move(mailbox.messages()[0][0], "INBOX", "Junk")
    else:
        engine.mail.mark(first.id, "spam")
    engine.sync()
    assert first.verdict.label == "ham"
    assert arrives(engine, mailbox, club_news(2)).verdict.label != "ham"
    engine.mail.mark(first.id, "ham")
    assert arrives(engine, mailbox, club_news(3)).verdict.label == "ham"
    assert engine.teaching.lesson_counts() == (1, 0)


def test_the_first_sync_learns_from_kept_and_junked_mail_and_never_from_its_own_moves(engine, mailbox):
    mailbox.deliver(letter(club_news(1)), "Junk")
    mailbox.deliver(letter(NOTICE), flags=["\\Seen"], received=NOW - timedelta(days=30))
    mailbox.deliver(letter(COMPLAINT), flags=["\\Seen", "\\Answered"])
    mailbox.deliver(letter(INQUIRY), flags=["\\Seen"])  # read only just now
    mailbox.deliver(letter(SCAM))
    mailbox.deliver(letter(club_news(2)))
    engine.sync()
    engine.sync()
    assert find(engine, club_news(2)).verdict.label != "ham"
    assert find(engine, SCAM).folder == "Junk"
    assert engine.teaching.lesson_counts() == (2, 1)


def test_many_lessons_are_learned_in_a_child_to_the_same_effect(engine, mailbox, monkeypatch):
    monkeypatch.setattr("alfred.engine.sorting.filter_training._FEW_LESSONS", 0)
    mailbox.deliver(letter(club_news(1)), "Junk")
    assert arrives(engine, mailbox, club_news(2)).verdict.label != "ham"


def test_rules_decide_by_address_or_domain_and_the_most_specific_wins(engine, mailbox):
    engine.teaching.add_rule("@Lucky-Draw-Intl.example", "never_spam")
    engine.teaching.add_rule("silva-design.example", "never_spam")
    engine.teaching.add_rule("ana@silva-design.example", "always_spam")
    engine.teaching.add_rule("design.example", "always_spam")
    engine.teaching.add_rule("raman-bakery.example", "never_draft")
    assert arrives(engine, mailbox, SCAM).folder == "INBOX"
    assert arrives(engine, mailbox, NOTICE).folder == "Junk"
    inquiry = arrives(engine, mailbox, INQUIRY)
    assert (inquiry.verdict.needs_reply, inquiry.wants_draft) == (True, False)
    engine.teaching.remove_rule("ana@silva-design.example", "always_spam")
    assert arrives(engine, mailbox, NOTICE | {"subject": "Again"}).folder == "INBOX"
    with pytest.raises(InputError, match="neither"):
        engine.teaching.add_rule("com", "always_spam")


def test_a_vips_mail_is_sorted_drafted_and_announced_first(engine, mailbox, endpoint):
    engine.teaching.add_rule("raman-bakery.example", "vip")
    mailbox.deliver(letter(INQUIRY, mailbox.address), received=NOW - timedelta(days=2))
    mailbox.deliver(letter(INQUIRY | {"sender": "kim@elsewhere.example", "subject": "Other"}, mailbox.address))
    announced = []
    engine.events.subscribe(
        lambda event: isinstance(event, UrgentMail) and announced.append((event.messages, engine.mail.counts()))
    )
    engine.sync()
    (messages, counts_then), *_ = announced
    assert ([each.subject for each in messages], sum(counts_then.values())) == ([INQUIRY["subject"]], 1)
    assert INQUIRY["subject"] in endpoint.requests[0].prompt


def test_a_corrected_category_holds_for_similar_mail_and_not_for_other_mail(engine, mailbox):
    engine.teaching.correct(arrives(engine, mailbox, club_news(1)).id, category="request", needs_reply=True)
    assert (find(engine, club_news(1)).verdict.category, find(engine, club_news(1)).wants_draft) == ("request", True)
    assert arrives(engine, mailbox, club_news(2)).verdict.category == "request"
    assert arrives(engine, mailbox, INQUIRY).verdict.category == "inquiry"
    assert subjects(mailbox, "Junk") == []


def test_a_lesson_that_is_unlearned_during_a_verdict_junks_nobody(engine, mailbox, monkeypatch):
    marked = engine.filing.mark([arrives(engine, mailbox, club_news(n)).id for n in (1, 2, 3)], "spam")
    engine.sync()
    judge, labels = Sorter._judge, []

    def judge_as_the_owner_undoes(sorter, mail, facts):
        result = judge(sorter, mail, facts)
        labels.append(result.verdict.label)
        if len(labels) == 1:
            engine.filing.undo(marked)
            sorter._learner.train_if_stale()
        return result

    monkeypatch.setattr(Sorter, "_judge", judge_as_the_owner_undoes)
    assert arrives(engine, mailbox, club_news(4)).verdict.label == "ham"
    assert labels[0] == "spam"
