"""The words of a PDF's page, gathered into lines and cells by where they stand."""

import math
import re
from collections import Counter
from ctypes import create_string_buffer
from dataclasses import dataclass
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from alfred.retrieve.formats.columns import BULLET, Cell

_WORD = re.compile(r"[^\s\x00-\x1f\ufffe]+[\x02\ufffe]?")  # PDFium ends a word so where a hyphen ends the line
_LEADER = re.compile(r"\.{4,}|…{2,}")
_CELL_GAP = 0.75  # in heights of the line; spaces in justified text stay below it
_PROSE_LETTERS, _PROSE_LINES = 28, 6


class _Word(NamedTuple):
    left: float
    right: float
    top: float  # from the top of the page
    height: float
    text: str
    is_bold: bool


@dataclass(frozen=True, slots=True)
class Line:
    cells: tuple[Cell, ...]
    top: float
    height: float
    is_bold: bool
    edge: float  # how far it is from the top or foot of the page, as a share of the page

    @property
    def text(self) -> str:
        return " ".join(cell.text for cell in self.cells)


def page_lines(page: Any) -> tuple[list[Line], str]:
    """With the words that run in another direction, as a watermark's do."""
    text_page = page.get_textpage()
    handle = text_page.raw
    codes = (pdfium.FPDFText_GetUnicode(handle, at) for at in range(text_page.count_chars()))
    found = list(_WORD.finditer(_LEADER.sub(lambda dots: " " * len(dots[0]), "".join(map(chr, codes)))))
    angles = [round(math.degrees(pdfium.FPDFText_GetCharAngle(handle, each.start())) / 45) % 8 for each in found]
    upright = Counter(angles).most_common(1)[0][0] if found else 0
    _, _, top, bottom = _turned(page.get_bbox(), upright)
    words = [_word(handle, each, upright, top) for each, angle in zip(found, angles, strict=True) if angle == upright]
    aslant = " ".join(each[0] for each, angle in zip(found, angles, strict=True) if angle != upright)
    return _in_reading_order(words, bottom - top), _mended(aslant)


def _turned(box: tuple[float, float, float, float], eighths: int) -> tuple[float, float, float, float]:
    """Left, right, top and bottom as the text reads, with the last two growing down the page."""
    left, bottom, right, top = box
    return (
        (left, right, -top, -bottom),
        (-top, -bottom, -right, -left),
        (-right, -left, bottom, top),
        (bottom, top, left, right),
    )[eighths // 2]


def _word(handle: Any, found: re.Match[str], eighths: int, page_top: float) -> _Word:
    boxes, box, font = [], pdfium.FS_RECTF(), create_string_buffer(128)
    for at in (found.start(), found.end() - 1):
        pdfium.FPDFText_GetLooseCharBox(handle, at, box)
        boxes.append(_turned((box.left, box.bottom, box.right, box.top), eighths))
    pdfium.FPDFText_GetFontInfo(handle, found.start(), font, len(font), None)
    (left, _, top, bottom), (_, right, _, _) = boxes
    return _Word(left, right, top - page_top, max(bottom - top, 1), _mended(found[0]), b"bold" in font.value.lower())


def _mended(text: str) -> str:
    """PDFium gives UTF-16, whose halves must be paired."""
    hyphenated = text.replace("\x02", "-").replace("\ufffe", "-")
    return hyphenated.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _in_reading_order(words: list[_Word], page_height: float) -> list[Line]:
    """Two columns of prose are read one after the other. They are no table."""
    rows = _rows(words)
    lines = [_line(row, page_height) for row in rows]
    cells = [cell for line in lines for cell in line.cells]
    middle = (min(cell.left for cell in cells) + max(cell.right for cell in cells)) / 2 if cells else 0
    for side in ([each for each in cells if each.right < middle], [each for each in cells if each.left > middle]):
        if sum(len(each.text) >= _PROSE_LETTERS for each in side) < max(_PROSE_LINES, 0.6 * len(side)):
            return lines
    if sum(each.text[0].islower() for each in cells) < len(cells) / 4:  # prose wraps in the middle of sentences
        return lines
    ordered: list[list[_Word]] = []
    beside: list[_Word] = []
    for row, line in zip(rows, lines, strict=True):
        if any(cell.left <= middle <= cell.right for cell in line.cells):
            ordered += [*_rows(beside), row]
            beside = []
        else:
            ordered += _rows([word for word in row if word.left < middle])
            beside += [word for word in row if word.left >= middle]
    return [_line(row, page_height) for row in (*ordered, *_rows(beside))]


def _rows(words: list[_Word]) -> list[list[_Word]]:
    rows: list[list[_Word]] = []
    for word in sorted(words, key=lambda each: each.top + each.height / 2):
        if rows and word.top + word.height / 2 < rows[-1][0].top + rows[-1][0].height:
            rows[-1].append(word)
        else:
            rows.append([word])
    return [sorted(row) for row in rows]


def _line(words: list[_Word], page_height: float) -> Line:
    usual = max(words, key=lambda word: len(word.text))
    groups = [[words[0]]]
    for at, word in enumerate(words[1:]):
        follows_bullet = at == 0 and BULLET.fullmatch(words[0].text)
        if word.left - groups[-1][-1].right > _CELL_GAP * usual.height and not follows_bullet:
            groups.append([])
        groups[-1].append(word)
    cells = tuple(Cell(each[0].left, each[-1].right, " ".join(word.text for word in each)) for each in groups)
    edge = min(usual.top + usual.height, page_height - usual.top) / max(page_height, 1)
    return Line(cells, usual.top, usual.height, all(word.is_bold for word in words), edge)
