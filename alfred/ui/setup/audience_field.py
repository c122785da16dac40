"""Chooses who may be told what a document or saved fact says."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from alfred.domain.knowledge import Audience
from alfred.ui.layouts import row
from alfred.ui.plain import Field
from alfred.ui.setup.fields import Choice
from alfred.ui.wording import tr


class AudienceField(QWidget):
    def __init__(self, name: str, audience: Audience, changed: Callable[[str], object] = lambda _: None) -> None:
        """`changed` gets text for `Audience.parse`."""
        super().__init__()
        self._changed = changed
        self._told = str(audience)
        kinds = {
            "default": tr("For anyone, unless confidential"),
            "me": tr("For me only"),
            "named": tr("For these correspondents"),
            "everyone": tr("For everyone"),
        }
        self._kind = Choice(tr("Audience of {}").format(name), kinds)
        self._kind.choose(audience.kind)
        self._names = Field(tr("Correspondents for {}").format(name), "ana@example.org, @example.com")
        self._names.setText(", ".join(audience.names))
        self._names.setCursorPosition(0)
        layout = row(self._kind, self._names, None)
        layout.setStretchFactor(self._names, 1000)
        self.setLayout(layout)
        self._names.setVisible(audience.kind == "named")
        self._kind.currentIndexChanged.connect(self._follow_kind)
        self._names.editingFinished.connect(self._tell)

    @property
    def value(self) -> str:
        return self._names.value if self._kind.value == "named" else self._kind.value

    def _follow_kind(self) -> None:
        self._names.setVisible(self._kind.value == "named")
        if self._kind.value == "named":
            self._names.setFocus()
        self._tell()

    def _tell(self) -> None:
        if self.value and self.value != self._told:
            self._told = self.value
            self._changed(self.value)
