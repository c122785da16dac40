"""The settings that belong to no account and no model."""

from PySide6.QtWidgets import QCheckBox

from alfred.settings.choices import Settings
from alfred.ui.bridge import Bridge
from alfred.ui.layouts import column, form, row, rule
from alfred.ui.notices import Note, Notices
from alfred.ui.plain import Button, Label
from alfred.ui.setup.fields import Choice, Number
from alfred.ui.setup.step import Step
from alfred.ui.wording import tr


class GeneralTab(Step):
    def __init__(self, bridge: Bridge, settings: Settings, close: Button) -> None:
        super().__init__()
        self._bridge = bridge
        self._numbers = {
            "check_seconds": Number(tr("Check for mail every"), 1, 86400, settings.check_seconds, tr(" seconds")),
            "undo_send_seconds": Number(tr("Time to undo a send"), 0, 3600, settings.undo_send_seconds, tr(" seconds")),
            "recent_days": Number(tr("Sort mail from the last"), 0, 36500, settings.recent_days, tr(" days")),
        }
        self._unread = QCheckBox(tr("Also sort older mail that is unread"))
        self._unread.setChecked(settings.sort_old_unread)
        self._tracing = QCheckBox(tr("Send traces to LangSmith"))
        self._tracing.setChecked(settings.langsmith_tracing)
        opinions = {"off": tr("Never"), "doubtful": tr("On doubtful mail"), "all": tr("On every message")}
        self._opinion = Choice(tr("Second opinion"), opinions)
        self._opinion.choose(settings.second_opinion)
        self._results = Notices()
        for number in self._numbers.values():
            number.setFixedWidth(130)
            number.valueChanged.connect(self._results.clear)
        for box in (self._unread, self._tracing):
            box.toggled.connect(self._results.clear)
        what_it_sends = tr(
            "For developers. A trace holds the whole text of each message that Alfred sorts or drafts for, his prompts "
            "and the model's answers. It leaves this computer, for the LangSmith account named by LANGSMITH_API_KEY."
        )
        numbers = form(*((number.accessibleName(), row(number, None)) for number in self._numbers.values()))
        privacy = column(self._tracing, column(Label(what_it_sends, "muted"), margins=(24, 0, 0, 0)), gap=4)
        self.lay_out(
            [
                Label(tr("Mail"), "strong"),
                numbers,
                self._unread,
                form((tr("Second opinion"), self._opinion)),
                rule(),
                Label(tr("Privacy"), "strong"),
                privacy,
            ],
            [None, close, Button(tr("Save"), self._save, "primary")],
            (self._results,),
        )

    def _save(self) -> None:
        values: dict[str, object] = {name: number.value() for name, number in self._numbers.items()}
        values |= {"sort_old_unread": self._unread.isChecked(), "langsmith_tracing": self._tracing.isChecked()}
        values["second_opinion"] = self._opinion.value
        self._bridge.quick(
            self,
            lambda engine: engine.settings.change(lambda _: values),
            lambda _: self._results.tell([Note("good", tr("Saved."))]),
            self._results.fail,
        )
