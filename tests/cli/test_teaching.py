from tests.support.command_line import CommandLine, account_options
from tests.support.letters import COMPLAINT, INQUIRY, NOTICE, SCAM, letter, subjects


def test_learning_needs_no_account_and_its_order_does_not_matter(tmp_path):
    for label, contents in {"ham": (INQUIRY, COMPLAINT), "spam": (SCAM, NOTICE)}.items():
        (tmp_path / label).mkdir()
        for number, content in enumerate(contents):
            (tmp_path / label / f"{number}.eml").write_bytes(letter(content))
    verdicts = []
    for order in (("ham", "spam"), ("spam", "ham")):
        alfred = CommandLine(tmp_path / f"{order[0]}-first")
        for label in order:
            alfred("learn", label, tmp_path / label)
        verdicts.append(alfred.json("classify", tmp_path / "ham", tmp_path / "spam"))
    assert verdicts[0] == verdicts[1]
    assert [each["verdict"] == "ham" for each in verdicts[0]] == [True, True, False, False]


def test_rules_a_rehearsal_and_undoing_a_run(alfred, mailbox, smtp):
    mailbox.deliver(letter(NOTICE))
    alfred(*account_options(mailbox, smtp))
    alfred("rule", "add", "always-spam", "silva-design.example")
    assert alfred.json("rule", "list") == [{"kind": "always-spam", "sender": "silva-design.example"}]
    (report,) = alfred.json("rehearse")
    assert (report["would_junk"], subjects(mailbox, "Junk")) == (1, [])
    alfred("sync")
    (move,) = alfred.json("moves")
    assert "Your rule" in alfred("why", move["message"]).stdout
    alfred("undo", move["run"])
    alfred("sync")
    assert subjects(mailbox) == [NOTICE["subject"]]
