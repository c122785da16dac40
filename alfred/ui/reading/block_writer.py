"""Writes a message's blocks into a document through a cursor, so that no markup is ever parsed."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QImage,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextImageFormat,
    QTextLength,
    QTextList,
    QTextListFormat,
    QTextTableCellFormat,
    QTextTableFormat,
)

from alfred.domain.blocks import Block, Heading, Image, ItemList, Paragraph, Quote, Rule, Span, Table
from alfred.ui.plain import tooltip
from alfred.ui.reading.links import real_target
from alfred.ui.theme import colours
from alfred.ui.wording import tr

_GAP = 10
_LINE_PERCENT = 125
_LARGEST_PICTURE = QSize(600, 480)
_COST_OF_A_BLOCK, _COST_OF_A_SPAN = 40, 20  # in characters
_DEEPEST_QUOTE = 4  # Qt lays each level out several times over
_FULL_WIDTH = QTextLength(QTextLength.Type.PercentageLength, 100)
_SOLID = QTextFrameFormat.BorderStyle.BorderStyle_Solid


class BlockWriter:
    """Stops after about `budget` characters, as laying out an enormous message would stall the window."""

    def __init__(self, document: QTextDocument, pictures: Mapping[Image, QImage], budget: int) -> None:
        self.is_cut_short = False
        self.spelled_out_links: set[str] = set()
        self._document = document
        self._pictures = pictures
        self._budget = budget
        self._cursor = QTextCursor(document)
        self._is_block_unused = True
        self._quote_depth = 0
        self._list_depth = 0

    def write(self, blocks: Sequence[Block]) -> None:
        self._cursor.beginEditBlock()
        self._blocks(blocks)
        self._cursor.endEditBlock()

    def _blocks(self, blocks: Sequence[Block]) -> None:
        for block in blocks:
            if not self._afford(_COST_OF_A_BLOCK):
                return
            match block:
                case Paragraph():
                    self._begin_block()
                    self._spans(block.spans, self._plain_format())
                case Heading():
                    self._heading(block)
                case ItemList():
                    self._list(block)
                case Quote():
                    self._quote(block)
                case Table():
                    self._table(block)
                case Image():
                    self._image(block)
                case Rule():
                    self._rule()

    def _afford(self, cost: int) -> bool:
        self.is_cut_short = self.is_cut_short or self._budget <= 0
        self._budget -= cost
        return not self.is_cut_short

    def _begin_block(self, top: int = 0, line_percent: int = _LINE_PERCENT) -> QTextBlockFormat:
        shape = QTextBlockFormat()
        shape.setTopMargin(top)
        shape.setBottomMargin(3 if self._list_depth else _GAP)
        shape.setIndent(self._list_depth)
        shape.setLineHeight(line_percent, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        if self._is_block_unused:
            self._cursor.setBlockFormat(shape)
        else:
            self._cursor.insertBlock(shape, self._plain_format())
        self._is_block_unused = False
        return shape

    def _plain_format(self) -> QTextCharFormat:
        look = QTextCharFormat()
        look.setForeground(QColor(colours().muted if self._quote_depth else colours().text))
        return look

    def _spans(self, spans: Sequence[Span], base: QTextCharFormat) -> None:
        for span in spans:
            text = span.text[: max(self._budget, 0)]
            if not self._afford(len(span.text) + _COST_OF_A_SPAN):
                return
            self.is_cut_short = text != span.text
            look = QTextCharFormat(base)
            look.setFontItalic(span.italic)
            if span.bold:
                look.setFontWeight(QFont.Weight.Bold)
            if span.code:
                look.setFontFamilies([QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()])
            if target := real_target(span.link):
                look.setAnchor(True)
                look.setAnchorHref(target)
                look.setToolTip(tooltip(target))
                look.setForeground(QColor(colours().accent))
                look.setFontUnderline(True)
                if text == target:
                    self.spelled_out_links.add(target)
            self._cursor.insertText(text.replace("\n", "\u2028"), look)

    def _heading(self, heading: Heading) -> None:
        self._begin_block(top=6)
        look = self._plain_format()
        look.setFontWeight(QFont.Weight.DemiBold)
        look.setFontPointSize(self._document.defaultFont().pointSizeF() * {1: 1.3, 2: 1.15}.get(heading.level, 1))
        self._spans(heading.spans, look)

    def _list(self, items: ItemList) -> None:
        self._list_depth += 1
        shape = QTextListFormat()
        shape.setStyle(QTextListFormat.Style.ListDecimal if items.ordered else QTextListFormat.Style.ListDisc)
        shape.setIndent(self._list_depth)
        written: QTextList | None = None
        for item in items.items:
            if not self._afford(_COST_OF_A_BLOCK):
                break
            marker = self._begin_block()
            marker.setIndent(0)
            self._cursor.setBlockFormat(marker)
            if written is None:
                written = self._cursor.createList(shape)
            else:
                written.add(self._cursor.block())
            if item and isinstance(item[0], Paragraph | Heading):
                self._spans(item[0].spans, self._plain_format())
                item = item[1:]
            self._blocks(item)
        self._list_depth -= 1
        if not self._list_depth:
            closing = QTextBlockFormat()
            closing.setBottomMargin(_GAP)
            self._cursor.mergeBlockFormat(closing)

    def _quote(self, quote: Quote) -> None:
        if self._quote_depth >= _DEEPEST_QUOTE:
            self._blocks(quote.blocks)
            return
        frame = self._table_format()
        frame.setWidth(_FULL_WIDTH)
        table = self._cursor.insertTable(1, 1, frame)
        bar = QTextTableCellFormat()
        bar.setLeftBorder(2)
        bar.setLeftBorderStyle(_SOLID)
        bar.setLeftBorderBrush(QColor(colours().outline))
        bar.setLeftPadding(12)
        table.cellAt(0, 0).setFormat(bar)
        self._is_block_unused = True
        self._quote_depth += 1
        self._blocks(quote.blocks)
        self._quote_depth -= 1
        self._leave(table.lastPosition())

    def _table(self, block: Table) -> None:
        columns = max(map(len, block.rows), default=0)
        if not columns:
            return
        rows = block.rows[: max(self._budget, 0) // (columns * _COST_OF_A_BLOCK) + 1]
        frame = self._table_format()
        frame.setCellPadding(5)
        table = self._cursor.insertTable(len(rows), columns, frame)
        underline = QTextTableCellFormat()
        underline.setBottomBorder(1)
        underline.setBottomBorderStyle(_SOLID)
        underline.setBottomBorderBrush(QColor(colours().line))
        underline.setRightPadding(16)
        for row_number, cells in enumerate(rows):
            for column_number in range(columns):
                cell = table.cellAt(row_number, column_number)
                cell.setFormat(underline)
                self._cursor.setPosition(cell.firstPosition())
                self._spans(cells[column_number] if column_number < len(cells) else (), self._plain_format())
        self._budget -= len(rows) * columns * _COST_OF_A_BLOCK
        self.is_cut_short = self.is_cut_short or len(rows) < len(block.rows)
        self._leave(table.lastPosition())

    def _table_format(self) -> QTextTableFormat:
        frame = QTextTableFormat()
        frame.setBorder(0)
        frame.setBorderCollapse(True)
        frame.setCellSpacing(0)
        frame.setCellPadding(0)
        frame.setTopMargin(0 if self._is_block_unused else _GAP)
        frame.setBottomMargin(_GAP)
        return frame

    def _leave(self, last_position: int) -> None:
        """Qt keeps an empty block after every table, which the next block takes over."""
        self._cursor.setPosition(last_position + 1)
        self._is_block_unused = True

    def _image(self, image: Image) -> None:
        self._begin_block(line_percent=100)
        if (picture := self._pictures.get(image)) is None:
            self._spans([Span(f"[{image.description or tr('Picture')}]", italic=True)], self._plain_format())
            return
        name = f"picture:{picture.cacheKey()}"
        self._document.addResource(QTextDocument.ResourceType.ImageResource.value, QUrl(name), picture)
        size = picture.size().scaled(picture.size().boundedTo(_LARGEST_PICTURE), Qt.AspectRatioMode.KeepAspectRatio)
        look = QTextImageFormat()
        look.setName(name)
        look.setWidth(max(size.width(), 1))
        look.setMaximumWidth(_FULL_WIDTH)
        look.setToolTip(tooltip(image.description))
        self._cursor.insertImage(look)

    def _rule(self) -> None:
        shape = self._begin_block(line_percent=40)
        shape.setProperty(QTextFormat.Property.BlockTrailingHorizontalRulerWidth, _FULL_WIDTH)
        shape.setBackground(QColor(colours().line))
        self._cursor.setBlockFormat(shape)
