"""Each folder in formats/ is a profile as a version of Alfred left it. None may ever be changed or removed."""

import lzma
import shutil
from pathlib import Path

import pytest

from alfred.store.migrations import shipped_steps
from tests.support.engines import find, open_engine
from tests.support.letters import COMPLAINT, INQUIRY, NOTICE, SCAM


@pytest.mark.parametrize("version", range(1, len(shipped_steps()) + 1))
def test_a_profile_of_every_format_opens_whole(tmp_path, version):
    saved = Path(__file__).parent / "formats" / str(version)
    shutil.copy(saved / "settings.toml", tmp_path)
    (tmp_path / "store.sqlite").write_bytes(lzma.decompress((saved / "store.sqlite.xz").read_bytes()))
    with open_engine(tmp_path) as engine:
        assert engine.settings().own_addresses == ("owner@example.org", "hello@example.org")
        assert (find(engine, SCAM).folder, find(engine, NOTICE).verdict.category) == ("Junk", "request")
        assert [move.subject for move in engine.moves.log()] == [SCAM["subject"]]
        assert [rule.kind for rule in engine.teaching.rules()] == ["vip"]
        assert [each.subject for each in engine.mail.search("bakeries", 10)] == [INQUIRY["subject"]]
        (queued,) = engine.outbox.entries()
        assert (queued.state, queued.message) == ("queued", find(engine, COMPLAINT).id)
        assert [file.name for file in engine.outbox.take_back(queued.id).files] == ["plan.txt"]
        waiting = engine.mail.open(find(engine, INQUIRY).id).draft
        assert waiting.questions
        assert engine.review.approve(waiting.id).text == waiting.text
