import socket

from tests.support import certificates
from tests.support.command_line import CommandLine, account_options
from tests.support.keyring import gnome_keyring
from tests.support.letters import SCAM, letter, subjects


def test_a_password_is_kept_in_a_real_keyring_and_nowhere_else(tmp_path, mailbox, smtp):
    mailbox.deliver(letter(SCAM))
    with gnome_keyring() as environment:
        alfred = CommandLine(tmp_path, environment)
        alfred(*account_options(mailbox, smtp, password=False), "--password-stdin", stdin=f"{mailbox.password}\n")
        alfred("sync")
        assert subjects(mailbox, "Junk") == [SCAM["subject"]]
        assert not any(mailbox.password.encode() in path.read_bytes() for path in tmp_path.iterdir())
        alfred("account", "remove", mailbox.address)
        assert "password" in alfred.fails(*account_options(mailbox, smtp, password=False))


def test_with_no_keyring_the_command_says_so(alfred, mailbox, smtp):
    assert "keyring" in alfred.fails(*account_options(mailbox, smtp, password=False))


def test_an_account_is_saved_only_when_both_logins_work(alfred, mailbox, smtp):
    options = account_options(mailbox, smtp)
    assert "password" in alfred.fails(*options, "--password-command", "echo wrong")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert "127.0.0.1" in alfred.fails(*options, "--smtp", f"smtps://127.0.0.1:{closed.getsockname()[1]}")
    assert "imaps://" in alfred.fails(*options, "--imap", "http://127.0.0.1")
    assert alfred.json("account", "list") == []


def test_an_untrusted_certificate_is_refused_until_it_is_pinned(alfred, mailbox, smtp):
    options = account_options(mailbox, smtp, ca_file=False)
    assert f"--pin {certificates.fingerprint()}" in alfred.fails(*options)
    assert smtp.logins == []
    alfred(*options, "--pin", certificates.fingerprint())
    alfred("sync")
