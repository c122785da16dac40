"""What is worth a notification: urgent mail, one summary of a backlog, and trouble that only the owner can mend."""

from PySide6.QtCore import QObject, QTimer, Signal

from alfred.domain.records import MessageSummary
from alfred.engine.events import Activity, UrgentMail
from alfred.ui.overview import Overview
from alfred.ui.wording import name_of, shortened, state_of, subject_of, tr

GATHER_MS = 1500
QUIET_MS = 5000  # a backlog is fetched in batches, so it is over only when fetching and sorting have rested
_BACKLOG = 20


class Announcer(QObject):
    """In a backlog, the first urgent mail is announced at once, and the rest in the summary."""

    announced = Signal(str, str, object)  # a title, a text, and the message that it is about or None

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._urgent: list[MessageSummary] = []
        self._urgent_told = 0
        self._sorted = self._sorting = self._to_review = 0
        self._troubles: set[object] = set()
        self._gathering, self._resting = QTimer(self, singleShot=True), QTimer(self, singleShot=True)
        self._gathering.timeout.connect(self._tell_urgent)
        self._resting.timeout.connect(self._sum_up)

    def take_urgent(self, urgent: UrgentMail) -> None:
        self._urgent += urgent.messages
        self._resting.start(QUIET_MS)
        if not self._urgent_told and not self._gathering.isActive():
            self._gathering.start(GATHER_MS)

    def take_activity(self, activity: Activity) -> None:
        if activity.key != "sort":
            return
        if activity.progress:
            self._sorting = activity.progress.total
        else:
            self._sorted, self._sorting = self._sorted + self._sorting, 0
        self._resting.start(QUIET_MS)

    def follow(self, overview: Overview) -> None:
        self._to_review = overview.to_review
        troubles: dict[object, tuple[str, str, int | None]] = {
            (entry.id, entry.state): (state_of(entry)[0], shortened(entry.subject), entry.message)
            for entry in overview.stuck
        }
        for problem in overview.status.problems:
            if problem.needs_password:
                troubles[problem.account] = (tr("Alfred cannot sign in"), problem.account, None)
        if news := [told for key, told in troubles.items() if key not in self._troubles]:
            self.announced.emit(*news[0])
        self._troubles = set(troubles)

    def _tell_urgent(self) -> None:
        untold, self._urgent_told = self._urgent[self._urgent_told :], len(self._urgent)
        if len(untold) == 1:
            title = tr("Urgent, from {}").format(shortened(name_of(untold[0].sender), 40))
            self.announced.emit(title, shortened(subject_of(untold[0].subject), 120), untold[0].id)
        elif untold:
            names = ", ".join(dict.fromkeys(name_of(each.sender) for each in untold))
            self.announced.emit(tr("{} urgent messages").format(len(untold)), shortened(names, 120), untold[0].id)

    def _sum_up(self) -> None:
        if self._sorting:
            return
        if self._sorted >= _BACKLOG:
            text = tr("{} to review, {} urgent.").format(self._to_review, len(self._urgent))
            self.announced.emit(tr("Alfred has sorted {} messages").format(self._sorted), text, None)
        else:
            self._tell_urgent()
        self._urgent, self._urgent_told, self._sorted = [], 0, 0
