"""Gathers what the owner's mailbox says about a message's sender."""

import math
from dataclasses import replace

from alfred.domain.mail import Mail
from alfred.domain.verdict import SPAM_RULES, SenderFacts
from alfred.store.messages import Standing
from alfred.store.store import Store


class FactFinder:
    """Make a new one for each batch of messages. With `as_of`, it knows nothing that the owner wrote after that."""

    def __init__(self, store: Store, own_addresses: tuple[str, ...], as_of: float = math.inf) -> None:
        self._store = store
        self._own_addresses = own_addresses
        self._domains = store.correspondents.domains(as_of)

    def about_sender(self, mail: Mail, before: float = math.inf) -> SenderFacts:
        store, sender = self._store, mail.sender
        return SenderFacts(
            own_addresses=self._own_addresses,
            written_to=store.correspondents.include(sender.address, before),
            rule=next(
                (rule for kind in store.rules.for_sender(sender.address) for rule in SPAM_RULES if rule == kind), None
            ),
            written_domains=self._domains,
            addresses_for_name=store.correspondents.named(sender.name, before),
        )

    def about_message(self, standing: Standing, mail: Mail) -> SenderFacts:
        return replace(
            self.about_sender(mail),
            in_own_thread=self._store.conversations.owner_took_part(standing.id, math.inf),
            answered=standing.answered,
            owner_label=standing.owner_label,
        )

    def on_arrival(self, standing: Standing, mail: Mail) -> SenderFacts:
        """Without anything that the owner did about the message."""
        in_own_thread = self._store.conversations.owner_took_part(standing.id, standing.received_at)
        return replace(self.about_sender(mail, standing.received_at), in_own_thread=in_own_thread)
