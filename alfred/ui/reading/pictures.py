"""Decodes the pictures that a message carries. Any thread may call these."""

from collections.abc import Iterator, Sequence
from itertools import islice

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QImage, QImageReader

from alfred.domain.blocks import Block, Image, ItemList, Quote

# Qt is never left to guess the format: an SVG or a PDF can name other files.
_FORMATS = {b"\x89PNG": b"png", b"\xff\xd8\xff": b"jpeg", b"GIF8": b"gif", b"RIFF": b"webp"}
_MOST_PICTURES = 40
_MOST_PIXELS = 50_000_000
_LARGEST = QSize(1200, 1200)


def images_in(blocks: Sequence[Block]) -> Iterator[Image]:
    for block in blocks:
        if isinstance(block, Image):
            yield block
        elif isinstance(block, Quote):
            yield from images_in(block.blocks)
        elif isinstance(block, ItemList):
            for item in block.items:
                yield from images_in(item)


def decode_pictures(blocks: Sequence[Block]) -> dict[Image, QImage]:
    """One that is damaged, too large or of another kind is left out."""
    decoded = {image: _decode(image.content) for image in islice(images_in(blocks), _MOST_PICTURES)}
    return {image: picture for image, picture in decoded.items() if not picture.isNull()}


def _decode(content: bytes) -> QImage:
    kind = next((kind for start, kind in _FORMATS.items() if content.startswith(start)), None)
    if kind is None:
        return QImage()
    source = QBuffer()
    source.setData(content)
    reader = QImageReader(source, kind)
    reader.setAutoDetectImageFormat(False)
    reader.setAutoTransform(True)
    size = reader.size()
    if size.isEmpty() or size.width() * size.height() > _MOST_PIXELS:
        return QImage()
    if size.boundedTo(_LARGEST) != size:
        reader.setScaledSize(size.scaled(_LARGEST, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1)))
    return reader.read()
