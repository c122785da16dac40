"""Gives each waiting message its verdict, and records what follows from it."""

import logging
import threading
from collections.abc import Callable
from datetime import timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from alfred.domain.mail import Mail
from alfred.domain.progress import Progress
from alfred.domain.verdict import SenderFacts, Verdict
from alfred.engine.events import Events
from alfred.engine.intake import stored_mail
from alfred.engine.pace import Pace
from alfred.learning.classifiers import Classifiers
from alfred.mime.reply_heading import reply_heading
from alfred.settings.choices import Settings
from alfred.store.messages import Standing
from alfred.store.store import Store

if TYPE_CHECKING:
    from alfred.graphs.legs import Sorted, SortingLeg

_DRAFT_AGE_LIMIT = timedelta(days=14)
_BATCH_SIZE = 20
_UNJUDGED = Verdict("unsure", 0.5, "Alfred could not judge this message, so he left it.", "information", False, False)


def sender_facts(store: Store, settings: Settings, standing: Standing, mail: Mail) -> SenderFacts:
    return SenderFacts(
        own_addresses=settings.own_addresses,
        written_to=store.accounts.has_written_to(mail.sender.address),
        in_own_thread=store.conversations.owner_took_part(standing.id),
        answered=standing.answered,
        owner_label=standing.owner_label,
    )


class Sorter:
    """Any thread may call it; calls take turns."""

    def __init__(
        self, store: Store, classifiers: Classifiers, settings: Callable[[], Settings], pace: Pace, events: Events
    ) -> None:
        self._store = store
        self._classifiers = classifiers
        self._settings = settings
        self._pace = pace
        self._events = events
        self._turn = threading.Lock()

    @cached_property
    def _leg(self) -> "SortingLeg":
        from alfred.graphs.legs import SortingLeg  # takes seconds, so it is done in the worker

        return SortingLeg()

    def warm_up(self) -> None:
        with self._turn:
            self._judge(Mail(subject="Hello", text="Hello"), SenderFacts())

    def sort_waiting(self) -> None:
        with self._turn, self._events.activity("sort") as report:
            done = 0
            while batch := self._store.messages.to_sort(_BATCH_SIZE):
                report(Progress("Sorting", done, done + max(len(batch), self._store.messages.count_to_sort())))
                self._sort(batch)
                done += len(batch)

    def _sort(self, batch: list[int]) -> None:
        store, settings = self._store, self._settings()
        judged = []
        for message in batch:
            standing, mail = store.messages.standing(message), stored_mail(store, message)
            prepared = store.accounts.is_prepared(standing.account)
            judged.append((standing, prepared, mail, self._judge(mail, sender_facts(store, settings, standing, mail))))
        with store.transaction():
            for standing, prepared, mail, result in judged:
                # If the owner or the server changed anything meanwhile, the message is simply sorted again.
                if (standing, prepared) == (
                    store.messages.standing(standing.id),
                    store.accounts.is_prepared(standing.account),
                ):
                    self._record(standing, mail, result, provisional=not prepared)

    def _judge(self, mail: Mail, facts: SenderFacts) -> "Sorted":
        from alfred.graphs.legs import Sorted
        from alfred.graphs.state import RunContext

        leg = self._leg
        try:
            return leg.sort(RunContext(mail, self._classifiers, facts), tracing=self._settings().langsmith_tracing)
        except Exception:  # one message must not stop the queue, and an error is never a reason to move mail
            logging.getLogger(__name__).exception("Sorting a message failed")
            return Sorted(_UNJUDGED, "file", [])

    def _record(self, standing: Standing, mail: Mail, result: "Sorted", *, provisional: bool) -> None:
        store, message = self._store, standing.id
        store.verdicts.save(message, result.verdict, provisional=provisional)
        store.verdicts.add_history(message, result.history)
        if result.disposition == "junk" and not provisional and standing.owner_label is None:
            store.actions.add(message, "junk", self._pace.now())
        wanted = result.disposition == "draft" and self._deserves_a_draft(standing, mail)
        store.messages.set_wants_draft(message, wanted)
        if wanted:
            self._supersede_earlier_drafts(message)

    def _deserves_a_draft(self, standing: Standing, mail: Mail) -> bool:
        store, message = self._store, standing.id
        accounts = {account.address: account for account in self._settings().accounts}
        return bool(
            standing.account in accounts
            and reply_heading(mail, accounts[standing.account]).to
            and standing.present
            and standing.role != "archive"
            and standing.received_at >= (self._pace.now() - _DRAFT_AGE_LIMIT).timestamp()
            and not store.drafts.versions(message)
            and not store.conversations.owner_wrote_since(message)
            and not store.conversations.has_later_mail_to_answer(message)
        )

    def _supersede_earlier_drafts(self, message: int) -> None:
        """One answer to a person's newest message is enough. A draft that the owner has touched stays."""
        for earlier in self._store.conversations.earlier_from_same_sender(message):
            draft = self._store.drafts.open_for(earlier)
            if draft is None or not draft.by_owner:
                self._store.drafts.retire(earlier, "The sender has written again since.")
