"""A few columns of plain text, of which one line is chosen at a time."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

_T = TypeVar("_T")


class Table(QTreeWidget, Generic[_T]):
    def __init__(self, name: str, columns: dict[str, int], cells: Callable[[_T], Sequence[str]]) -> None:
        """`columns` gives each heading's width in letters. A width of 0 takes the room that is left."""
        super().__init__()
        self.values: list[_T] = []
        self.when_empty = ""
        self._cells = cells
        self.setObjectName("table")
        self.setAccessibleName(name)
        self.setHeaderLabels(list(columns))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setStretchLastSection(False)
        for position, letters in enumerate(columns.values()):
            if letters:
                self.setColumnWidth(position, self.fontMetrics().horizontalAdvance("n" * letters) + 12)
            else:
                self.header().setSectionResizeMode(position, QHeaderView.ResizeMode.Stretch)

    @property
    def chosen(self) -> _T | None:
        position = self.currentIndex().row()
        return self.values[position] if 0 <= position < len(self.values) else None

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.values:
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().placeholderText().color())
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, self.when_empty)

    def show_values(self, values: list[_T], identity: Callable[[_T], object] = lambda value: value) -> None:
        """The chosen line stays chosen, wherever it now is."""
        if values == self.values:
            return
        chosen, scrolled = self.chosen, self.verticalScrollBar().value()
        self.clear()
        self.values = values
        items = [QTreeWidgetItem(list(self._cells(value))) for value in values]
        self.addTopLevelItems(items)
        if items:
            same = (i for i, value in enumerate(values) if chosen is not None and identity(value) == identity(chosen))
            self.setCurrentItem(items[next(same, 0)])
        self.verticalScrollBar().setValue(scrolled)
