"""What a new owner sees: an account, then a model."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from alfred.domain.model_choice import ModelChoice
from alfred.ui.bridge import Bridge
from alfred.ui.plain import Button, Label
from alfred.ui.setup.model_form import ModelForm
from alfred.ui.setup.new_account import NewAccount
from alfred.ui.setup.step import Step
from alfred.ui.wording import tr


class FirstRun(QStackedWidget):
    finished = Signal()

    def __init__(self, bridge: Bridge, model: ModelChoice) -> None:
        super().__init__()
        self._bridge = bridge
        self._model = ModelChoice("builtin") if model.kind == "none" else model
        account = NewAccount(bridge, tr("Welcome to Alfred"))
        account.saved.connect(self._ask_for_model)
        self.addWidget(account)
        self.setFocusProxy(account)

    def _ask_for_model(self) -> None:
        step, form = Step(), ModelForm(self._bridge, self._model)
        form.applied.connect(self.finished)
        intro = tr("Alfred has begun sorting your mail, which needs no language model. Drafting replies does.")
        finish = Button(tr("Finish"), form.apply, "primary")
        step.lay_out(
            [Label(tr("Who writes the drafts?"), "title"), Label(intro, "muted"), form], [None, finish], (form.results,)
        )
        self.addWidget(step)
        self.setCurrentWidget(step)
        finish.setFocus()
