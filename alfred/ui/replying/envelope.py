"""Who a reply is from and to, and the files that go with it."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from alfred.domain.records import Draft, DraftFile
from alfred.ui.layouts import Shelf, form, panel, row
from alfred.ui.plain import Button, Label
from alfred.ui.wording import file_size, people, tr

_MOST_LINES = 7


class Envelope(QScrollArea):
    """Every recipient is named in full. A long list scrolls, so that it cannot push the editor away."""

    removal_wanted = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._sender, self._to, self._cc, self._files = Label(), Label(), Label(), Shelf(gap=2)
        self._shown_files: tuple[DraftFile, ...] = ()
        for label, name in ((self._sender, tr("From")), (self._to, tr("To")), (self._cc, tr("Cc"))):
            label.setAccessibleDescription(name)
            label.setAlignment(Qt.AlignmentFlag.AlignTop)
        rows = ((tr("From"), self._sender), (tr("To"), self._to), (tr("Cc"), self._cc), (tr("Files"), self._files))
        self._form = form(*rows, of_text=True)
        self._form.setRowVisible(self._files, False)
        self.setWidget(panel(self._form, "envelope"))
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        tallest = _MOST_LINES * (self.fontMetrics().height() + 2)
        return QSize(200, min(self._form.totalHeightForWidth(self.viewport().width()), tallest))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.updateGeometry()

    def show_draft(self, draft: Draft) -> None:
        self._sender.setText(str(draft.heading.sender))
        to = people(draft.heading.to)
        self._to.setText(tr("{} (taken from the message's text)").format(to) if draft.heading.is_from_text else to)
        self._cc.setText(people(draft.heading.cc) or tr("Nobody"))
        if draft.files != self._shown_files:
            self._shown_files = draft.files
            self._files.hold(*map(self._file, draft.files))
            self._form.setRowVisible(self._files, bool(draft.files))
        self.updateGeometry()

    def _file(self, file: DraftFile) -> QWidget:
        name = Label(f"{file.name} ({file_size(file.size)})")
        remove = Button(tr("Remove"), partial(self.removal_wanted.emit, file.id), "quiet")
        remove.setAccessibleName(tr("Remove {}").format(file.name))
        remove.setProperty("inline", True)
        return panel(row(name, remove, grow=name))
