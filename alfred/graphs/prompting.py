"""What every prompt shares: its shipped wording, mail as bounded data, and the call itself."""

import re
import tomllib
from collections.abc import Sequence
from typing import Any

from langchain_core.messages import convert_to_messages

from alfred.graphs.state import Exchange, RunContext
from alfred.models.answers import Answer, ask
from alfred.settings.locations import resource

_TEXT_BYTES = 3000  # some servers cut a long prompt silently, instructions first


def wording(name: str) -> dict[str, Any]:
    return tomllib.loads(resource("prompts", f"{name}.toml").read_text("utf-8"))


def as_data(text: str, limit: int = _TEXT_BYTES) -> str:
    """Within the budget, and unable to close its own wrapper. Both ends are kept: the ask is often in the last line."""
    encoded = text.encode()
    if len(encoded) > limit:
        text = (encoded[: limit * 2 // 3] + b"\n...\n" + encoded[-limit // 3 :]).decode(errors="ignore")
    return re.sub(r"<(?=\||/?\s*email\b)", "‹", text, flags=re.IGNORECASE)


def ask_model(context: RunContext, exchanges: Sequence[Exchange], max_tokens: int) -> tuple[Answer, Exchange]:
    """The answer, and its entry for the history."""
    assert context.open_model
    with context.open_model() as model:
        prompt = convert_to_messages([(each["role"], each["content"]) for each in exchanges])
        answer = ask(model, prompt, max_tokens=max_tokens)
    return answer, Exchange(role="assistant", content=answer.text or "(nothing)")
