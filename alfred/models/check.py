"""Tries the chosen model with one short exchange that holds no mail."""

import time
from dataclasses import dataclass

from alfred.errors import UnusableAnswer
from alfred.models.answers import ask
from alfred.models.provider import ModelProvider

_PROMPT = "In one sentence, thank a neighbour for watering your plants."
_MAX_TOKENS = 40


@dataclass(frozen=True)
class ModelCheck:
    name: str
    seconds: float  # the exchange alone, without loading the model
    tokens_per_second: float  # 0 when the server does not count tokens
    sample: str


def check_model(provider: ModelProvider) -> ModelCheck:
    from langchain_core.messages import HumanMessage
    from langsmith import tracing_context

    with provider.chat() as model, tracing_context(enabled=False):
        started = time.perf_counter()
        answer = ask(model, [HumanMessage(_PROMPT)], max_tokens=_MAX_TOKENS)
        seconds = time.perf_counter() - started
    if not answer.text:
        raise UnusableAnswer(f"The model {provider.name} answered with no text. Choose a chat model.")
    return ModelCheck(provider.name, seconds, answer.output_tokens / seconds, answer.text)
