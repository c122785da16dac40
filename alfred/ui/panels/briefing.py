"""The morning at a glance."""

from PySide6.QtWidgets import QWidget

from alfred.domain.overviews import Briefing
from alfred.domain.records import MessageSummary
from alfred.ui.bridge import Bridge
from alfred.ui.panels.panel import Panel
from alfred.ui.panels.waiting import waiting_title
from alfred.ui.plain import Label
from alfred.ui.wording import name_of, subject_of, tr

_MOST_OF_A_KIND = 6
_Line = tuple[int, str, str]


class BriefingPanel(Panel):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge, tr("Briefing"))
        self._shown: object = None

    def read(self) -> None:
        self.bridge.slow(self, lambda engine: engine.reports.briefing(), self._show, self.notes.fail)

    def _show(self, briefing: Briefing) -> None:
        sections: dict[str, list[_Line]] = {
            tr("Urgent"): list(map(_line, briefing.urgent)),
            tr("Waiting on you"): list(map(_line, briefing.waiting_on_you)),
            tr("Waiting on them"): [
                (each.message, waiting_title(each), each.question) for each in briefing.waiting_on_them
            ],
            tr("Junked in the last day"): [
                (each.message, each.sender, subject_of(each.subject)) for each in briefing.junked
            ],
        }
        self.notes.clear()
        if (sections, briefing.unsure) == self._shown:
            return
        self._shown = sections, briefing.unsure
        counts = {title: len(lines) for title, lines in sections.items()} | {tr("Unsure"): briefing.unsure}
        summary = Label("\n".join(tr("{}: {}").format(title, count) for title, count in counts.items()), "muted")
        self.contents.hold(summary, *(part for each in sections.items() for part in self._section(*each)))

    def _section(self, title: str, lines: list[_Line]) -> list[QWidget]:
        if not lines:
            return []
        heading = Label(title, "strong")
        heading.setContentsMargins(0, 8, 0, 0)
        rest = len(lines) - _MOST_OF_A_KIND
        more = [Label(tr("{} more").format(rest), "muted")] if rest > 0 else []
        return [heading, *(self.mail_card(*line) for line in lines[:_MOST_OF_A_KIND]), *more]


def _line(message: MessageSummary) -> _Line:
    return message.id, name_of(message.sender), subject_of(message.subject)
