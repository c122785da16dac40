"""Runs the history import in a child process: beside a busy Python thread, the window would stutter."""

from contextlib import closing
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any

from alfred.domain.progress import Progress, Report
from alfred.engine.history_import import HistoryImport
from alfred.engine.job_outcomes import outcome_of, result_of
from alfred.engine.pace import Pace
from alfred.errors import Unreachable
from alfred.models.child import Child, ChildEnded, take_order, tell_parent
from alfred.servers.credentials import Credentials
from alfred.servers.imap import ImapSession
from alfred.settings.choices import load_settings
from alfred.settings.locations import Profile
from alfred.store.store import Store


def import_in_child(profile: Profile, account: str, credentials: Credentials, now: datetime, report: Report) -> None:
    order = {"profile": str(profile.folder), "account": account, "login": asdict(credentials), "now": now.isoformat()}
    progress = Progress("Fetching older mail")
    child = Child("alfred.engine.history_process", order, {})
    try:
        while True:
            report(progress)
            match child.receive(0.25):
                case {"outcome": outcome}:
                    result_of(outcome)
                    return
                case {"progress": fields}:
                    progress = Progress(**fields)
    except ChildEnded as ended:
        raise Unreachable(f"Fetching older mail stopped ({ended}). The next check resumes it.") from None
    finally:
        child.stop()


def import_here(profile: Profile, address: str, credentials: Credentials, now: datetime, report: Report) -> None:
    settings = load_settings(profile)
    with closing(Store(profile.store)) as store, ImapSession.connect(settings.account(address), credentials) as session:
        store.tune_for_bulk_import()
        HistoryImport(store, session, settings, Pace(now=lambda: now), report).run(address)


def _obey(order: dict[str, Any]) -> None:
    import_here(
        Profile(Path(order["profile"])),
        order["account"],
        Credentials(**order["login"]),
        datetime.fromisoformat(order["now"]),
        lambda progress: tell_parent({"progress": asdict(progress)}),
    )


if __name__ == "__main__":
    tell_parent({"outcome": outcome_of(lambda: _obey(take_order()))})
