"""The list of messages. A refresh moves neither the selection nor what is in view."""

from PySide6.QtCore import QItemSelection, QPoint, Qt, Signal
from PySide6.QtWidgets import QListView

from alfred.ui.lists.row_delegate import RowDelegate
from alfred.ui.lists.rows import Row, RowModel
from alfred.ui.wording import tr


class RowList(QListView):
    chosen = Signal(Row)
    neared_end = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._model = RowModel(self)
        self._key: object = None
        self._position = 0  # of the selection, or of the row that took its place
        self._is_refreshing = False
        self.setObjectName("rows")
        self.setAccessibleName(tr("Messages"))
        self.setModel(self._model)
        self.setItemDelegate(RowDelegate(self._model))
        self.setUniformItemSizes(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.selectionModel().selectionChanged.connect(self._announce)
        self.verticalScrollBar().valueChanged.connect(self._watch_for_end)

    @property
    def rows(self) -> list[Row]:
        return self._model.rows

    @property
    def has_selection(self) -> bool:
        return self.selectionModel().hasSelection()

    def start_afresh(self) -> None:
        self._key, self._position = None, 0
        self.show_rows([])

    def show_rows(self, rows: list[Row]) -> None:
        bar, top = self.verticalScrollBar(), self.indexAt(QPoint(1, 0))
        scrolled = bar.value()
        top_key = self.rows[top.row()].key if top.isValid() and scrolled else None
        self._is_refreshing = True
        self._model.replace(rows)
        if (position := self._model.position_of(self._key)) is not None:
            self._position = position
            self.setCurrentIndex(self._model.index(position))
        self.doItemsLayout()
        if (new_top := self._model.position_of(top_key)) is not None:
            scrolled += (new_top - top.row()) * self.sizeHintForRow(0)
        bar.setValue(scrolled)
        self._is_refreshing = False

    def step(self, by: int) -> None:
        """From a selection that has left the list, a step forward is the row that took its place."""
        position = self._position + (by if self.has_selection else min(by, 0))
        if self.rows:
            self.setCurrentIndex(self._model.index(max(0, min(position, len(self.rows) - 1))))

    def select_message(self, message: int) -> bool:
        position = next((position for position, row in enumerate(self.rows) if row.message == message), None)
        if position is None:
            self._key = None
            self.selectionModel().clear()
        else:
            self.setCurrentIndex(self._model.index(position))
        return position is not None

    def keyboardSearch(self, search: str) -> None:
        """Letters belong to the shortcuts."""

    def _announce(self, selected: QItemSelection) -> None:
        if not self._is_refreshing and not selected.isEmpty():
            self._position = selected.indexes()[0].row()
            self._key = self.rows[self._position].key
            self.chosen.emit(self.rows[self._position])

    def _watch_for_end(self, value: int) -> None:
        if not self._is_refreshing and value >= self.verticalScrollBar().maximum() - 2 * self.height():
            self.neared_end.emit()
