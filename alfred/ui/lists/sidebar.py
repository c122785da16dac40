"""The places that mail is sorted into, with their counts."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from alfred.ui.overview import Overview, Place
from alfred.ui.theme import colours, paint_icon
from alfred.ui.wording import tr

_PLACE, _COUNT, _IS_ALARMING = (Qt.ItemDataRole.UserRole + offset for offset in range(3))


def place_names() -> dict[Place, str]:
    return {
        "review": tr("To review"),
        "other": tr("Everything else"),
        "unsure": tr("Unsure"),
        "spam": tr("Spam"),
        "outbox": tr("Outbox"),
        "sent": tr("Sent"),
    }


class Sidebar(QListWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self.setAccessibleName(tr("Places"))
        self.setItemDelegate(_PlaceDelegate(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(max(map(self.fontMetrics().horizontalAdvance, place_names().values())) + 96)
        self._items: dict[Place, QListWidgetItem] = {}
        for place, name in place_names().items():
            self._items[place] = QListWidgetItem(name, self)
            self._items[place].setData(_PLACE, place)
        self.setCurrentRow(0)
        self.currentItemChanged.connect(self._announce)
        self.itemClicked.connect(self._announce)

    def mark(self, place: Place) -> None:
        self.setCurrentItem(self._items[place])

    def follow(self, overview: Overview) -> None:
        for place, item in self._items.items():
            item.setData(_COUNT, overview.counts[place])
            item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{item.text()}, {overview.counts[place]}")
        self._items["outbox"].setData(_IS_ALARMING, bool(overview.stuck))

    def keyboardSearch(self, search: str) -> None:
        """Letters belong to the shortcuts."""

    def _announce(self, item: QListWidgetItem) -> None:
        self.chosen.emit(item.data(_PLACE))


class _PlaceDelegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(0, option.fontMetrics.height() + 18)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        theme, is_alarming = colours(), index.data(_IS_ALARMING)
        is_selected = bool(option.state & QStyle.StateFlag.State_Selected)
        area = QRectF(option.rect).adjusted(8.5, 1.5, -8.5, -1.5)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if is_selected:
            painter.setPen(QColor(theme.accent if option.state & QStyle.StateFlag.State_HasFocus else theme.selection))
            painter.setBrush(QColor(theme.selection))
            painter.drawRoundedRect(area, 6, 6)
        ink = QColor(theme.danger if is_alarming else theme.accent if is_selected else theme.muted)
        icon = QRectF(area.left() + 7.5, area.center().y() - 9, 18, 18)
        paint_icon(painter, "danger" if is_alarming else index.data(_PLACE), icon, ink)
        area.adjust(33, 0, -9, 0)
        painter.setPen(QColor(theme.danger if is_alarming else theme.text))
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, index.data())
        if count := index.data(_COUNT):
            font = QFont(option.font)
            font.setBold(index.data(_PLACE) in ("review", "outbox"))
            painter.setFont(font)
            painter.setPen(ink)
            shown = str(count) if count < 1000 else f"{count // 1000}k"
            painter.drawText(area, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, shown)
        painter.restore()
