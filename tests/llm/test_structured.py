import pytest
from langchain_core.language_models import FakeListChatModel
from langchain_core.messages import HumanMessage
from pydantic import BaseModel

from alfred.errors import UnusableAnswer
from alfred.llm.structured import ask_structured
from tests.support.scripted_endpoint import Fault, Reply

MAIL = [HumanMessage("A private letter")]
GOOD = '{"asks": ["When?"]}'


class Asks(BaseModel):
    asks: list[str]


def mode_of(request):
    return request.body.get("response_format", {}).get("type")


@pytest.fixture
def object_from(endpoint, provider):
    def object_from(*steps):
        endpoint.script(*steps)
        with provider.chat() as model:
            return ask_structured(model, MAIL, Asks, max_tokens=50)

    return object_from


@pytest.mark.parametrize(
    "step",
    [
        GOOD,
        f"Here {{it}} is:\n```json\n{GOOD}\n```",
        f'<think>{{"asks": []}}</think>{GOOD}',
        Reply("", fields={"reasoning_content": GOOD}),
    ],
)
def test_the_object_is_found_wherever_the_model_put_it(object_from, endpoint, step):
    instance, answers = object_from(step)
    assert (instance, len(answers)) == (Asks(asks=["When?"]), 1)
    assert endpoint.requests[0].body["response_format"]["json_schema"]["schema"] == Asks.model_json_schema()
    assert answers[0].prompt[0].text == endpoint.requests[0].prompt


@pytest.mark.parametrize("refusal", [Fault(400), Fault(500, "response_format is not implemented")])
@pytest.mark.parametrize("tried", [["json_schema", "json_object"], ["json_schema", "json_object", None]])
def test_refused_formats_are_stepped_past_once(object_from, endpoint, tried, refusal):
    for _ in range(2):
        assert object_from(lambda request: GOOD if mode_of(request) == tried[-1] else refusal)[0]
    assert [mode_of(request) for request in endpoint.requests] == [*tried, tried[-1]]
    assert '"asks"' in endpoint.requests[-1].prompt


def test_a_refused_prompt_does_not_count_against_the_format(object_from, endpoint):
    with pytest.raises(UnusableAnswer):
        object_from(Fault(400))
    object_from(GOOD)
    assert mode_of(endpoint.requests[-1]) == "json_schema"


def test_a_wrong_answer_is_told_what_is_wrong(object_from, endpoint):
    assert object_from('{"asks": 3}', GOOD)[0] == Asks(asks=["When?"])
    assert "asks: Input should be" in endpoint.requests[1].prompt


def test_a_cut_off_answer_gets_more_room(object_from, endpoint):
    assert object_from(Reply('{"asks": ["Wh', "length"), GOOD)[0] == Asks(asks=["When?"])
    assert endpoint.requests[1].body["max_tokens"] == 100


@pytest.mark.parametrize("text", ["No.", "", "{}", f'{{"inner": {GOOD}, "cut'])
def test_two_wrong_answers_give_nothing(object_from, text):
    instance, answers = object_from(text)
    assert (instance, [answer.text for answer in answers]) == (None, [text, text])


def test_any_langchain_model_gives_an_object():
    assert ask_structured(FakeListChatModel(responses=[GOOD]), MAIL, Asks, max_tokens=9)[0] == Asks(asks=["When?"])
