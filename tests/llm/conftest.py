from contextlib import closing

import pytest

from alfred.llm.provider import ModelProvider
from tests.support.scripted_endpoint import ScriptedEndpoint

KEY = "sk-very-secret"


@pytest.fixture
def endpoint():
    with ScriptedEndpoint() as endpoint:
        yield endpoint


@pytest.fixture
def provider(endpoint, tmp_path):
    with closing(ModelProvider(endpoint.choice, models_folder=tmp_path, api_key=KEY)) as provider:
        yield provider
