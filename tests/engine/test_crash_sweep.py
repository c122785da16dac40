"""Alfred is killed before and after every commit and every protocol step, and must end up with the same mailbox."""

import itertools
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from alfred.engine import crew, history_process
from tests.support.crashing import crashing_syncs
from tests.support.engines import account_for, approved_reply, open_engine, states
from tests.support.letters import INQUIRY, NOTICE, SCAM, letter, parsed

pytestmark = pytest.mark.timeout(900)
LONG_AGO = datetime.now(UTC) - timedelta(days=400)


@pytest.fixture(scope="module")
def crash():
    with crashing_syncs() as run:
        yield run


@pytest.fixture(autouse=True)
def quick_history(monkeypatch):
    monkeypatch.setattr(crew, "import_in_child", history_process.import_here)


def contents(mailbox, folder):
    return [(parsed(raw)["Subject"], set(flags)) for _, flags, raw in mailbox.messages(folder)]


@pytest.mark.parametrize("server", ["dovecot", "old_dovecot"])
def test_fetching_and_moving_end_the_same_wherever_they_are_cut_off(request, server, smtp, tmp_path, crash):
    dovecot = request.getfixturevalue(server)
    left_behind = [(SCAM["subject"], {"\\Deleted"})] if server == "old_dovecot" else []
    for step in itertools.count():
        mailbox, profile = dovecot.new_user(), tmp_path / "profile"
        with mailbox.client() as client:
            client.append("INBOX", letter(NOTICE), ["\\Seen", "\\Deleted"], LONG_AGO)
            client.append("INBOX", letter(INQUIRY, mailbox.address))
            client.append("INBOX", letter(SCAM))
        open_engine(profile, account_for(mailbox, smtp)).close()

        crashed = crash(profile, step)

        with open_engine(profile, inline_messages=2) as engine:
            assert engine.sync() == [], step
            listed = sorted((each.subject, each.verdict.label, each.folder) for each in engine.mail.sorted_messages())
            assert listed == [(INQUIRY["subject"], "ham", "INBOX"), (SCAM["subject"], "spam", "Junk")], step
            assert "You marked" not in " ".join(each.verdict.reason for each in engine.mail.sorted_messages()), step
            assert len(engine.mail.search("Robin", 10)) == 2, step
        untouched = [(NOTICE["subject"], {"\\Seen", "\\Deleted"}), (INQUIRY["subject"], set())]
        assert contents(mailbox, "INBOX") == untouched + left_behind, step
        assert contents(mailbox, "Junk") == [(SCAM["subject"], set())], step
        shutil.rmtree(profile)
        if not crashed:
            break
    assert step > 50


def test_a_reply_arrives_exactly_once_wherever_sending_is_cut_off(dovecot, smtp, tmp_path, crash):
    doubts = set()
    for step in itertools.count():
        mailbox, profile = dovecot.new_user(), tmp_path / "profile"
        mailbox.deliver(letter(INQUIRY, mailbox.address))
        with open_engine(profile, account_for(mailbox, smtp)) as engine:
            engine.sync()
            entry = approved_reply(engine, INQUIRY)

        def arrived(mailbox=mailbox):
            return [each for each in smtp.delivered if each.sender == mailbox.address]

        crashed = crash(profile, step)

        with open_engine(profile) as engine:
            engine.sync()
            assert len(arrived()) <= 1, step
            if states(engine) == ["uncertain"]:
                doubts.add(len(arrived()))
                (engine.outbox.confirm_sent if arrived() else engine.outbox.send_again)(entry.id)
                assert engine.sync() == [], step
            assert states(engine) == ["sent"], step
        assert len(arrived()) == 1, step
        assert [raw for _, _, raw in mailbox.messages("Sent")] == [arrived()[0].content], step
        assert contents(mailbox, "INBOX") == [(INQUIRY["subject"], {"\\Answered"})], step
        shutil.rmtree(profile)
        if not crashed:
            break
    assert doubts == {0, 1}
