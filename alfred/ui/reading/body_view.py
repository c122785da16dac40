"""The body of a message. It is as tall as its text, and loads nothing."""

import math
from collections.abc import Mapping

from PySide6.QtCore import QEvent, QSizeF, Qt, QUrl, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QTextBrowser

from alfred.domain.blocks import Block, Image
from alfred.ui.reading.block_writer import BlockWriter
from alfred.ui.reading.links import follow_link
from alfred.ui.theme import colours
from alfred.ui.wording import tr

_FIRST_BUDGET = 60_000


class BodyView(QTextBrowser):
    written = Signal(bool)  # whether some of the message was left out

    def __init__(self) -> None:
        super().__init__()
        self._blocks: tuple[Block, ...] = ()
        self._pictures: Mapping[Image, QImage] = {}
        self._budget = _FIRST_BUDGET
        self._spelled_out: set[str] = set()
        self._colours = colours()
        self.setObjectName("body")
        self.setAccessibleName(tr("Message text"))
        self.setOpenLinks(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(0)
        self.document().setIndentWidth(24)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.anchorClicked.connect(self._follow)

    def show_blocks(self, blocks: tuple[Block, ...]) -> None:
        self._blocks, self._pictures, self._budget = blocks, {}, _FIRST_BUDGET
        self._write()

    def show_pictures(self, blocks: tuple[Block, ...], pictures: Mapping[Image, QImage]) -> None:
        if blocks is self._blocks:
            self._pictures = pictures
            self._write()

    def show_more(self) -> None:
        self._budget *= 4
        self._write()

    def loadResource(self, type: int, name: QUrl | str) -> QImage:
        """Given nothing, Qt would look for a file of that name itself."""
        blank = QImage(1, 1, QImage.Format.Format_ARGB32)
        blank.fill(Qt.GlobalColor.transparent)
        return blank

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange) and self._colours != colours():
            self._write()

    def _write(self) -> None:
        self._colours = colours()
        self.document().clear()
        writer = BlockWriter(self.document(), self._pictures, self._budget)
        writer.write(self._blocks)
        self._spelled_out = writer.spelled_out_links
        self._fit(self.document().size())
        self.written.emit(writer.is_cut_short)

    def _fit(self, size: QSizeF) -> None:
        self.setFixedHeight(math.ceil(size.height()) + self.horizontalScrollBar().sizeHint().height())

    def _follow(self, url: QUrl) -> None:
        link = bytes(url.toEncoded().data()).decode("ascii")
        follow_link(self, link, is_spelled_out=link in self._spelled_out)
