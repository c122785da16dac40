"""Words each row of a table so that it stands alone. A bare figure means nothing without its column's heading."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest
from typing import TYPE_CHECKING

from alfred.notices import Notice
from alfred.retrieve.formats import limits
from alfred.retrieve.formats.headings import is_label
from alfred.retrieve.formats.parts import CAPTION, ROW_GROUP, Heading, Paragraph, Part, Row, Table
from alfred.text.details import prices_in

if TYPE_CHECKING:
    from alfred.networks.matcher import Matcher

_MOST_CHARACTERS = 600
_SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "RMB": "¥", "CNY": "¥", "元": "¥"}
# Not in "Orders over £50", "£m" or "£'000", where it is no unit of the figures below.
_CURRENCY = re.compile(
    r"(?:(?:\b[A-Z]{1,2})?\$|[€£¥₹]|(?<![A-Za-z])(?:USD|EUR|GBP|RMB|CNY|CHF|AUD|CAD|NZD)|(?<=[(（])元)(?![\w'’]| \d)"
)
_FIGURE = re.compile(r"\d[\d.,' ]*(?:[-–] ?\d[\d.,]*)?")
_UNIT = re.compile(rf"{_CURRENCY.pattern}|%|\(\D+\)")
_ERROR = re.compile(r"#[A-Z/0]{3,}[!?]|#N/A")  # what a formula left in an exported sheet
_YEAR = re.compile(r"(?:19|20)\d\d")
_VALUES, _HEADINGS, _ALIKE = ("Free", "On request", "Included"), ("Price", "Quantity", "Duration"), 0.7
_UNPRICED = re.compile(r"(?i)poa|tb[acd]|n/a|[-–—]")
_DIGIT = re.compile(r"\d")
_WEEKDAY = re.compile(r"(?:mon|tue|wed|thu|fri|sat|sun)(?:\w*day)?s?\b", re.IGNORECASE)


def table_parts(table: Table, matcher: "Matcher") -> Iterator[Part]:
    rows = _tidied(table.rows)
    fullest = max((len(_filled(row)) for row in rows), default=0)
    if fullest < 2:
        yield from (Paragraph(cell) for row in rows for cell in _filled(row))
        return
    start = next(at for at, row in enumerate(rows) if _is_row(row) and 2 * sum(map(bool, row)) > fullest)
    above = [_worded([], _filled(row)) for row in rows[:start] if any(row)]
    if above and is_label(above[0]):
        yield Heading(CAPTION, above.pop(0))
    yield from map(Paragraph, above)
    yield from _body(rows[start:], matcher, is_marked=table.has_header and not any(map(_is_row, rows[:start])))
    yield Heading(CAPTION, "")


def _tidied(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """All of one width, with no empty column and no two empty rows together."""
    worded = [["" if _ERROR.fullmatch(cell) else " ".join(cell.split()) for cell in row] for row in rows]
    kept = [row for at, row in enumerate(worded) if any(row) or (at and any(worded[at - 1]))]
    used = sorted({at for row in kept for at, cell in enumerate(row) if cell})
    limits.check(len(kept) * len(used), limits.MOST_CELLS, Notice("documents.cells"))
    return [[row[at] if at < len(row) else "" for at in used] for row in kept]


def _filled(row: list[str]) -> list[str]:
    """A cell that is merged across the row counts once."""
    cells = [cell for cell in row if cell]
    return cells[:1] if len(set(cells)) == 1 and not _FIGURE.fullmatch(cells[0]) else cells


def _is_row(row: list[str]) -> bool:
    return len(_filled(row)) > 1


def _body(rows: list[list[str]], matcher: "Matcher", *, is_marked: bool) -> Iterator[Part]:
    header: list[str] = []
    header_rows: list[list[str]] = []
    may_begin = True  # a table, or a group of rows: at the top, or after a gap
    is_grouped = False
    for at, row in enumerate(rows):
        cells = _filled(row)
        if not cells:
            may_begin = True
        elif row in header_rows:  # its second line, or again on a new page
            continue
        elif len(cells) == 1:
            is_heading = is_label(cells[0]) and any(map(_is_row, rows[at + 1 : at + 3]))
            if is_heading and (may_begin or is_grouped or row.count(cells[0]) > 1 or rows[at - 1] in header_rows):
                yield Heading(ROW_GROUP, cells[0])
                may_begin = is_grouped = True
            elif row[0]:
                yield Paragraph(cells[0])
            else:
                yield Row(_worded(header, row))
        elif _renews(header, row) or (
            may_begin
            and (
                _heads_fewer_columns(header, row, below := _following(rows, at))
                or _is_header(row, below, matcher, is_first=at == 0, is_marked=is_marked and at == 0)
            )
        ):
            header, header_rows, may_begin = row, [row], False
            if at + 1 < len(rows) and _is_second_header(row, rows[at + 1]):
                header, header_rows = _joined(row, rows[at + 1]), [row, rows[at + 1]]
        else:
            may_begin = False
            yield from _row_parts(header, row)


def _renews(header: list[str], row: list[str]) -> bool:
    """The same columns for another group of things: "Extras | 1 day | 2 days" below "Package | 1 day | 2 days"."""
    repeated = [cell == name for name, cell in zip(header[1:], row[1:], strict=False) if cell]
    return len(repeated) > 1 and all(repeated) and not _has_prices(row)


def _heads_fewer_columns(header: list[str], row: list[str], below: list[list[str]]) -> bool:
    """A small table in the grid of a larger one: "Tuition | | 1 person | 2 sharing" above nothing but amounts."""
    used = [at for at, cell in enumerate(row) if cell]
    is_of_amounts = all(_is_price(each[at]) for each in below for at in used[1:])
    has_its_columns = all([at for at, cell in enumerate(each) if cell] == used for each in below)
    is_narrower = 2 < len(used) < sum(map(bool, header))
    return bool(below) and is_narrower and has_its_columns and is_of_amounts and not _has_prices(row)


def _has_prices(row: list[str]) -> bool:
    return any(map(_is_price, row[1:]))


def _is_price(cell: str) -> bool:
    return bool(_FIGURE.fullmatch(cell) or prices_in(cell))


def _following(rows: list[list[str]], at: int) -> list[list[str]]:
    """Some rows of the same table."""
    following: list[list[str]] = []
    for row in rows[at + 1 : at + 20]:
        if following and not any(row):
            break
        is_its_heading = row == rows[at] or (any(map(_has_prices, following)) and _renews(rows[at], row))
        following += [row] if _is_row(row) and not is_its_heading else []
    return following


def _is_header(row: list[str], below: list[list[str]], matcher: "Matcher", *, is_first: bool, is_marked: bool) -> bool:
    if is_marked or not below:
        return is_marked and bool(below)
    columns = [(head, [each[at] for each in below if each[at]]) for at, head in enumerate(row) if head]
    if row[0].endswith((":", "：", "?", "？")) or any(head in cells for head, cells in columns):
        return False
    figured = [(head, cells) for head, cells in columns if _DIGIT.search(head) and not _YEAR.fullmatch(head)]
    if any(_shape(head) in map(_shape, cells) for head, cells in figured):
        return False
    if any(_CURRENCY.search(head) for head in row[1:]):  # then the name of the group may hold a figure
        figured = [(head, cells) for head, cells in figured if head != row[0]]
    if figured and not is_first:
        return False
    if is_first and len(row) > 2:
        return True
    if _WEEKDAY.match(row[0]):  # opening hours, which begin with a closed day
        return False
    names_amounts = [
        bool(_CURRENCY.search(head)) or 2 * sum(map(_is_amount, cells)) > len(cells) for head, cells in columns[1:]
    ]
    fits = not figured and any(names_amounts) and all(sum(map(bool, each)) <= len(columns) for each in below)
    return fits and not (len(columns) == 2 and _stands_for_an_amount(columns[1][0], matcher))


def _stands_for_an_amount(cell: str, matcher: "Matcher") -> bool:
    """Above a column of prices, "Free" is one of them, and "Fee" is their heading."""
    likeness = partial(matcher.likeness, cell)
    return bool(_UNPRICED.fullmatch(cell)) or max(map(likeness, _VALUES)) > max(_ALIKE, *map(likeness, _HEADINGS))


def _is_amount(cell: str) -> bool:
    return bool(_DIGIT.search(cell[:8])) and len(cell) < 30


def _shape(cell: str) -> str:
    """The same for "£4.50" and "£1,200", and for "2 hours" and "4 weeks"."""
    return re.sub(r"[^\W\d]+", "a", re.sub(r"\d[\d.,]*", "9", cell))


def _is_second_header(upper: list[str], lower: list[str]) -> bool:
    """As where "Price" spans "Small" and "Large", or stands over its unit."""
    if not lower[0] and any(lower) and all(_UNIT.fullmatch(cell) for cell in lower if cell):
        return True
    spans = any(lower[at] and upper[at] in ("", upper[at - 1]) for at in range(1, len(upper)))
    has_figures = any(_DIGIT.search(cell) for cell in lower)
    return spans and _is_row(lower) and (lower[0] in ("", upper[0]) or (upper[0] == upper[1] and not has_figures))


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    names, spanning = [], ""
    for above, below in zip(upper, lower, strict=True):
        spanning = above or spanning
        if not _CURRENCY.fullmatch(below):
            names.append(" ".join(dict.fromkeys(filter(None, (spanning, below)))))
        else:
            names.append(spanning if _CURRENCY.search(spanning) else f"{spanning} ({below})")
    return names


def _row_parts(header: list[str], row: list[str]) -> Iterator[Part]:
    cells = _filled(row)
    if len(cells) == 2 and cells[0].endswith(("?", "？")):
        yield from (Heading(ROW_GROUP + 1, cells[0]), Paragraph(cells[1]), Heading(ROW_GROUP + 1, ""))
    elif len(text := _worded(header, row)) <= _MOST_CHARACTERS:
        yield Row(text)
    else:
        # Each fragment of a long row must still say what it is about.
        subject, *rest = _named_cells(header, row)
        yield Heading(ROW_GROUP + 1, subject) if len(subject) < _MOST_CHARACTERS / 4 else Paragraph(subject)
        yield from map(Paragraph, rest)
        yield Heading(ROW_GROUP + 1, "")


def _worded(header: list[str], row: list[str]) -> str:
    cells = _named_cells(header, row)
    return f"{cells[0].rstrip(':： ')}: {cells[1]}" if len(cells) == 2 and not header else " | ".join(cells)


def _named_cells(header: list[str], row: list[str]) -> list[str]:
    return [_named(name, cell) for name, cell in zip_longest(header, row, fillvalue="") if cell]


def _named(column: str, cell: str) -> str:
    if (currency := _CURRENCY.search(column)) and _FIGURE.fullmatch(cell):
        symbol = _SYMBOLS.get(currency[0], currency[0])
        cell = f"{symbol} {cell}" if symbol.isalpha() else symbol + cell
        before, after = column[: currency.start()], column[currency.end() :]
        if before.endswith(("(", "[", "（")) and not after.startswith("/"):
            column = re.sub(r" ?[(\[（][)\]）]", "", before + after.lstrip(", ")) or currency[0]
        elif not after and before.istitle():
            column = before.rstrip(" ,/_-")
    return f"{column.rstrip(':： ')}: {cell}" if column else cell
