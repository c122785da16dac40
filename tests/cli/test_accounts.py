import socket
from dataclasses import replace

from alfred.settings.choices import load_settings
from alfred.settings.locations import Profile
from tests.support import certificates
from tests.support.command_line import CommandLine, account_options
from tests.support.engines import open_engine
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


def test_a_chosen_folder_must_exist_and_have_one_role(alfred, mailbox, smtp):
    options = account_options(mailbox, smtp)
    assert "Did you mean Junk?" in alfred.fails(*options, "--folder", "junk=Jnuk")
    for clash in ("junk=Sent", "archive=INBOX", "sent=Junk"):
        assert "cannot be both" in alfred.fails(*options, "--folder", clash)
    assert alfred.json("account", "list") == []


def test_adding_an_account_again_keeps_what_was_not_given(tmp_path, account, mailbox, smtp):
    open_engine(tmp_path, replace(account, signature="Robin\n0123", aliases=("hello@example.org",))).close()
    CommandLine(tmp_path)(*account_options(mailbox, smtp), "--name", "Robin New")
    (kept,) = load_settings(Profile(tmp_path)).accounts
    assert (kept.name, kept.signature, kept.aliases) == ("Robin New", "Robin\n0123", ("hello@example.org",))


def test_unusable_options_are_named(alfred, mailbox, smtp):
    options = account_options(mailbox, smtp)
    assert "UTF-8" in alfred.fails(*options, "--name", "Zo\udceb")
    assert "~no-such-user" in alfred.fails(*options, "--ca-file", "~no-such-user/ca.pem")
    assert "imaps://" in alfred.fails(*options, "--imap", "imaps://127.0.0.1:99999")
    alfred.environment["ALFRED_HOME"] = "~no-such-user/alfred"
    assert "unknown user" in alfred.fails("status")
