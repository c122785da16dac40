"""Runs the graph for one message, with what that draft may draw on."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from alfred.domain.account import Account
from alfred.domain.mail import Mail
from alfred.domain.records import Draft
from alfred.domain.replies import Brief
from alfred.engine.events import DraftWords, Events
from alfred.engine.models.access import ModelAccess
from alfred.engine.models.use import ModelUse
from alfred.engine.problems import recording_problems
from alfred.engine.sources.calendar import Calendar
from alfred.engine.sources.knowledge import Knowledge
from alfred.errors import InputError, ModelError
from alfred.mime.origin import origin_of
from alfred.notices import Notice
from alfred.settings.choices import Settings
from alfred.store.store import Store
from alfred.text.masking import masked
from alfred.text.voice import parts_of

if TYPE_CHECKING:
    from alfred.graphs.runs import Drafted, DraftingGraph


class DraftWriter:
    """Threads may use it for different messages at once."""

    def __init__(
        self,
        store: Store,
        checkpoints: Path,
        models: ModelAccess,
        use: ModelUse,
        knowledge: Knowledge,
        calendar: Calendar,
        settings: Callable[[], Settings],
        events: Events,
    ) -> None:
        self._store = store
        self._checkpoints = checkpoints
        self._models = models
        self._use = use
        self._knowledge = knowledge
        self._calendar = calendar
        self._settings = settings
        self._events = events
        self._opening = threading.Lock()
        self._open_graph: DraftingGraph | None = None

    def close(self) -> None:
        if self._open_graph:
            self._open_graph.close()
            self._open_graph = None

    def write(self, base: Draft, brief: Brief, cancel: threading.Event) -> "Drafted":
        """`base` gives the recipients, and any text that the brief is about."""
        from alfred.engine.sources.earlier_mail import DraftSources
        from alfred.graphs.context import Current, DraftContext, Sources

        store, settings, message = self._store, self._settings(), base.message
        mail, summary = store.messages.mail(message), store.listings.summaries([message])[0]
        if not base.heading.to or (base.kind != "reply" and not (brief.instruction or brief.say)):
            raise InputError(Notice("drafts.needs_dictation"))
        if base.kind != "reply":  # there is nothing to answer, and what is forwarded is no business of the model's
            mail = Mail(base.heading.to[0], base.heading.subject)
        origin = origin_of(mail, settings.own_addresses)
        is_to_author = {each.address for each in origin.reply_to} & {each.address for each in base.heading.to}
        if mail.protection == "encrypted" or mail.problem:
            why = mail.problem or Notice("drafts.encrypted")
            raise InputError(Notice("drafts.unreadable", why=why))
        account = settings.account(summary.account)
        sources = DraftSources(
            store, self._knowledge, self._models.networks, message, base.heading, self._calendar.today()
        )
        people = {mail.sender.address, *sources.senders()}
        self._knowledge.refresh()
        with recording_problems(store, "model"):
            provider = self._models.provider()
            if provider.is_remote and self._use.must_stay_here(people):
                raise InputError(Notice("drafts.stays_here"))
            calendar = self._calendar if self._calendar.is_set else None
            context = DraftContext(
                models=self._use.with_chat(self._models.small_models(), provider, cancel),
                author=origin.author if is_to_author else base.heading.to[0],
                written=(mail.date or summary.received).date(),
                owner_name=account.name,
                signature=account.signature,
                category=summary.verdict.category if summary.verdict else None,
                sources=Sources(sources.thread(), sources.search, sources.voice, calendar),
                current=Current(_body(base, account), base.questions, base.sources, base.unsupported),
                on_words=lambda text: self._events.emit(DraftWords(message, text)),
            )
            try:
                drafted = self._graph().draft(message, mail, context, brief, tracing=self._use.may_trace(people))
            except ModelError:
                self._events.stop_if_closing()  # then it was Alfred who stopped the model
                raise
        store.verdicts.add_history(message, drafted.history)
        return drafted

    def conclude(self, message: int) -> None:
        """Tells the waiting graph what the owner decided."""
        store = self._store
        states = [draft.state for draft in store.drafts.versions(message) if draft.state != "replaced"]
        tracing = self._use.may_trace([store.listings.summaries([message])[0].sender.address])
        history = self._graph().conclude(message, states[0] if states else "retired", tracing=tracing)
        with store.transaction():
            store.verdicts.add_history(message, history)
            store.drafts.end_review(message)

    def _graph(self) -> "DraftingGraph":
        from alfred.graphs.runs import DraftingGraph  # takes seconds, so it is done in the worker

        with self._opening:
            self._open_graph = self._open_graph or DraftingGraph(self._checkpoints)
            return self._open_graph


def _body(draft: Draft, account: Account) -> str:
    return draft.meaning or masked(parts_of(draft.text.removesuffix(account.signature.strip()), account.name).body)
