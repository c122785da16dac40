"""Short ways to lay widgets out, with one set of spacings."""

from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from alfred.ui.plain import Label

GAP = 8
MARGIN = 20
_INPUT_PADDING = 7
_WINDOW_FRAME = QSize(16, 60)  # A guess: the desktop tells the real size only once a window is shown.

Part = QWidget | QLayout | None  # None takes up the spare room
Margins = int | tuple[int, int, int, int]
_Box = TypeVar("_Box", bound=QBoxLayout)


def fitting_size(window: QWidget, width: int, height: int) -> QSize:
    """The size asked for, or as much of it as the screen holds with a title bar on top."""
    return QSize(width, height).boundedTo(window.screen().availableSize() - _WINDOW_FRAME)


def row(*parts: Part, gap: int = GAP, margins: Margins = 0, grow: Part = None) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margins, grow)


def column(*parts: Part, gap: int = GAP, margins: Margins = 0, grow: Part = None) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margins, grow)


def form(*rows: tuple[str, QWidget | QLayout], label_width: int = 0, of_text: bool = False) -> QFormLayout:
    """`of_text` is for rows that hold words rather than inputs."""
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setHorizontalSpacing(12)
    layout.setVerticalSpacing(2 if of_text else GAP)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for text, field in rows:
        label = Label(text, "muted", wrap=False)
        label.setMinimumWidth(label_width)
        label.setAlignment(Qt.AlignmentFlag.AlignTop)
        label.setContentsMargins(0, 0 if of_text else _INPUT_PADDING, 0, 0)
        layout.addRow(label, field)
    return layout


def panel(layout: QLayout, name: str = "") -> QFrame:
    """`name` picks its look in resources/theme.qss."""
    frame = QFrame()
    frame.setObjectName(name)
    frame.setLayout(layout)
    return frame


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(panel(layout, "paper"))
    return area


def centred(widget: QWidget, width: int) -> QHBoxLayout:
    widget.setMaximumWidth(width)
    layout = row(None, widget, None, gap=0)
    layout.setStretchFactor(widget, 1000)
    return layout


def rule() -> QFrame:
    line = QFrame()
    line.setObjectName("rule")
    line.setFixedHeight(1)
    return line


class Shelf(QWidget):
    """A column whose contents are replaced as a whole. It takes no room while it is empty."""

    def __init__(self, gap: int = 6, margins: Margins = 0) -> None:
        super().__init__()
        self._column = column(gap=gap, margins=margins)
        self._contents: tuple[QWidget, ...] = ()
        self.setLayout(self._column)
        self.hide()

    def hold(self, *widgets: QWidget) -> None:
        for widget in self._contents:
            self._column.removeWidget(widget)
            widget.hide()
            widget.deleteLater()
        self._contents = widgets
        for widget in widgets:
            self._column.addWidget(widget)
            widget.show()
        self.setVisible(bool(widgets))


class Flow(QWidget):
    """Widgets in a row that wraps. Qt has no such layout."""

    def __init__(self) -> None:
        super().__init__()
        self._contents: tuple[QWidget, ...] = ()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def hold(self, *widgets: QWidget) -> None:
        for widget in self._contents:
            widget.hide()
            widget.deleteLater()
        self._contents = widgets
        for widget in widgets:
            widget.setParent(self)
            widget.show()
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        left = top = bottom = 0
        for widget in self._contents:
            size = widget.sizeHint()
            if left and left + size.width() > self.width():
                left, top = 0, bottom + 6
            widget.setGeometry(left, top, size.width(), size.height())
            left, bottom = left + size.width() + 6, max(bottom, top + size.height())
        self.setFixedHeight(bottom)


def _filled(layout: _Box, parts: tuple[Part, ...], gap: int, margins: Margins, grow: Part) -> _Box:
    layout.setSpacing(gap)
    layout.setContentsMargins(*(margins if isinstance(margins, tuple) else (margins,) * 4))
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        else:
            layout.addWidget(part, int(part is grow))
    return layout
