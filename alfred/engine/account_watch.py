"""The background work for one account: checks, IDLE, the history import and delivery."""

from datetime import datetime, timedelta

from alfred.domain.account import Account
from alfred.domain.records import OutboxEntry
from alfred.engine.account_sync import connect
from alfred.engine.crew import Crew
from alfred.engine.events import Events
from alfred.engine.live_settings import LiveSettings
from alfred.engine.pace import Pace
from alfred.engine.worker import Worker
from alfred.errors import Cancelled, ServerError
from alfred.servers.imap import ImapSession
from alfred.servers.logins import Logins
from alfred.store.store import Store

_IDLE_SECONDS = 300
_FRESH = timedelta(seconds=30)


class AccountWatch:
    def __init__(
        self,
        account: Account,
        crew: Crew,
        store: Store,
        logins: Logins,
        settings: LiveSettings,
        pace: Pace,
        events: Events,
    ) -> None:
        self.account = account
        self._crew = crew
        self._store = store
        self._logins = logins
        self._settings = settings
        self._pace = pace
        self._started = pace.now()
        self._checked: datetime | None = None  # None also after a failed check
        self._check_wanted = True
        self._stopping = False
        self._can_idle = True
        self._idling: ImapSession | None = None
        self._checker = Worker("check", self._check_if_due, pace, events)
        self._listener = Worker("idle", self._idle, pace, events)
        self.workers = [
            self._checker,
            self._listener,
            Worker("history", self._import_history, pace, events),
            Worker("deliver", self._deliver, pace, events),
        ]

    def check_soon(self) -> None:
        self._check_wanted = True
        self._checker.wake()

    def stop(self) -> None:
        self._stopping = True
        for worker in self.workers:
            worker.stop()
        if session := self._idling:
            session.abort()
        self._crew.disconnect(self.account.address)

    def _check_if_due(self) -> None:
        now, owed = self._pace.now(), self._store.actions.next_due(self.account.address)
        interval = timedelta(seconds=self._settings().check_seconds)
        is_fresh = self._checked is not None and self._checked <= now < self._checked + interval
        if is_fresh and not self._check_wanted and not (owed and owed <= now):
            return
        self._check_wanted = False
        try:
            self._crew.check(self.account)
        except BaseException:
            self._checked = None
            raise
        self._checked = now

    def _idle(self) -> None:
        """IDLE is only a hint to check. It waits for a good check, so that a wrong password is tried just once."""
        if self._checked is None or not self._can_idle:
            return
        try:
            with connect(self.account, self._logins, self._stop_if_unwanted) as session:
                self._idling = session
                self._stop_if_unwanted()  # `stop` may have found no session to abort
                self._can_idle = session.can_idle
                session.select("INBOX")
                self.check_soon()  # mail may have come while nothing listened
                while self._can_idle and not self._stopping:
                    if session.wait_for_change(_IDLE_SECONDS):
                        self.check_soon()
                    self._listener.retry_now()  # the link works, so the next drop starts from the shortest wait
        except ServerError:
            self.check_soon()  # it finds out, and tells the owner, whether the server is gone
            raise
        finally:
            self._idling = None

    def _stop_if_unwanted(self) -> None:
        if self._stopping:
            raise Cancelled(f"Alfred no longer watches {self.account.address}.")

    def _import_history(self) -> None:
        if self._checked is not None and self._crew.has_history(self.account):
            self._crew.import_history(self.account)

    def _deliver(self) -> None:
        self._crew.courier.recover()
        self._crew.courier.deliver(self.account, self._may_go)

    def _may_go(self, entry: OutboxEntry) -> bool:
        """A reply that has waited goes only after a fresh check, which shows whether its thread has moved on."""
        now = self._pace.now()
        undo = timedelta(seconds=self._settings().undo_send_seconds)
        just_approved = entry.approved >= max(self._started, now - undo - _FRESH)
        if just_approved and not entry.detail and self._checked is not None:
            return True
        if self._checked is not None and self._checked >= max(entry.approved, now - _FRESH):
            return True
        self.check_soon()
        return False
