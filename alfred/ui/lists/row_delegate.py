"""Paints one line of the list."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPixmap, QPixmapCache
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from alfred.ui.lists.rows import Row, RowModel, Tag
from alfred.ui.theme import colours

_SIDE, _TOP, _LEADING = 16, 10, 3
_ONE_LINE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


class RowDelegate(QStyledItemDelegate):
    def __init__(self, model: RowModel) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(0, 4 * (option.fontMetrics.height() + _LEADING) + 2 * _TOP + 2)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        """Scrolling repaints every row in view, so each is drawn once and kept as a picture."""
        row, ratio = self._model.rows[index.row()], painter.device().devicePixelRatioF()
        state = option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_HasFocus)
        words = (row.person, row.when, row.subject, row.snippet, row.tags, row.account)
        key = repr((words, state.value, option.rect.size().toTuple(), ratio, option.font.key(), colours().surface))
        if not QPixmapCache.find(key, picture := QPixmap()):
            picture = QPixmap(option.rect.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(QColor(colours().surface))
            with QPainter(picture) as onto_picture:
                _paint_row(onto_picture, row, option)
            QPixmapCache.insert(key, picture)
        painter.drawPixmap(option.rect.topLeft(), picture)


def _paint_row(painter: QPainter, row: Row, option: QStyleOptionViewItem) -> None:
    theme, area = colours(), QRect(QPoint(), option.rect.size())
    if option.state & QStyle.StateFlag.State_Selected:
        painter.fillRect(area, QColor(theme.selection))
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.fillRect(QRect(area.left(), area.top(), 3, area.height()), QColor(theme.accent))
    else:
        painter.fillRect(QRect(area.left() + _SIDE, area.bottom(), area.width(), 1), QColor(theme.line))

    strong, small = QFont(option.font), QFont(option.font)
    strong.setWeight(QFont.Weight.DemiBold)
    small.setPointSizeF(small.pointSizeF() * 0.9)
    step = option.fontMetrics.height() + _LEADING
    line = QRect(area.left() + _SIDE, area.top() + _TOP - 1, area.width() - 2 * _SIDE, step)
    time = row.when
    time_width = QFontMetrics(small).horizontalAdvance(time) + 2
    _write(painter, line.adjusted(line.width() - time_width, 0, 0, 0), time, small, theme.muted)
    _write(painter, line.adjusted(0, 0, -time_width - 8, 0), row.person, strong, theme.text)
    _write(painter, line.translated(0, step), row.subject, option.font, theme.text)
    _write(painter, line.translated(0, 2 * step), row.snippet, option.font, theme.muted)
    line.translate(0, 3 * step + 4)
    line.setLeft(_paint_tags(painter, line, row.tags, small))
    _write(painter, line, row.account, small, theme.muted)


def _write(painter: QPainter, area: QRect, text: str, font: QFont, colour: str) -> None:
    if not text:
        return
    painter.setFont(font)
    painter.setPen(QColor(colour))
    # Each line runs in the direction of its own script, so Arabic begins at the right and loses its end at the left.
    painter.setLayoutDirection(Qt.LayoutDirection.LayoutDirectionAuto)
    painter.drawText(area, _ONE_LINE, QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, area.width()))


def _paint_tags(painter: QPainter, line: QRect, tags: tuple[Tag, ...], font: QFont) -> int:
    """Returns where they end."""
    theme, left = colours(), line.left()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(font)
    for text, tone in tags:
        area = QRect(left, line.top(), QFontMetrics(font).horizontalAdvance(text) + 12, line.height())
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.wash(tone))
        painter.drawRoundedRect(area, 4, 4)
        painter.setPen(theme.ink(tone))
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)
        left = area.right() + 6
    return left
