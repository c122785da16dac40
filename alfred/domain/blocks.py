"""A message body for display. Sender markup is turned into these, so that it never reaches a markup parser in Qt."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Span:
    text: str  # may hold "\n" for a line break
    bold: bool = False
    italic: bool = False
    code: bool = False
    link: str = ""  # http, https or mailto only


@dataclass(frozen=True, slots=True)
class Paragraph:
    spans: tuple[Span, ...]


@dataclass(frozen=True, slots=True)
class Heading:
    level: int
    spans: tuple[Span, ...]


@dataclass(frozen=True, slots=True)
class ItemList:
    ordered: bool
    items: tuple[tuple[Block, ...], ...]


@dataclass(frozen=True, slots=True)
class Quote:
    blocks: tuple[Block, ...]


@dataclass(frozen=True, slots=True)
class Table:
    """A table of data: rows of cells of spans. Tables that only lay a page out are flattened instead."""

    rows: tuple[tuple[tuple[Span, ...], ...], ...]


@dataclass(frozen=True, slots=True)
class Image:
    """A picture carried in the message itself. Remote and local ones are never represented."""

    content: bytes
    description: str = ""


@dataclass(frozen=True, slots=True)
class Rule:
    """A horizontal line."""


Block = Paragraph | Heading | ItemList | Quote | Table | Image | Rule
