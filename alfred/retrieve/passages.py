"""Splits the owner's documents and letters into passages that each hold about one fact."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from alfred.text.sentences import blocks_of, sentences_of

_USUAL_BYTES = 170
_MOST_CHARACTERS = 600
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n|<!--.*?-->", re.DOTALL)
_HEADING = re.compile(r"(#{1,6})\s+(.*?)[\s#]*")
_UNDERLINED = re.compile(r"(?m)^(\S.*)\n(?:(=){3,}|-{3,})[ \t]*$")
_BOLD_HEADING = re.compile(r"(\*\*|__)(?:Q[:.] )?([^*_]+[?？]|[^*_\d.]+?):?\1:?")
_RUN_IN_HEADING = re.compile(r"(?m)^(\*\*|__)([^*_\d.\n]{2,30})\.\1 +(?=\S)")
_TABLE_RULE = re.compile(r"[\s|:*_=-]+")
_EMPHASIS = re.compile(r"\*\*|(?<!\w)__|__(?!\w)|`|(?<![\w*])\*(?=\S)|(?<=\S)\*(?![\w*])|^\s*> ?")
_LINK = re.compile(r"!?\[([^\]]*)\]\((\S+?)\)")
_PARAGRAPH_BREAK = re.compile(r"(?<![?？:：\n])\n{2,}")  # a question or a lead-in stays with what follows
_CURRENCY = re.compile(r"[$€£¥]|\b(?:USD|EUR|GBP)\b")
_SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£"}
_SAYS_NOTHING = re.compile(r"|price|fee|rate|cost|notes?|details|description", re.IGNORECASE)
_FAQ_MARK = re.compile(r"^(?:[QA]|问|答)[:：.]\s*")
_ANSWERED_IN_LINE = re.compile(r"([^.!?。]{8,}(?:\?(?= )|？))\s*(\S.*)")


def document_passages(markdown: str) -> list[tuple[str, str]]:
    """Pairs of heading and text. Plain text reads as Markdown with no marks."""
    text = _UNDERLINED.sub(lambda found: f"{'#' if found[2] else '##'} {found[1]}", _FRONT_MATTER.sub("", markdown))
    return [passage for heading, lines in _sections(text) for passage in _section_passages(heading, lines)]


def short_pieces(block: str) -> Iterator[str]:
    piece = ""
    for sentence in sentences_of(block):
        is_an_aside = sentence.startswith("(") and sentence.endswith(")")
        if len(piece) > 30 and (is_an_aside or len(f"{piece} {sentence}".encode()) > _USUAL_BYTES):
            yield piece
            piece = ""
        piece = f"{piece} {sentence}".strip()
        while len(piece) > _MOST_CHARACTERS:
            cut = piece.rfind(" ", _MOST_CHARACTERS // 2, _MOST_CHARACTERS) + 1 or _MOST_CHARACTERS
            yield piece[:cut].strip()
            piece = piece[cut:]
    if piece:
        yield piece


def _sections(text: str) -> Iterator[tuple[str, list[str]]]:
    path: dict[int, str] = {}
    lines: list[str] = []
    for line in _RUN_IN_HEADING.sub(r"**\2**\n", text).splitlines():
        heading = _HEADING.fullmatch(line.strip()) or _BOLD_HEADING.fullmatch(line.strip())
        if not heading:
            lines.append(line)
            continue
        yield _heading_of(path), lines
        level, title = heading[1].count("#") or 7, heading[2]
        path = {above: name for above, name in path.items() if above < level} | {level: _plain(title)}
        lines = []
    yield _heading_of(path), lines


def _heading_of(path: dict[int, str]) -> str:
    """A document's title says little where there is a nearer heading, and nothing adds to a question."""
    names = [name for level, name in path.items() if level > 1] or list(path.values())
    return names[-1] if names and names[-1].endswith(("?", "？")) else " > ".join(names[-2:])


def _section_passages(heading: str, lines: list[str]) -> Iterator[tuple[str, str]]:
    for paragraph in _PARAGRAPH_BREAK.split("\n".join(line.rstrip() for line in lines)):
        rows = [line for line in paragraph.splitlines() if line.count("|") > 1 or "\t" in line.strip()]
        yield from ((heading, row) for row in _table_rows(rows))
        prose = [_plain(line) for line in paragraph.splitlines() if line not in rows]
        yield from _prose_passages(heading, blocks_of("\n".join(_kept_apart(prose))))


def _kept_apart(lines: list[str]) -> Iterator[str]:
    for line in lines:
        yield line
        if line.endswith(("?", "？", ":", "：")):
            yield ""


def _prose_passages(heading: str, blocks: list[str]) -> Iterator[tuple[str, str]]:
    lead = ""  # a question, or the words that introduce a list
    for block in (_FAQ_MARK.sub("", block) for block in blocks if not _TABLE_RULE.fullmatch(block)):
        if block.endswith(("?", "？", ":", "：")) and len(block) < _USUAL_BYTES and block != blocks[-1]:
            lead = block if block.endswith(("?", "？")) else f"{heading} > {block[:-1]}".removeprefix(" > ")
        elif answered := _ANSWERED_IN_LINE.fullmatch(block):
            yield from ((answered[1], piece) for piece in short_pieces(_FAQ_MARK.sub("", answered[2])))
        else:
            yield from ((lead or heading, piece) for piece in short_pieces(block))


def _table_rows(lines: list[str]) -> Iterator[str]:
    """A bare number means nothing without its column's name."""
    has_header = len(lines) > 1 and bool(_TABLE_RULE.fullmatch(lines[1]))
    rows = [re.split(r"\s*[|\t]\s*", _plain(line).strip("| \t")) for line in lines if not _TABLE_RULE.fullmatch(line)]
    names = rows.pop(0) if has_header and rows else []
    for first, *rest in rows:
        cells = [_named(name, cell) for name, cell in zip_longest(names[1:], rest, fillvalue="") if cell]
        yield " | ".join([first, *cells])[:_MOST_CHARACTERS]


def _named(column: str, cell: str) -> str:
    if (currency := _CURRENCY.search(column)) and cell[0].isdigit():
        cell = _SYMBOLS.get(currency[0], currency[0]) + cell
        column = _CURRENCY.sub("", column).strip(" ()")
    return cell if _SAYS_NOTHING.fullmatch(column) else f"{column}: {cell}"


def _plain(line: str) -> str:
    linked = _LINK.sub(lambda link: link[2] if link[1] in ("", link[2]) else f"{link[1]} ({link[2]})", line)
    return _EMPHASIS.sub("", linked).rstrip()
