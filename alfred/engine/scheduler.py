"""Keeps the crew at work in background threads while Alfred runs."""

import time
from functools import partial

from alfred.domain.model_choice import ModelChoice
from alfred.engine.account_watch import AccountWatch
from alfred.engine.crew import JOB_KINDS, Crew
from alfred.engine.events import Events
from alfred.engine.job_outcomes import outcome_of
from alfred.engine.live_settings import LiveSettings
from alfred.engine.pace import Pace
from alfred.engine.worker import Worker
from alfred.servers.logins import Logins
from alfred.store.store import Store


class Scheduler:
    """Workers pass nothing to each other. Each finds its work in the store, and is woken when that changes."""

    def __init__(
        self, crew: Crew, store: Store, logins: Logins, settings: LiveSettings, pace: Pace, events: Events
    ) -> None:
        self._crew = crew
        self._store = store
        self._settings = settings
        self._pace = pace
        self._events = events
        self._model = settings().model
        self._watch = partial(
            AccountWatch, crew=crew, store=store, logins=logins, settings=settings, pace=pace, events=events
        )
        self._watches: list[AccountWatch] = []
        self._leaving: list[Worker] = []
        self._warm = False
        self._installed: ModelChoice | None = None
        self._shared = [
            Worker("sort", self._sort, pace, events),
            Worker("learn", crew.learner.catch_up, pace, events),
            Worker("opinion", crew.opinions.ask_about_waiting, pace, events),
            Worker("draft", self._draft, pace, events),
            Worker("conclude", crew.drafter.conclude_reviews, pace, events),
            *(Worker(f"{kind} jobs", partial(self._do_jobs, kind), pace, events) for kind in JOB_KINDS),
        ]
        for worker in self._shared:
            worker.start()
        self.follow_settings()

    def follow_settings(self) -> None:
        settings = self._settings()
        for watch in [watch for watch in self._watches if watch.account not in settings.accounts]:
            watch.stop()
            self._leaving += watch.workers
            self._watches.remove(watch)
        for account in settings.accounts:
            if account not in [watch.account for watch in self._watches]:
                watch = self._watch(account)
                self._watches.append(watch)
                for worker in watch.workers:
                    worker.start()
        self._crew.courier.hold_orphans(settings.accounts)
        if settings.model != self._model:
            self._model = settings.model
            self._crew.models.release()
            self._store.accounts.clear_problem("model")
            self._store.messages.clear_draft_problems()
        self.try_everything_now()

    def wake(self) -> None:
        for worker in self._workers():
            worker.wake()

    def try_everything_now(self) -> None:
        self._crew.courier.try_again_now()
        for watch in self._watches:
            watch.check_soon()
        for worker in self._workers():
            worker.retry_now()

    def stop(self) -> bool:
        """False if some worker is still busy when the time allowed is up."""
        deadline = time.monotonic() + self._pace.stop_seconds
        for worker in self._shared:
            worker.stop()
        for watch in self._watches:
            watch.stop()
        self._crew.interrupt()
        return all(worker.join(max(deadline - time.monotonic(), 0)) for worker in [*self._workers(), *self._leaving])

    def wait_for_workers(self) -> None:
        for worker in [*self._workers(), *self._leaving]:
            worker.join(None)

    def _workers(self) -> list[Worker]:
        return [*self._shared, *(worker for watch in self._watches for worker in watch.workers)]

    def _sort(self) -> None:
        if not self._warm:
            self._crew.sorter.warm_up()
            self._warm = True
        self._crew.sorter.sort_waiting()

    def _draft(self) -> None:
        if self._installed != (model := self._settings().model):
            self._crew.drafter.prepare_model()
            self._installed = model
        self._crew.drafter.draft_waiting()

    def _do_jobs(self, kind: str) -> None:
        while not self._events.closing.is_set() and (waiting := self._store.jobs.next_waiting(kind)):
            job, arguments = waiting
            outcome = outcome_of(partial(self._crew.perform, kind, arguments))
            # Closing cuts a job short. It is left unfinished, so that the command takes it over with the profile.
            if kind == "sync" or "fault" in outcome:
                self._events.stop_if_closing()
            self._store.jobs.finish(job, outcome)
            if not self._store.accounts.problems():
                self.try_everything_now()  # a worker may still wait on a fault that the owner has since mended
