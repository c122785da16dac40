"""Has the language model write drafts, and tells each waiting graph what the owner decided."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from alfred.domain.progress import Progress
from alfred.domain.records import Draft
from alfred.domain.verdict import SenderFacts
from alfred.engine.events import Events
from alfred.engine.intake import stored_mail
from alfred.engine.learner import Learner
from alfred.engine.model_access import ModelAccess
from alfred.engine.problems import recording_problems
from alfred.engine.review import blank_draft
from alfred.errors import InputError, ModelError, UnusableAnswer
from alfred.settings.choices import Settings
from alfred.store.store import Store

if TYPE_CHECKING:
    from alfred.graphs.legs import Drafted, DraftingLeg


class Drafter:
    """Any thread may call it. One draft is written at a time, and one that the owner asks for goes next."""

    def __init__(
        self,
        store: Store,
        checkpoints: Path,
        models: ModelAccess,
        learner: Learner,
        settings: Callable[[], Settings],
        events: Events,
    ) -> None:
        self._store = store
        self._checkpoints = checkpoints
        self._models = models
        self._learner = learner
        self._settings = settings
        self._events = events
        self._queue = threading.Lock()
        self._busy = threading.Lock()
        self._open_leg: DraftingLeg | None = None

    def close(self) -> None:
        if self._open_leg:
            self._open_leg.close()
            self._open_leg = None

    def prepare_model(self) -> None:
        """Downloads the built-in model now if it is chosen, so that the first draft need not wait for that."""
        with recording_problems(self._store, "model"):
            self._models.provider()

    def draft_waiting(self) -> list[str]:
        """Returns the faults of single messages. A fault of the model itself is raised, and ends the run."""
        faults: list[str] = []
        done = 0
        with self._events.activity("draft") as report:
            while self._settings().model.kind != "none" and self._store.messages.to_draft():
                with self._turn():
                    if not (waiting := self._store.messages.to_draft()):
                        break
                    report(Progress("Drafting replies", done, done + len(waiting)))
                    if fault := self._draft_unasked(waiting[0]):
                        faults.append(fault)
                done += 1
        return faults

    def draft_now(self, message: int, instruction: str, replaces: int | None) -> Draft:
        """`replaces` is the draft that was open when the owner asked. Anything typed since then stays open."""
        if self._settings().model.kind == "none":
            raise ModelError(
                "No language model is chosen. Write the reply yourself, or run `alfred model use builtin`."
            )
        store = self._store
        with self._turn(), self._events.activity("draft on demand") as report:
            report(Progress("Drafting your reply"))
            blank = blank_draft(store, self._settings(), message)
            drafted = self._write(message, instruction)
            if drafted.problem:
                raise UnusableAnswer(drafted.problem)
            with store.transaction():
                current = store.drafts.open_for(message)
                overtaken = (current.id if current else None) != replaces and not (current and not current.by_owner)
                saved = self._save(current or blank, drafted, overtaken=overtaken)
        if overtaken:
            raise InputError("The draft was edited or decided while Alfred wrote. His text is under earlier versions.")
        return saved

    def conclude_reviews(self) -> None:
        if not self._store.drafts.decided_reviews():
            return
        with self._turn():
            for message in self._store.drafts.decided_reviews():
                states = [draft.state for draft in self._store.drafts.versions(message) if draft.state != "replaced"]
                decision = states[0] if states else "retired"
                history = self._leg().conclude(message, decision, tracing=self._settings().langsmith_tracing)
                with self._store.transaction():
                    self._store.verdicts.add_history(message, history)
                    self._store.drafts.end_review(message)

    def _draft_unasked(self, message: int) -> str:
        store = self._store
        sender = store.listings.summaries([message])[0].sender.address
        if store.conversations.owner_wrote_since(message) or "never_draft" in store.rules.for_sender(sender):
            store.messages.set_wants_draft(message, False)
            return ""
        try:
            blank = blank_draft(store, self._settings(), message)
            drafted = self._write(message, "")
        except InputError as error:
            store.messages.set_draft_problem(message, str(error))
            return str(error)
        with store.transaction():
            if drafted.problem:
                store.messages.set_draft_problem(message, drafted.problem)
            else:
                self._save(blank, drafted, overtaken=not store.messages.wants_draft(message))
        return drafted.problem

    def _write(self, message: int, instruction: str) -> "Drafted":
        from alfred.graphs.state import RunContext

        store, settings = self._store, self._settings()
        standing, mail = store.messages.standing(message), stored_mail(store, message)
        if mail.protection == "encrypted" or mail.problem:
            why = mail.problem or "This message is encrypted, so Alfred cannot read it."
            raise InputError(f"{why} You can still write a reply yourself.")
        account = settings.account(standing.account)
        with recording_problems(store, "model"):
            context = RunContext(
                mail=mail,
                classifiers=self._learner.classifiers(),
                facts=SenderFacts(settings.own_addresses),
                open_model=self._models.provider().chat,
                owner_name=account.name,
                signature=account.signature,
            )
            try:
                drafted = self._leg().draft(message, context, instruction, tracing=settings.langsmith_tracing)
            except ModelError:
                self._events.stop_if_closing()  # then it was Alfred who stopped the model
                raise
        store.verdicts.add_history(message, drafted.history)
        return drafted

    def _save(self, base: Draft, drafted: "Drafted", *, overtaken: bool) -> Draft:
        self._store.drafts.await_review(base.message)
        return self._store.drafts.add(
            replace(
                base,
                text=drafted.text,
                state="replaced" if overtaken else "open",
                by_owner=False,
                unsupported=drafted.unsupported,
                note=drafted.note,
            )
        )

    def _leg(self) -> "DraftingLeg":
        from alfred.graphs.legs import DraftingLeg  # takes seconds, so it is done in the worker

        self._open_leg = self._open_leg or DraftingLeg(self._checkpoints)
        return self._open_leg

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Whoever waits holds `_queue`, so the background loop cannot take `_busy` straight back."""
        with self._queue:
            self._busy.acquire()
        try:
            yield
        finally:
            self._busy.release()
