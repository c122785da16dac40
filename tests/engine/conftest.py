import pytest

from tests.support.dovecot import Dovecot
from tests.support.engines import open_engine
from tests.support.scripted_endpoint import ScriptedEndpoint
from tests.support.scripted_tasks import by_task


@pytest.fixture
def engine(tmp_path, account):
    with open_engine(tmp_path / "profile", account) as engine:
        yield engine


@pytest.fixture
def endpoint(engine):
    with ScriptedEndpoint(by_task()) as endpoint:
        engine.models.use_endpoint(endpoint.url)
        yield endpoint


@pytest.fixture(scope="session")
def old_dovecot():
    """No MOVE, UIDPLUS, CONDSTORE or SPECIAL-USE."""
    with Dovecot(legacy=True) as server:
        yield server
