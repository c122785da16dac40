import pytest

from tests.support.letters import INQUIRY, SCAM, letter


def test_inspect_lists_a_bad_file_with_its_error_and_goes_on(alfred, tmp_path):
    folder = tmp_path / "mail"
    folder.mkdir()
    (folder / "a.eml").write_bytes(b"")
    (folder / "b.eml").write_bytes(letter(INQUIRY, "Robin <robin@example.org>", files=[("plan.pdf", b"12345")]))
    bad, good = alfred.json("inspect", folder)
    assert set(bad) == {"path", "error"}
    assert good["from"] == {"name": "Priya Raman", "address": "priya@raman-bakery.example"}
    assert good["to"] == [{"name": "Robin", "address": "robin@example.org"}]
    assert good["date"] == "2026-11-03T09:15:00+00:00"
    assert good["attachments"] == [{"name": "plan.pdf", "type": "application/octet-stream", "size": 5}]
    assert good["text"].strip() == INQUIRY["body"]


def test_classify_reads_an_mbox_and_stores_nothing(alfred, tmp_path):
    mbox = tmp_path / "mail.mbox"
    mbox.write_bytes(b"".join(b"From - Tue Nov  3 09:15:00 2026\n%s\n" % letter(each) for each in (SCAM, INQUIRY)))
    verdicts = alfred.json("classify", mbox, "--me", "owner@example.org")
    assert [(each["verdict"], each["category"]) for each in verdicts] == [("spam", None), ("ham", "inquiry")]
    assert not (tmp_path / "home").exists()


def test_a_message_cannot_send_escapes_to_the_terminal(alfred, tmp_path):
    path = tmp_path / "a.eml"
    path.write_bytes(b"From: a@b.example\nSubject: =?utf-8?q?=1B]0;x=07=0Aone?=\n\n\x1b[2Jtwo \xc2\x9b31m")
    printed = alfred("inspect", path).stdout
    assert "one" in printed
    assert "two" in printed
    assert printed.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["sync"], "no account"),
        (["inspect", "no-such-file"], "no such file"),
        (["mark", "m1", "spam"], "no message"),
        (["approve", "d1"], "no draft"),
        (["outbox", "retry", "o1"], "no reply"),
        (["rule", "add", "vip", "zo\udceb@example.org"], "UTF-8"),
        (["model", "use", "http://127.0.0.1:99999"], "not a model server"),
        (["model", "check"], "No language model"),
        (["model", "use", "builtin:no-such-model"], "smollm2"),
    ],
)
def test_an_expected_fault_is_one_line_and_status_1(alfred, arguments, cause):
    assert cause in alfred.fails(*arguments)


@pytest.mark.parametrize("arguments", [["mark", "m1", "maybe"], ["model", "use", "what"], ["no-such-command"]])
def test_wrong_usage_is_status_2(alfred, arguments):
    assert alfred(*arguments, status=2).stdout == ""


def test_the_window_needs_a_display_and_says_so(alfred):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        alfred.environment.pop(name, None)
    assert "display" in alfred.fails()
    assert "display" in alfred.fails("--")
