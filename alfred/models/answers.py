"""One question to any LangChain chat model, and its answer as plain text."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from alfred.errors import AlfredError
from alfred.models import faults

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel
    from langchain_core.messages import AIMessage, BaseMessage

_RATE_LIMIT_RETRIES = 2
_REASONING_TOKENS = 4000
_THOUGHT = re.compile(r"<(think|thinking)>.*?(</\1>|\Z)", re.DOTALL | re.IGNORECASE)
# Some chat templates write the opening tag themselves, so the answer has only the closing one.
_UNOPENED_THOUGHT = re.compile(r"\A.*</think>", re.DOTALL | re.IGNORECASE)
_ENDING_FIELDS = ("finish_reason", "stop_reason", "done_reason")


@dataclass(frozen=True)
class Answer:
    text: str  # may be empty
    cut_off: bool = False  # the token limit ended it
    input_tokens: int = 0  # 0 when the model does not say
    output_tokens: int = 0


def ask(model: "BaseChatModel", messages: Sequence["BaseMessage"], *, max_tokens: int) -> Answer:
    """Raises `UnusableAnswer` for a fault of this one prompt, and `ModelError` for any other."""
    reply = _invoke(model, messages, max_tokens)
    if _is_cut_off(reply) and not _text(reply) and _has_reasoned(reply):
        # Reasoning counts against the limit, so such a model would never reach a short answer.
        reply = _invoke(model, messages, max_tokens + _REASONING_TOKENS)
    if _ending(reply) in ("content_filter", "refusal", "safety") or reply.additional_kwargs.get("refusal"):
        raise faults.declined()
    usage = reply.usage_metadata
    tokens = (usage["input_tokens"], usage["output_tokens"]) if usage else (0, 0)
    return Answer(_text(reply), _is_cut_off(reply), *tokens)


def _invoke(model: "BaseChatModel", messages: Sequence["BaseMessage"], max_tokens: int) -> "AIMessage":
    limit: dict[str, Any] = {"max_tokens": max_tokens}
    retries = _RATE_LIMIT_RETRIES
    while True:
        try:
            return model.invoke(list(messages), **limit)
        except AlfredError:
            raise
        except Exception as error:  # each integration raises its own classes
            wait = faults.seconds_until_retry(error)
            names_new_limit = faults.is_about(error, "max_completion_tokens")
            if wait is not None and retries:
                retries -= 1
                getattr(model, "pause", time.sleep)(wait)
            elif "max_tokens" in limit and names_new_limit:
                limit = {"max_completion_tokens": max_tokens}
            elif limit and (names_new_limit or faults.is_about(error, "max_tokens")):
                limit = {}
            elif getattr(model, "temperature", None) is not None and faults.is_about(error, "temperature"):
                model = model.model_copy(update={"temperature": None})
            else:
                raise faults.explain(error, model) from None  # the original may quote the key


def _text(reply: "AIMessage") -> str:
    text = str(reply.text)
    if not text.strip() and not _is_cut_off(reply):
        text = str(reply.additional_kwargs.get("reasoning_content") or "")  # where LM Studio may put the answer
    return _UNOPENED_THOUGHT.sub("", _THOUGHT.sub("", text)).strip()


def _has_reasoned(reply: "AIMessage") -> bool:
    details = reply.usage_metadata.get("output_token_details", {}) if reply.usage_metadata else {}
    fields = reply.additional_kwargs.keys() & {"reasoning_content", "reasoning"}
    return bool(fields or details.get("reasoning") or _THOUGHT.search(reply.text))


def _ending(reply: "AIMessage") -> str:
    return next((str(reason).lower() for field in _ENDING_FIELDS if (reason := reply.response_metadata.get(field))), "")


def _is_cut_off(reply: "AIMessage") -> bool:
    return _ending(reply) in ("length", "max_tokens")
