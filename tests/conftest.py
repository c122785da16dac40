import os

import pytest

from alfred.domain.account import Account
from tests.support.dovecot import Dovecot
from tests.support.smtp import SmtpServer


def pytest_configure():
    # No test, and no process that a test starts, may reach the developer's own keyring.
    os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"


@pytest.fixture(scope="session")
def dovecot():
    with Dovecot() as server:
        yield server


@pytest.fixture
def mailbox(dovecot):
    return dovecot.new_user()


@pytest.fixture
def smtp():
    with SmtpServer() as server:
        yield server


@pytest.fixture
def account(mailbox, smtp):
    return Account(
        mailbox.address,
        mailbox.dovecot.server,
        smtp.server,
        name="Robin Owner",
        ca_file=mailbox.dovecot.ca_file,
        password_command=f"echo {mailbox.password}",
    )
