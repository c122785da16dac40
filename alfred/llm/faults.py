"""Reads the exception of a failed model call, whichever LangChain integration raised it."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import TYPE_CHECKING

from alfred.errors import ModelError, UnusableAnswer

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

# Servers agree on no code for these, so their words are all there is.
_OVERFLOW = re.compile(r"context[ _]?(length|size|window|overflow)|prompt is too long|maximum model length", re.I)
_FILTERED = re.compile(
    r"content[ _](filter|policy|management)|data_inspection_failed|invalid_prompt|ModelRefusal", re.I
)
_OUT_OF_CREDIT = re.compile(r"insufficient_quota|credit balance")
# Some servers answer 400 where others answer 401 or 404. No other prompt would fare better.
_BAD_SETUP = re.compile(
    r"api[ _]key|model_not_found|(invalid|unknown|no such) model|no models? (is |are )?loaded|failed to load model"
    r"|not a (valid|chat) model|does not support chat|model\b.{0,80}(not found|does not exist|decommissioned)",
    re.I,
)

_DEFAULT_WAIT_SECONDS = 2.0
_LONGEST_WAIT_SECONDS = 20.0
_DETAIL_CHARACTERS = 200


class Rejected(UnusableAnswer):
    """The server turned one request down, for a reason that Alfred does not know."""


def declined() -> UnusableAnswer:
    return UnusableAnswer("The model's content filter declined this message. Write the reply yourself.")


def connection_remedy(error: Exception) -> str:
    if any("certificate" in str(cause).lower() for cause in _chain(error)):
        return "If you trust its certificate, add it to the system's store or name it in SSL_CERT_FILE."
    return "Check the address, and that the server is running."


def is_about(error: Exception, parameter: str) -> bool:
    """Whether the model turned the request down for this parameter."""
    is_named = re.search(rf"(?<![a-z]){parameter}", str(error), re.I)
    return _status(error) in (None, 400, 422, 501) and bool(is_named) and not _OVERFLOW.search(str(error))


def is_rejection(error: Exception) -> bool:
    """Whether the server turned this one request down, for no reason that Alfred knows."""
    known = (_OVERFLOW, _FILTERED, _OUT_OF_CREDIT, _BAD_SETUP)
    return _status(error) in (400, 422) and not any(reason.search(str(error)) for reason in known)


def seconds_until_retry(error: Exception) -> float | None:
    """How long a rate limit asks us to wait. None if this is no rate limit, or not a brief one."""
    if _status(error) != 429 or _OUT_OF_CREDIT.search(str(error)):
        return None
    asked = getattr(getattr(error, "response", None), "headers", {}).get("retry-after", "")
    try:
        seconds = float(asked)
    except ValueError:
        try:
            seconds = (parsedate_to_datetime(asked) - datetime.now(UTC)).total_seconds()
        except (ValueError, TypeError):
            seconds = _DEFAULT_WAIT_SECONDS
    return max(seconds, 0) if seconds <= _LONGEST_WAIT_SECONDS else None


def explain(error: Exception, model: "BaseChatModel") -> ModelError:
    """One line with the cause and the remedy, and never the key."""
    for cause in _chain(error):
        if isinstance(cause, ModelError):
            return cause
    status = _status(error)
    kinds = " ".join(kind.__name__ for kind in type(error).__mro__)
    if status not in (401, 404, 429):
        if status == 413 or _OVERFLOW.search(f"{kinds} {error}"):
            return UnusableAnswer(
                "This message is too long for the model. Write the reply yourself, or choose a larger model."
            )
        if _FILTERED.search(f"{kinds} {error}"):
            return declined()
    if "ValidationError" in kinds and "tool_calls" in str(error):
        return UnusableAnswer("The model called a tool with arguments that I could not read.")
    url = getattr(model, "openai_api_base", None)
    subject = f"The model at {url}" if url else "The model"
    detail = _without_secrets(_detail(error), model)[:_DETAIL_CHARACTERS].rstrip(". ")
    if is_rejection(error):
        return Rejected(
            f"{subject} refused this message with HTTP {status} ({detail}). "
            "Write the reply yourself. If it refuses others too, run: alfred model check"
        )
    if status is not None:
        return ModelError(f"{subject} {_explain_status(status, detail, error)}")
    if "Timeout" in kinds:
        return ModelError(f"{subject} did not answer in time. Try again, or choose a smaller model.")
    if "Connect" in kinds:
        return ModelError(f"{subject} cannot be reached ({detail}). {connection_remedy(error)}")
    if "TransportError" in kinds:
        return ModelError(f"{subject} broke off its answer ({detail}). Try again.")
    if url:
        return ModelError(
            f"{subject} sent something that is not a chat answer ({detail}). "
            "Check that the address is that of an OpenAI-compatible API."
        )
    return ModelError(f"{subject} failed ({detail}). Check its settings, and try again.")


def _explain_status(status: int, detail: str, error: Exception) -> str:
    if status == 401:  # no detail: OpenAI quotes part of the key
        return "rejected the API key. Give a valid key."
    if status == 403:
        return f"denied access ({detail}). Check that your key may use this model."
    if status == 404:
        return f"was not found ({detail}). Check the address and the model's name."
    if status == 402 or _OUT_OF_CREDIT.search(str(error)):
        return "has run out of credit. Add credit, or choose another model."
    if status == 429:
        return "is getting too many requests. Try again in a few minutes."
    if status >= 500:
        return f"failed with HTTP {status} ({detail}). Try again later, or restart its server."
    if 300 <= status < 400:
        return "has moved, and Alfred does not follow it there with your mail. Give the new address."
    return f"refused the request with HTTP {status} ({detail}). Check the key and the chat model's name."


def _status(error: Exception) -> int | None:
    status = getattr(error, "status_code", None) or getattr(getattr(error, "response", None), "status_code", None)
    return status if isinstance(status, int) and status >= 300 else None


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__


def _detail(error: Exception) -> str:
    body = getattr(error, "body", None)
    if isinstance(body, dict) and body.get("message"):
        return str(body["message"])
    texts = [str(cause) for cause in _chain(error) if str(cause)]
    if not texts:
        return type(error).__name__
    return texts[0] if _status(error) else texts[-1]


def _without_secrets(text: str, model: "BaseChatModel") -> str:
    for value in vars(model).values():
        if hasattr(value, "get_secret_value") and (secret := value.get_secret_value()):
            text = text.replace(secret, "[key]")
    return text
