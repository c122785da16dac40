"""Who a reply is from and to, and the files that go with it."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from alfred.domain.records import Draft, DraftFile
from alfred.ui.layouts import Shelf, form, panel, row
from alfred.ui.plain import Button, Label
from alfred.ui.wording import file_size, people, tr


class Envelope(QWidget):
    """Every recipient is shown in full: what is approved must have been in view."""

    removal_wanted = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._sender, self._to, self._cc, self._files = Label(), Label(), Label(), Shelf(gap=0)
        self._shown_files: tuple[DraftFile, ...] = ()
        for label, name in ((self._sender, tr("From")), (self._to, tr("To")), (self._cc, tr("Cc"))):
            label.setAccessibleDescription(name)
            label.setAlignment(Qt.AlignmentFlag.AlignTop)
        rows = ((tr("From"), self._sender), (tr("To"), self._to), (tr("Cc"), self._cc), (tr("Files"), self._files))
        self._form = form(*rows, gap=2)
        self._form.setRowVisible(self._files, False)
        self.setLayout(self._form)

    def show_draft(self, draft: Draft) -> None:
        self._sender.setText(str(draft.heading.sender))
        self._to.setText(people(draft.heading.to))
        self._cc.setText(people(draft.heading.cc) or tr("Nobody"))
        if draft.files != self._shown_files:
            self._shown_files = draft.files
            self._files.hold(*map(self._file, draft.files))
            self._form.setRowVisible(self._files, bool(draft.files))

    def _file(self, file: DraftFile) -> QWidget:
        name = Label(f"{file.name} ({file_size(file.size)})")
        remove = Button(tr("Remove"), partial(self.removal_wanted.emit, file.id), "quiet")
        remove.setAccessibleName(tr("Remove {}").format(file.name))
        return panel(row(name, remove, grow=name))
