"""Gives each waiting message its verdict, and records what follows from it."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from alfred.domain.mail import Mail
from alfred.domain.progress import Progress
from alfred.domain.timing import Timing
from alfred.domain.verdict import SenderFacts, Verdict
from alfred.engine.drafts.policy import is_open_invitation, queue_for_drafting
from alfred.engine.events import Events, UrgentMail
from alfred.engine.models.use import ModelUse
from alfred.engine.sorting.attached_text import with_attached_text
from alfred.engine.sorting.learner import Learner
from alfred.engine.sorting.safeguards import reason_to_spare
from alfred.engine.sorting.sender_facts import SenderLookup
from alfred.notices import Notice, sentences
from alfred.settings.choices import Settings
from alfred.store.messages import MessageState
from alfred.store.store import Store
from alfred.text.language import detect_language

if TYPE_CHECKING:
    from alfred.classify.classifiers import Classifiers
    from alfred.graphs.runs import Sorted, SortingGraph

_BATCH_SIZE = 10
_FIRST_SCREENFUL = 20


@dataclass(frozen=True)
class _Judged:
    state: MessageState
    prepared: bool
    mail: Mail
    result: "Sorted"


class Sorter:
    """Any thread may call it; calls take turns."""

    def __init__(
        self, store: Store, learner: Learner, settings: Callable[[], Settings], timing: Timing, events: Events
    ) -> None:
        self._store = store
        self._learner = learner
        self._settings = settings
        self._timing = timing
        self._use = ModelUse(store, settings, timing)
        self._events = events
        self._turn = threading.Lock()
        self._run: int | None = None

    @cached_property
    def _graph(self) -> "SortingGraph":
        """Importing LangGraph takes seconds. The classifiers' data is unpacked meanwhile, on another core."""
        with ThreadPoolExecutor(1) as pool:
            pool.submit(_load, self._learner.classifiers())
            from alfred.graphs.runs import SortingGraph

            return SortingGraph()

    def warm_up(self) -> None:
        with self._turn:
            self._judge(Mail(subject="Hello", text="Hello"), SenderFacts())

    def sort_waiting(self) -> None:
        """The moves that one call decides on make a run, which the owner can undo as a whole."""
        with self._turn, self._events.activity("sort") as report:
            done, self._run = 0, None
            while batch := self._store.messages.to_sort(_BATCH_SIZE):
                report(
                    Progress(
                        Notice("progress.sorting"), done, done + max(len(batch), self._store.messages.count_to_sort())
                    )
                )
                self._sort(batch)
                done += len(batch)
                if done >= _FIRST_SCREENFUL and self._store.accounts.to_prepare():
                    self._learner.catch_up()  # further provisional verdicts would only be given twice

    def _sort(self, batch: list[int]) -> None:
        store, facts, judged = self._store, SenderLookup(self._store, self._settings().own_addresses), []
        for message in batch:
            state, mail = store.messages.state(message), store.messages.mail(message)
            prepared = store.accounts.is_prepared(state.account)
            known = facts.about_message(state, mail)
            if not state.owner_label:
                mail = with_attached_text(mail, store.messages.content(message).raw)
            trained = store.lessons.revisions().trained  # another thread may train while this one judges
            result = self._judge(mail, known)
            would_move = result.disposition == "junk" and prepared and not state.owner_label
            if would_move and trained != store.lessons.revisions().lessons:
                self._learner.train_if_stale()  # the filter may still hold a lesson that the owner took back
                result = self._judge(mail, known)
            is_own_move = result.disposition == "junk" and state.owner_label is None
            if is_own_move and (reason := reason_to_spare(store, message, mail, known)):
                doubted = replace(result.verdict, label="unsure", reason=sentences(result.verdict.reason, reason))
                result = replace(result, verdict=doubted, disposition="file")
            judged.append(_Judged(state, prepared, mail, result))
        with store.transaction():
            # Where the owner or the server changed anything meanwhile, the message is simply sorted again.
            judged = [each for each in judged if self._is_current(each)]
            for each in judged:
                self._record(each)
        if urgent := [each.state.id for each in judged if _is_urgent_news(each)]:
            self._events.emit(UrgentMail(store.listings.summaries(urgent)))

    def _judge(self, mail: Mail, facts: SenderFacts) -> "Sorted":
        from alfred.graphs.context import SortContext
        from alfred.graphs.runs import Sorted

        for_all = self._settings().drafting == "all"
        graph, context = self._graph, SortContext(mail, self._learner.classifiers(), facts, drafts_for_all=for_all)
        try:
            return graph.sort(
                context, tracing=self._use.may_trace([mail.sender.address, context.origin.author.address])
            )
        except Exception:  # one message must not stop the queue, and an error is never a reason to move mail
            logging.getLogger(__name__).exception("Sorting a message failed")
            return Sorted(Verdict("unsure", 0.5, Notice("verdicts.unjudged"), "information", False, False), "file", [])

    def _is_current(self, judged: _Judged) -> bool:
        state = self._store.messages.state(judged.state.id)
        return (state, self._store.accounts.is_prepared(state.account)) == (judged.state, judged.prepared)

    def _record(self, judged: _Judged) -> None:
        store, settings, now = self._store, self._settings(), self._timing.now()
        state, result = judged.state, judged.result
        is_alfreds_call = judged.prepared and state.owner_label is None
        asked_about = {"off": (), "doubtful": ("unsure",), "all": ("unsure", "ham")}[settings.second_opinion]
        wants_opinion = is_alfreds_call and settings.model.kind != "none" and result.verdict.label in asked_about
        store.verdicts.save(state.id, result.verdict, provisional=not judged.prepared, wants_opinion=wants_opinion)
        store.verdicts.add_history(state.id, result.history)
        folder = store.folders.get(state.folder)  # what the owner's own rule has filed stays there
        if result.disposition == "junk" and is_alfreds_call and folder and folder.role == "inbox":
            self._run = store.actions.add_own_move(state.id, now, self._run)
        is_invitation = result.verdict.label == "ham" and is_open_invitation(judged.mail, now)
        wants_answer = result.disposition == "draft" or is_invitation
        queue_for_drafting(store, settings, state, judged.mail, now, wants_answer=wants_answer)


def _load(classifiers: "Classifiers") -> None:
    words = "Enough words to tell their language by."
    classifiers.intent.read(Mail(text=words), words, detect_language(words))


def _is_urgent_news(judged: _Judged) -> bool:
    state = judged.state
    return judged.result.verdict.urgent and judged.prepared and not state.answered and not state.owner_label
