"""A message to ask about, and a way to change what is known of the model."""

from dataclasses import replace

DEPOSIT = {
    "sender": "Priya Raman <priya@raman-bakery.example>",
    "subject": "The third bakery",
    "body": "Hello Robin,\n\nThe lease is signed. I will pay the deposit of £450 on Friday. My card is "
    "4111 1111 1111 1111. Could you send the plan?\n\nPriya",
}
QUESTION = "What did Priya say about the deposit?"
ANSWER = "Priya will pay the deposit of £450 on Friday."


def use_model(engine, **changes):
    engine.settings.change(lambda now: {"model": replace(now.model, **changes)})
