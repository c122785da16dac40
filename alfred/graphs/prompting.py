"""What every prompt shares: its shipped wording, mail as bounded data, and the call itself."""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from langchain_core.messages import BaseMessage, convert_to_messages
from pydantic import BaseModel

from alfred.errors import UnusableAnswer
from alfred.graphs.context import Models
from alfred.graphs.state import Exchange
from alfred.llm.answers import Answer, ask
from alfred.llm.structured import ask_structured
from alfred.notices import Notice
from alfred.resources import resource

_TEXT_BYTES = 3000  # some servers cut a long prompt silently, instructions first
_BYTES_A_TOKEN, _MOST_CHARACTERS_A_TOKEN = 3, 8
_TO_THE_LAST_SENTENCE = re.compile(r".*(?:[.!?](?!\d)|[。！？])", re.DOTALL)
_LISTED = re.compile(r"(?m)^\s*(?:[-*•]|\d+[.)]) +(.{4,300}?)\s*$")
_ROLES = {"system": "system", "human": "user", "ai": "assistant"}
_Shape = TypeVar("_Shape", bound=BaseModel)


@cache
def wording(name: str) -> dict[str, Any]:
    return tomllib.loads(resource("prompts", f"{name}.toml").read_text("utf-8"))


def as_taught(task: Mapping[str, Any]) -> Mapping[str, Any]:
    return {"instructions": task["cue"], "request": task["request"]} if "cue" in task else task


def drafting_task(models: Models, name: str) -> Mapping[str, Any]:
    task: Mapping[str, Any] = wording("draft")[name]
    return as_taught(task) if models.budget.is_taught else task


def numbered(notes: Iterable[str]) -> str:
    return "\n".join(f"{number}. {each}" for number, each in enumerate(notes, 1))


def as_data(text: str, limit: int = _TEXT_BYTES) -> str:
    """Within the budget, and unable to close its own wrapper. Both ends are kept: the ask is often in the last line."""
    encoded = text.encode()
    if len(encoded) > limit:
        text = (encoded[: limit * 2 // 3] + b"\n...\n" + encoded[-limit // 3 :]).decode(errors="ignore")
    return re.sub(r"<(?=\||/?\s*email\b)", "‹", text, flags=re.IGNORECASE)


def prompt_for(task: Mapping[str, Any], lead: str = "", **fields: str) -> list[Exchange]:
    """A task of a prompts file, with its examples as earlier turns. Each field must be bounded already."""
    prompt = [Exchange(role="system", content=task["instructions"])]
    for example in task.get("examples", ()):
        prompt.append(Exchange(role="user", content=task["request"].format(**example)))
        prompt.append(Exchange(role="assistant", content=example["reply"]))
    return [*prompt, Exchange(role="user", content=lead + task["request"].format(**fields))]


def ask_model(
    models: Models, prompt: Sequence[Exchange], max_tokens: int, on_words: Callable[[str], None] | None = None
) -> str:
    """`prompt` is from `prompt_for`. Gives whole sentences, and none if the model refuses. The meter keeps both."""
    assert models.open_chat
    models.meter.exchanges += prompt
    try:
        with models.open_chat() as model:
            getattr(model, "expect", lambda opening: None)(prompt[:-1])
            answer = ask(model, _messages(prompt), max_tokens=max_tokens, on_words=on_words)
    except UnusableAnswer as error:
        models.meter.refusal = str(error)
        models.meter.exchanges.append(Exchange(role="assistant", content=Notice("steps.no_words")))
        return ""
    models.meter.exchanges.append(_counted(answer, models))
    models.meter.has_words |= bool(answer.text)
    text = answer.text
    if answer.cut_off or len(text) > max_tokens * _MOST_CHARACTERS_A_TOKEN:  # a server may ignore the limit
        whole = _TO_THE_LAST_SENTENCE.match(text[: max_tokens * _MOST_CHARACTERS_A_TOKEN])
        return whole[0] if whole else ""
    return text


def listed_in(answer: str) -> list[str]:
    return list(dict.fromkeys(_LISTED.findall(answer)))


def ask_for(
    models: Models, exchanges: Sequence[Exchange], shape: type[_Shape], *, max_tokens: int
) -> tuple[_Shape | None, list[Exchange]]:
    """A validated answer or None, and all that was sent and received for it."""
    assert models.open_chat
    with models.open_chat() as model:
        result, answers = ask_structured(model, _messages(exchanges), shape, max_tokens=max_tokens)
    history: list[Exchange] = []
    for answer in answers:
        history += [Exchange(role=_ROLES[each.type], content=str(each.text)) for each in answer.prompt]
        history.append(_counted(answer, models))
    return result, history


def _messages(exchanges: Sequence[Exchange]) -> list[BaseMessage]:
    return convert_to_messages([(each["role"], each["content"]) for each in exchanges])


def _counted(answer: Answer, models: Models) -> Exchange:
    """Where a server does not count tokens, a guess keeps the daily cap in force."""
    read = answer.input_tokens or sum(len(each.text.encode()) for each in answer.prompt) // _BYTES_A_TOKEN
    models.meter.add(read, answer.output_tokens or len(answer.text.encode()) // _BYTES_A_TOKEN)
    return Exchange(role="assistant", content=answer.text or Notice("steps.no_words"))
