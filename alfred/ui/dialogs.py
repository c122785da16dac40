"""Dialogs that never run an event loop of their own, so Alfred can always quit while one is open."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from alfred.ui.layouts import MARGIN, column, row
from alfred.ui.plain import Button, Label
from alfred.ui.wording import tr


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)


def confirm(parent: QWidget, question: str, text: str, yes: str, act: Callable[[], object], no: str = "") -> None:
    """Return and Escape both decline."""
    dialog = Dialog(parent, tr("Alfred"))
    decline = Button(no or tr("Cancel"), dialog.reject)
    decline.setDefault(True)
    buttons = row(None, decline, Button(yes, dialog.accept, "primary"))
    dialog.setLayout(column(Label(question, "heading"), Label(text), None, buttons, gap=12, margins=MARGIN))
    dialog.resize(500, dialog.heightForWidth(500))
    dialog.accepted.connect(act)
    dialog.open()
    decline.setFocus()


def choose_file(parent: QWidget, title: str, chosen: Callable[[Path], object], kinds: str = "") -> None:
    dialog = QFileDialog(parent.window(), title, "", kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    _open(dialog, chosen)


def choose_folder(parent: QWidget, title: str, chosen: Callable[[Path], object]) -> None:
    downloads = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DownloadLocation)
    dialog = QFileDialog(parent.window(), title, downloads if Path(downloads).is_dir() else str(Path.home()))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    _open(dialog, chosen)


def _open(dialog: QFileDialog, chosen: Callable[[Path], object]) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(lambda name: chosen(Path(name)))
    dialog.open()
