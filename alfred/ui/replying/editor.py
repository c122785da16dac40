"""The box that a reply is typed in."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QSizePolicy, QTextEdit

from alfred.ui.plain import TextBox
from alfred.ui.theme import colours
from alfred.ui.wording import tr

_FEWEST_LINES, _USUAL_LINES = 3, 4
_SHARE_OF_WINDOW = 0.26
_FRAME = 22  # border, padding and the document's margins


class Editor(TextBox):
    """Grows with its text, but leaves most of the window to the message."""

    typed = Signal(str)

    def __init__(self) -> None:
        super().__init__(tr("Your reply"))
        self._is_loading = False
        self.setTabChangesFocus(False)  # or the next space typed would press a button
        self.setPlaceholderText(tr("Write your reply"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        self.textChanged.connect(self._announce)
        self.textChanged.connect(self.updateGeometry)
        self.textChanged.connect(self._follow_direction)

    def load(self, text: str) -> None:
        self._is_loading = True
        self.setPlainText(text)
        self._is_loading = False

    def finish_composing(self) -> None:
        """Words that an input method is still composing are on screen, but not yet in the text."""
        if self.hasFocus():
            QGuiApplication.inputMethod().commit()

    def mark(self, stretches: tuple[str, ...]) -> bool:
        """False if none of them is in the text any more."""
        look = QTextCharFormat()
        look.setBackground(colours().wash("warning"))
        look.setUnderlineColor(colours().ink("warning"))
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        text, marks = self.toPlainText(), []
        for stretch in filter(None, stretches):
            start = text.find(stretch)
            while start >= 0:
                mark = QTextEdit.ExtraSelection()
                cursor = QTextCursor(self.document())
                cursor.setPosition(_qt_length(text[:start]))
                cursor.setPosition(cursor.position() + _qt_length(stretch), QTextCursor.MoveMode.KeepAnchor)
                mark.cursor, mark.format = cursor, look
                marks.append(mark)
                start = text.find(stretch, start + len(stretch))
        self.setExtraSelections(marks)
        return bool(marks)

    def sizeHint(self) -> QSize:
        tallest = int(self.window().height() * _SHARE_OF_WINDOW)
        height, block = float(_FRAME), self.document().firstBlock()
        while block.isValid() and height < tallest:  # the document's own size leaves out wrapping that is not in view
            height += self.blockBoundingRect(block).height()
            block = block.next()
        return QSize(400, min(max(int(height), self._height_of(_USUAL_LINES)), tallest))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.updateGeometry()

    def minimumSizeHint(self) -> QSize:
        return QSize(200, self._height_of(_FEWEST_LINES))

    def _height_of(self, lines: int) -> int:
        return lines * (self.fontMetrics().lineSpacing() + 1) + _FRAME

    def _follow_direction(self) -> None:
        """A plain text box orders right-to-left words properly, but would leave their lines at the left."""
        option = self.document().defaultTextOption()
        is_from_right = self.document().firstBlock().textDirection() == Qt.LayoutDirection.RightToLeft
        side = Qt.AlignmentFlag.AlignRight if is_from_right else Qt.AlignmentFlag.AlignLeft
        if not option.alignment() & side:
            option.setAlignment(side | Qt.AlignmentFlag.AlignAbsolute)
            self.document().setDefaultTextOption(option)

    def _announce(self) -> None:
        if not self._is_loading:
            self.typed.emit(self.toPlainText())


def _qt_length(text: str) -> int:
    """Qt counts an emoji as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
