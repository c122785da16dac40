"""What Alfred is doing now, and when he last reached each account."""

from datetime import datetime

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStatusBar

from alfred.domain.progress import Progress
from alfred.engine.events import Activity
from alfred.ui.layouts import panel, row
from alfred.ui.overview import Overview
from alfred.ui.plain import Button, Label
from alfred.ui.wording import clock_time, full_time, short_time, shortened, tr

_COUNTABLE = 100_000  # larger totals are bytes


class StatusBar(QStatusBar):
    def __init__(self, check_now: QAction) -> None:
        super().__init__()
        self.setSizeGripEnabled(False)
        self._activities: dict[str, Progress] = {}
        self._when_idle = ""
        self._doing, self._checked = Label(role="muted", wrap=False), Label(role="muted", wrap=False)
        self._doing.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._checked.setMinimumWidth(1)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(90)
        self._bar.setAccessibleName(tr("Progress"))
        self._bar.hide()
        parts = (self._bar, self._doing, self._checked, Button.for_command(check_now, "quiet"))
        self.addPermanentWidget(panel(row(*parts, margins=(12, 0, 6, 0), grow=self._doing)), 1)

    def follow(self, overview: Overview) -> None:
        checked = overview.status.checked
        lines = {address: _last_check(moment) for address, moment in checked.items()}
        named = [line if len(lines) == 1 else f"{shortened(address, 28)}: {line}" for address, line in lines.items()]
        self._checked.setText("  ·  ".join(named))
        self._checked.setToolTip("\n".join(f"{address}: {line}" for address, line in lines.items()))
        self._when_idle = "" if overview.status.is_on_duty else tr("Another Alfred is doing the work for this profile.")
        self._show_activities()

    def take_activity(self, activity: Activity) -> None:
        if activity.progress:
            self._activities[activity.key] = activity.progress
        else:
            self._activities.pop(activity.key, None)
        self._show_activities()

    def _show_activities(self) -> None:
        lines = [_described(progress) for progress in self._activities.values()]
        self._doing.setText("  ·  ".join(lines) or self._when_idle)
        self._doing.setToolTip("\n".join(lines))
        self._bar.setVisible(bool(lines))
        if first := next(iter(self._activities.values()), None):
            self._bar.setRange(0, 1000 if first.total else 0)
            self._bar.setValue(1000 * first.done // first.total if first.total else 0)


def _described(progress: Progress) -> str:
    if not progress.total:
        return f"{progress.label}…"
    if progress.total > _COUNTABLE:
        return f"{progress.label}: {100 * progress.done // progress.total}%"
    return tr("{}: {} of {}").format(progress.label, progress.done, progress.total)


def _last_check(moment: datetime | None) -> str:
    if moment is None:
        return tr("Not checked yet")
    is_today = short_time(moment) == clock_time(moment)
    return tr("Last checked {}").format(clock_time(moment) if is_today else full_time(moment))
