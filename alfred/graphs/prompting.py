"""What every prompt shares: its shipped wording, mail as bounded data, and the call itself."""

import re
import tomllib
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from langchain_core.messages import BaseMessage, convert_to_messages
from pydantic import BaseModel

from alfred.graphs.state import Exchange, RunContext
from alfred.llm.answers import Answer, ask
from alfred.llm.structured import ask_structured
from alfred.settings.locations import resource

_TEXT_BYTES = 3000  # some servers cut a long prompt silently, instructions first
_BYTES_A_TOKEN = 3
_ROLES = {"system": "system", "human": "user", "ai": "assistant"}
_Shape = TypeVar("_Shape", bound=BaseModel)


@cache
def wording(name: str) -> dict[str, Any]:
    return tomllib.loads(resource("prompts", f"{name}.toml").read_text("utf-8"))


def as_data(text: str, limit: int = _TEXT_BYTES) -> str:
    """Within the budget, and unable to close its own wrapper. Both ends are kept: the ask is often in the last line."""
    encoded = text.encode()
    if len(encoded) > limit:
        text = (encoded[: limit * 2 // 3] + b"\n...\n" + encoded[-limit // 3 :]).decode(errors="ignore")
    return re.sub(r"<(?=\||/?\s*email\b)", "‹", text, flags=re.IGNORECASE)


def ask_model(
    context: RunContext,
    exchanges: Sequence[Exchange],
    max_tokens: int,
    *,
    on_words: Callable[[str], None] | None = None,
    stop: Sequence[str] = (),
    begin: str = "",
) -> tuple[Answer, Exchange]:
    """The answer, and its entry for the history."""
    assert context.open_model
    with context.open_model() as model:
        answer = ask(model, _messages(exchanges), max_tokens=max_tokens, on_words=on_words, stop=stop, begin=begin)
    return answer, _counted(answer, context)


def ask_for(
    context: RunContext, exchanges: Sequence[Exchange], shape: type[_Shape], *, max_tokens: int
) -> tuple[_Shape | None, list[Exchange]]:
    """A validated answer or None, and all that was sent and received for it."""
    assert context.open_model
    with context.open_model() as model:
        result, answers = ask_structured(model, _messages(exchanges), shape, max_tokens=max_tokens)
    history: list[Exchange] = []
    for answer in answers:
        history += [Exchange(role=_ROLES[each.type], content=str(each.text)) for each in answer.prompt]
        history.append(_counted(answer, context))
    return result, history


def _messages(exchanges: Sequence[Exchange]) -> list[BaseMessage]:
    return convert_to_messages([(each["role"], each["content"]) for each in exchanges])


def _counted(answer: Answer, context: RunContext) -> Exchange:
    """Where a server does not count tokens, a guess keeps the daily cap in force."""
    read = answer.input_tokens or sum(len(each.text.encode()) for each in answer.prompt) // _BYTES_A_TOKEN
    context.meter.add(read, answer.output_tokens or len(answer.text.encode()) // _BYTES_A_TOKEN)
    return Exchange(role="assistant", content=answer.text or "(nothing)")
