import pytest

from alfred.domain.model_choice import ModelFindings
from alfred.errors import InputError
from alfred.servers.secrets import Secrets
from tests.support.asking import calling, use_model
from tests.support.engines import open_engine
from tests.support.scripted_endpoint import ScriptedEndpoint

PAGE = {"title": "VAT rates", "url": "https://tax.example/vat", "content": "The standard rate is 20%.", "score": 0.9}
SEARXNG = "/search?q=VAT+rate&format=json"
QUESTION = "Search the web for VAT rate"


@pytest.fixture
def engine(tmp_path):
    with open_engine(tmp_path / "profile") as engine:
        yield engine


@pytest.fixture
def web(engine):
    with ScriptedEndpoint(pages={SEARXNG: {"results": [PAGE, {"url": "file:///notes"}]}}) as server:
        engine.tool_setup.use_web("searxng", f"{server.origin}/search/")
        yield server


def allowed(engine):
    return engine.asking.settle_web_query(engine.asking.ask(QUESTION).id, allow=True)


def test_it_is_off_until_it_is_set_up(engine):
    assert not engine.asking.ask(QUESTION).web_query


def test_a_query_leaves_only_when_allowed_and_only_once(engine, web):
    asked = engine.asking.ask(QUESTION)
    assert (asked.web_query, web.other_requests) == ("VAT rate", [])
    answered = engine.asking.settle_web_query(asked.id, allow=True)
    assert "20%" in answered.answer
    assert [each.url for each in answered.sources] == [PAGE["url"]]
    with pytest.raises(InputError, match="No web search waits"):
        engine.asking.settle_web_query(asked.id, allow=True)
    assert [each.path for each in web.other_requests] == [SEARXNG]


def test_a_refused_query_never_leaves(engine, web):
    refused = engine.asking.settle_web_query(engine.asking.ask(QUESTION).id, allow=False)
    assert (refused.web_query, web.other_requests) == ("", [])
    assert "did not allow" in refused.answer


def test_leave_for_one_query_does_not_cover_a_models_next(engine, web, endpoint):
    use_model(engine, findings=ModelFindings(tool_calls=True))
    endpoint.script(calling("search_web", query="VAT rate"), calling("search_web", query="what\u200b the mail said"))
    assert allowed(engine).web_query == "what the mail said"
    assert len(web.other_requests) == 1


def test_a_client_from_outside_cannot_search(engine, web):
    assert "search_web" not in [each.name for each in engine.asking.tools()]
    assert engine.asking.use_tool("search_web", {"query": "VAT rate"})[1]
    assert web.other_requests == []


@pytest.mark.parametrize(
    ("pages", "answer"),
    [
        ({SEARXNG: {"results": []}}, "nothing on that on the web"),
        ({SEARXNG: ["odd"]}, "did not answer with search results"),
        ({}, "status 404"),
    ],
)
def test_empty_results_and_faults_are_told(engine, web, pages, answer):
    web.pages = pages
    assert answer in allowed(engine).answer


def test_tavily_gets_its_key_which_stays_out_of_the_settings(engine, web, monkeypatch):
    monkeypatch.setattr(Secrets, "save", Secrets.hold)  # the tests have no keyring
    web.pages, web.api_key = {"/search": {"results": [PAGE]}}, "tvly-test"
    engine.tool_setup.use_web("tavily", web.origin, "tvly-test\n")
    assert allowed(engine).sources[0].url == PAGE["url"]
    assert web.other_requests[0].body["query"] == "VAT rate"
    assert "tvly-test" not in engine.profile.settings.read_text()
    web.api_key = "another"
    assert "Give the key again" in allowed(engine).answer


@pytest.mark.parametrize(
    "url", ["", "search.example", "ftp://search.example", "https://me:pw@search.example", "http://["]
)
def test_a_bad_address_is_refused(engine, url):
    with pytest.raises(InputError, match="not a search server"):
        engine.tool_setup.use_web("searxng", url)
