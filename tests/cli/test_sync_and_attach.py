from tests.support.command_line import account_options
from tests.support.letters import INQUIRY, letter, parsed


def test_the_summary_counts_real_drafts_and_a_file_of_any_name_can_be_attached(alfred, mailbox, smtp, tmp_path):
    mailbox.deliver(letter(INQUIRY, mailbox.address))
    alfred(*account_options(mailbox, smtp))
    assert alfred("sync").stderr.splitlines()[-1] == "1 awaiting a draft, 0 other, 0 unsure, 0 spam."
    file = tmp_path / "caf\udce9.txt"
    file.write_text("Yes.")
    (draft,) = alfred.json("reply", "m1", "--text-file", file, "--attach", file)
    assert alfred("sync").stderr.splitlines()[-1].startswith("1 draft(s) to review, 0 other")
    alfred("approve", draft["id"])
    alfred("sync")
    (attached,) = parsed(smtp.delivered[0].content).iter_attachments()
    assert attached.get_filename() == "caf\ufffd.txt"
