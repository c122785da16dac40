import pytest

from alfred.domain.model_choice import ModelChoice
from alfred.errors import InputError, ModelError
from alfred.llm.endpoints import is_loopback, may_use_proxy, resolve_endpoint
from tests.support.scripted_endpoint import ScriptedEndpoint


@pytest.mark.parametrize("host", ["localhost:11434", "LOCALHOST", "127.8.0.1", "[::1]:80", "[::ffff:127.0.0.1]"])
def test_this_machine_is_loopback(host):
    assert is_loopback(f"http://{host}/v1")


@pytest.mark.parametrize("host", ["localhost.example", "127.0.0.1.example", "localhost@a.example", "192.0.2.1", "["])
def test_other_machines_are_not(host):
    assert not is_loopback(f"http://{host}/v1")


def test_only_encrypted_requests_to_other_machines_may_use_a_proxy():
    assert may_use_proxy("https://models.example/v1")
    assert not may_use_proxy("http://models.example/v1")
    assert not may_use_proxy("https://localhost/v1")


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/ ", "/v1/chat/completions", "/v1/models", "/chat/completions"])
def test_any_usual_spelling_of_the_address_works(path):
    with ScriptedEndpoint() as endpoint:
        assert resolve_endpoint(endpoint.origin + path, "", "") == ModelChoice("endpoint", "scripted", endpoint.url)


@pytest.mark.parametrize(
    "url",
    ["", "localhost:1", "ftp://a.example", "http://", "http://a:b", "http://me:secret@a.example", "http://a?k=secret"],
)
def test_a_malformed_address_is_turned_down_without_being_repeated(url):
    with pytest.raises(InputError, match="address") as raised:
        resolve_endpoint(url, "name", "")
    assert "secret" not in str(raised.value)


def test_the_sole_chat_model_is_taken():
    with ScriptedEndpoint(models=["nomic-embed-text:latest", "llama3.2:latest"]) as endpoint:
        assert resolve_endpoint(endpoint.url, "", "").name == "llama3.2:latest"
        assert resolve_endpoint(endpoint.url, "llama3.2", "").name == "llama3.2"


@pytest.mark.parametrize(("name", "complaint"), [("", "several models"), ("typo", "no model called 'typo'")])
def test_a_missing_or_unknown_name_lists_some_models(name, complaint):
    with (
        ScriptedEndpoint(models=[f"model-{letter}" for letter in "abcdefghij"]) as endpoint,
        pytest.raises(InputError, match=f"{complaint}.*model-a, model-b.*2 more"),
    ):
        resolve_endpoint(endpoint.url, name, "")


def test_a_server_with_no_models_says_so():
    with ScriptedEndpoint(models=[]) as endpoint, pytest.raises(InputError, match="no chat model"):
        resolve_endpoint(endpoint.url, "", "")


def test_a_server_with_no_list_needs_a_name():
    with ScriptedEndpoint(models=None) as endpoint:
        assert resolve_endpoint(endpoint.origin, "mine", "") == ModelChoice("endpoint", "mine", endpoint.url)
        with pytest.raises(InputError, match="give the model's name"):
            resolve_endpoint(endpoint.url, "", "")


@pytest.mark.parametrize(("key", "complaint"), [("", "needs an API key"), ("bad", "rejected"), ("kéy", "characters")])
def test_a_missing_or_wrong_key_is_explained(key, complaint):
    with ScriptedEndpoint(api_key="right") as endpoint:
        assert resolve_endpoint(endpoint.url, "", "right\n") == endpoint.choice
        with pytest.raises(ModelError, match=complaint):
            resolve_endpoint(endpoint.url, "", key)


def test_an_unreachable_server_is_explained():
    with ScriptedEndpoint() as endpoint:
        pass
    with pytest.raises(ModelError, match=r"Cannot reach.*is running"):
        resolve_endpoint(endpoint.url, "name", "")
