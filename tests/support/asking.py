"""A message to ask about, and a scripted model's tool calls."""

import json
from dataclasses import replace

from tests.support.scripted_endpoint import Reply

DEPOSIT = {
    "sender": "Priya Raman <priya@raman-bakery.example>",
    "subject": "The third bakery",
    "body": "Hello Robin,\n\nThe lease is signed. I will pay the deposit of £450 on Friday. My card is "
    "4111 1111 1111 1111. Could you send the plan?\n\nPriya",
}
QUESTION = "What did Priya say about the deposit?"


def calling(tool, **arguments):
    call = {"id": "call", "type": "function", "function": {"name": tool, "arguments": json.dumps(arguments)}}
    return Reply(None, "tool_calls", {"tool_calls": [call]})


def use_model(engine, **changes):
    engine.settings.change(lambda now: {"model": replace(now.model, **changes)})
