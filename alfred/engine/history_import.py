"""Fetches the mail that checks leave behind. It works out afresh what is missing, and so resumes by itself."""

from alfred.domain.mailbox import Folder
from alfred.domain.progress import Progress, Report
from alfred.engine.intake import Intake
from alfred.engine.pace import Pace
from alfred.engine.reconcile import reconcile
from alfred.errors import Unreachable
from alfred.mime.reader import read_mail
from alfred.servers.imap import ImapSession
from alfred.settings.choices import Settings
from alfred.store.store import Store

_WINDOW = 2000
_BATCH_SIZE = 500


class HistoryImport:
    def __init__(self, store: Store, session: ImapSession, settings: Settings, pace: Pace, report: Report) -> None:
        self._store = store
        self._session = session
        self._intake = Intake(store, session, settings, pace)
        self._report = report

    def run(self, account: str) -> None:
        folders = self._store.folders.of(account)
        if "sent" in folders and not self._store.accounts.is_prepared(account):
            self._learn_correspondents(folders["sent"])
            self._store.accounts.mark_prepared(account)
        refusal = None
        for role in ("inbox", "sent", "junk", "archive"):
            if role in folders and folders[role].history_pending:
                self._import(folders[role])
                refusal = self._intake.refusal or refusal
        reconcile(self._store, account)
        if refusal:
            raise refusal

    def _learn_correspondents(self, sent: Folder) -> None:
        """Headers alone, because spam may not be moved until this is done."""
        missing = self._missing(sent)
        for start in range(0, len(missing), _BATCH_SIZE):
            self._report(Progress("Learning whom you write to", start, len(missing)))
            mails = map(read_mail, self._session.fetch_headers(missing[start : start + _BATCH_SIZE]).values())
            self._store.accounts.add_correspondents(sent.account, {to for mail in mails for to in (*mail.to, *mail.cc)})

    def _import(self, folder: Folder) -> None:
        missing, done = self._missing(folder), 0
        self._intake.refusal = None

        def stored(count: int) -> None:
            nonlocal done
            done += count
            self._report(Progress(f"Fetching older mail in {folder.name}", done, len(missing)))

        for end in range(len(missing), 0, -_WINDOW):
            listed = list(self._session.listing_of(missing[max(end - _WINDOW, 0) : end]))
            self._intake.take(folder, listed, _BATCH_SIZE, stored)
        with self._store.transaction():
            # If a check saw more mail meanwhile, it may have left some of that too: go round again.
            if not self._intake.refusal and self._is_as_last_checked(folder):
                self._store.folders.set_history_pending(folder, False)

    def _is_as_last_checked(self, folder: Folder) -> bool:
        now = self._store.folders.of(folder.account).get(folder.role)
        return now is not None and (now.uidvalidity, now.next_uid) == (folder.uidvalidity, folder.next_uid)

    def _missing(self, folder: Folder) -> list[int]:
        if self._session.select(folder.name).uidvalidity != folder.uidvalidity:
            raise Unreachable(f"The server renumbered {folder.name}. Alfred will read it again at the next check.")
        return sorted(set(self._session.uids()) - self._store.folders.uids(folder))
