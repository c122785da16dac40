import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from alfred.domain.account import Account, Server
from alfred.errors import SecretUnavailable
from alfred.servers.credentials import Credentials
from alfred.servers.logins import Logins
from alfred.servers.secrets import Secrets
from tests.support.keyring import MemoryKeyring

ACCOUNT = Account("robin@example.org", Server("imap.example.org", 993), Server("smtp.example.org", 465), user="robin")


def test_a_password_command_runs_once_until_it_is_forgotten_or_changed(tmp_path):
    script = tmp_path / "count.py"
    script.write_text("runs = open(__file__ + '.runs', 'a'); runs.write('.'); print(runs.tell())")
    account = replace(ACCOUNT, password_command=f'"{sys.executable}" "{script}"')
    logins = Logins(Secrets())
    with ThreadPoolExecutor() as pool:
        assert set(pool.map(logins.credentials, [account] * 4)) == {Credentials("robin", "1")}
    logins.forget(account)
    assert logins.credentials(account).secret == "2"
    assert logins.credentials(replace(account, password_command="echo other")).secret == "other"


def test_a_newly_saved_password_is_used_at_once(monkeypatch):
    MemoryKeyring.install(monkeypatch)
    secrets = Secrets()
    logins = Logins(secrets)
    with pytest.raises(SecretUnavailable, match=r"No password is saved for robin@example\.org"):
        logins.credentials(ACCOUNT)
    for password in ("old", "new"):
        secrets.save(ACCOUNT.address, password)
        assert logins.credentials(ACCOUNT) == Credentials("robin", password)


def test_a_held_password_outlives_a_failed_login():
    secrets = Secrets()
    secrets.hold(ACCOUNT.address, "held")
    logins = Logins(secrets)
    logins.forget(ACCOUNT)
    assert logins.credentials(ACCOUNT).secret == "held"
