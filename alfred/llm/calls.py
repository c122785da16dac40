"""One call to any LangChain chat model, repeated without whatever its server refuses."""

import time
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from alfred.errors import AlfredError
from alfred.llm import faults
from alfred.llm.quirks import quirks_of
from alfred.llm.replies import ending

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel
    from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage

_RATE_LIMIT_RETRIES = 2


@dataclass(frozen=True)
class Call:
    messages: Sequence["BaseMessage"]
    max_tokens: int
    stop: Sequence[str] = ()
    stream: bool = False
    options: Mapping[str, Any] = field(default_factory=dict)


class _NoStream(Exception):
    """The server answered, but not with a whole stream."""


def growing_reply(model: "BaseChatModel", call: Call) -> Generator["AIMessage", None, None]:
    """The reply so far, each time it grows. The last is whole. A retry starts again from nothing."""
    quirks = quirks_of(model)
    refused = quirks.refused
    retries = _RATE_LIMIT_RETRIES
    while True:
        try:
            yield from _attempt(model, call, refused)
        except AlfredError:
            raise
        except Exception as error:  # each integration raises its own classes
            getattr(model, "check_wanted", lambda: None)()  # a call that was cut off fails in many ways
            if (wait := faults.seconds_until_retry(error)) is not None and retries:
                retries -= 1
                getattr(model, "pause", time.sleep)(wait)
            elif blamed := _blamed(error, model, call, refused):
                refused |= blamed
            else:
                raise faults.explain(error, model) from None  # the original may quote the key
        else:
            quirks.refused |= refused  # only now is it clear that the prompt was not to blame
            return


def _attempt(model: "BaseChatModel", call: Call, refused: frozenset[str]) -> Iterator["AIMessage"]:
    options = dict(call.options)
    if limit := next((name for name in ("max_tokens", "max_completion_tokens") if name not in refused), None):
        options[limit] = call.max_tokens
    if call.stop and "stop" not in refused:
        options["stop"] = list(call.stop)
    if "temperature" in refused:
        model = model.model_copy(update={"temperature": None})
    if not call.stream or "stream" in refused:
        yield model.invoke(list(call.messages), **options)
        return
    is_openai_style = hasattr(model, "openai_api_base")
    if is_openai_style:
        options["stream_usage"] = "stream_options" not in refused
    reply: AIMessageChunk | None = None
    for chunk in model.stream(list(call.messages), **options):
        reply = reply + chunk if reply else chunk
        if is_openai_style and chunk.usage_metadata:
            reply.usage_metadata = chunk.usage_metadata  # some servers repeat the running total in every chunk
        yield reply
    if reply is None or (is_openai_style and not ending(reply)):
        raise _NoStream


def _blamed(error: Exception, model: "BaseChatModel", call: Call, refused: frozenset[str]) -> set[str]:
    """The parameters to leave out of the next attempt. Empty when none is left to blame."""
    names_new_limit = faults.is_about(error, "max_completion_tokens")
    if "max_tokens" not in refused and names_new_limit:
        return {"max_tokens"}
    if "max_completion_tokens" not in refused and (names_new_limit or faults.is_about(error, "max_tokens")):
        return {"max_tokens", "max_completion_tokens"}
    streams = call.stream and "stream" not in refused
    sent = {"temperature": getattr(model, "temperature", None) is not None, "stop": call.stop}
    for name, was_sent in {**sent, "stream_options": streams}.items():
        if was_sent and name not in refused and faults.is_about(error, name):
            return {name}
    # LangChain raises ValueError when a server ignores the wish, and answers in one piece.
    if streams and (
        isinstance(error, _NoStream | ValueError | NotImplementedError) or faults.is_about(error, "stream")
    ):
        return {"stream"}
    if faults.is_rejection(error):  # it names nothing, so try without what is optional
        return ({"stream"} if streams else {"stop"} if call.stop else set()) - refused
    return set()
