import os

import pytest

from tests.support.dovecot import Dovecot
from tests.support.engines import account_for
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
    return account_for(mailbox, smtp)
