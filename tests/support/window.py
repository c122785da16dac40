"""Uses the real window as its owner would: by what it says, and by its buttons and keys."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QLineEdit, QTabWidget, QWidget

from alfred.ui.main_window import MainWindow

PATIENCE_MS = 30_000


class Owner:
    def __init__(self, qtbot, profile, prepare=None, place=None):
        self._qtbot = qtbot
        self._prepare = prepare
        self.engine = None  # the window's own
        self.window = MainWindow(profile, self._note_engine)
        self.window.show()
        self.page = self.window.page
        if place:
            self.page.show_place(place)
        self.list = self.page.lists.list
        self.reply = self.page.reader.reply
        self.editor = self.reply.editor
        self.body = self.page.reader.view.body
        self.is_done = False

    def _note_engine(self, engine):
        self.engine = engine
        if self._prepare:
            self._prepare(engine)

    def quit(self):
        if not self.is_done:
            self.is_done = True
            self.window.shut_down()
            self.window.deleteLater()

    def until(self, condition, patience=PATIENCE_MS):
        try:
            self._qtbot.waitUntil(lambda: bool(condition()), timeout=patience)
        except self._qtbot.TimeoutError:
            raise AssertionError(f"It never happened. The window says:\n{self.words}") from None

    def settle(self):
        """Returns once a refresh, and every call before it, has been answered."""
        answered = []
        self.window.bridge.changed.emit()
        self.window.bridge.quick(self.window, lambda engine: True, answered.append)
        self.until(lambda: answered)

    def visible(self, kind):
        front = QApplication.activeModalWidget() or self.window
        return [widget for widget in front.findChildren(kind) if widget.isVisible()]

    @property
    def words(self):
        return "\n".join(label.text().replace("\u200b", "") for label in self.visible(QLabel))

    @property
    def subjects(self):
        return [row.subject for row in self.list.rows]

    def tags(self, subject):
        return [text for row in self.list.rows if row.subject == subject for text in row.tags]

    def sees(self, text):
        self.until(lambda: text in self.words)

    def buttons(self, text):
        return [each for each in self.visible(QAbstractButton) if each.text() == text and each.isEnabled()]

    def click(self, text):
        self.until(lambda: self.buttons(text))
        self.buttons(text)[0].click()

    def field(self, name):
        def found():
            return [widget for widget in self.visible(QWidget) if widget.accessibleName() == name]

        self.until(found)
        return found()[0]

    def fill(self, name, text):
        field = self.field(name)
        field.selectAll()
        QTest.keyClicks(field, str(text))

    def press(self, keys, times=1):
        self.window.activateWindow()
        # Asked again each time, since a dialog that is still closing can undo the request.
        self.until(lambda: self.window.isActiveWindow() or self.window.activateWindow())
        for _ in range(times):
            QTest.keySequence(self.window.windowHandle(), QKeySequence(keys))

    def choose(self, typed):
        """In the palette that is open."""
        (field,) = self.visible(QLineEdit)
        QTest.keyClicks(field, typed)
        QTest.keyClick(field, Qt.Key.Key_Return)

    def open_settings(self, tab):
        self.until(self.page.isVisible)
        self.press("Ctrl+,")
        (tabs,) = self.visible(QTabWidget)
        tabs.setCurrentIndex([tabs.tabText(each) for each in range(tabs.count())].index(tab))

    def pick_path(self, path):
        dialog = QApplication.activeModalWidget()
        assert isinstance(dialog, QFileDialog)
        dialog.setDirectory(str(path.parent))
        dialog.findChild(QLineEdit, "fileNameEdit").setText(path.name)
        dialog.accept()

    def open(self, subject, place=None):
        self.until(self.page.isVisible)
        if place:
            self.page.show_place(place)
        self.until(lambda: subject in self.subjects)
        position = self.subjects.index(subject)
        index, message = self.list.model().index(position), self.list.rows[position].message
        self.list.scrollTo(index)
        QTest.mouseClick(self.list.viewport(), Qt.MouseButton.LeftButton, pos=self.list.visualRect(index).center())
        self.until(lambda: self.page.reader.shown == message and self.page.reader.may_decide)
        return message

    def reads(self, subject):
        """Waits until that message is open, and can be decided."""
        reader = self.page.reader
        self.until(
            lambda: (
                [(row.subject, row.message) for row in self.list.selected] == [(subject, reader.shown)]
                and reader.may_decide
            )
        )
        self.settle()

    def points_at(self, subject):
        """Waits until that row alone is selected, and the keys act on it."""
        decisions = self.page.reader.decisions
        self.until(lambda: [row.subject for row in self.list.selected] == [subject])
        self.until(lambda: [each.subject for each in decisions.chosen] == [subject])
        self.settle()

    def type(self, text):
        """At the end of the reply, which is begun if need be."""
        if not self.editor.isVisible():
            self.click("Write a reply")
        self.editor.setFocus()
        self.editor.moveCursor(self.editor.textCursor().MoveOperation.End)
        QTest.keyClicks(self.editor, text)

    def enter_servers(self, address, imap, smtp, ca_file=""):
        self.fill("Email address", address)
        self.click("Set up by hand")
        for name, server in (("Incoming server (IMAP)", imap), ("Outgoing server (SMTP)", smtp)):
            self.fill(name, server.host)
            self.field(f"{name}: Encryption").choose("starttls" if server.starttls else "tls")
            self.fill(f"{name}: Port", server.port)
        self.fill("Certificate (CA file)", ca_file)
