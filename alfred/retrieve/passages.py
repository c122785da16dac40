"""Splits the owner's documents into passages that each hold about one fact."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, groupby
from typing import TYPE_CHECKING

from alfred.domain.replies import Passage
from alfred.notices import Notice
from alfred.retrieve.formats import limits
from alfred.retrieve.formats.headings import with_headings
from alfred.retrieve.formats.parts import CAPTION, Heading, Paragraph, Part, Row, Table
from alfred.retrieve.formats.tables import table_parts
from alfred.retrieve.place import Place, setting_line
from alfred.text.details import prices_in

if TYPE_CHECKING:
    from alfred.networks.matcher import Matcher

SPLITTER_VERSION = 9  # raise it with any change to the passages of some file, and all files are read again

_FRAGMENTS_OF_A_FOOTNOTE = 2
_TABLES_END = Heading(CAPTION, "")


def document_passages(parts: list[Part], file_name: str, matcher: "Matcher") -> list[Passage]:
    """With secrets masked. Raises `Unreadable` if there are too many."""
    limits.check(
        sum(isinstance(part, Paragraph) for part in parts), 2 * limits.MOST_PASSAGES, Notice("documents.paragraphs")
    )
    place = Place(file_name)
    read: list[tuple[Part, list[Passage]]] = []
    count = 0
    for whole in with_headings(parts):
        for part in table_parts(whole, matcher) if isinstance(whole, Table) else [whole]:
            read.append((part, list(place.passages(part))))
            count += len(read[-1][1])
            limits.check(count, limits.MOST_PASSAGES, Notice("documents.passages"))
    return list(_with_footnotes(read, file_name))


def _with_footnotes(read: list[tuple[Part, list[Passage]]], file_name: str) -> Iterator[Passage]:
    """The paragraph below a list or a table may be a warning about it, unless it has prices or a list of its own."""
    runs = [(is_listed, list(run)) for is_listed, run in groupby(read, lambda each: _is_listed(each[0]))]
    for at, (is_listed, run) in enumerate(runs):
        below = [each for each in runs[at + 1][1] if each[0] != _TABLES_END] if is_listed and at + 1 < len(runs) else []
        is_footnote = len(below) > 1 or (below and at + 2 == len(runs))
        lines = [each.text for each in below[0][1][:_FRAGMENTS_OF_A_FOOTNOTE]] if is_footnote else []
        settings = [f"{file_name}. {setting_line(each)}" for each in lines if not prices_in(each)]
        for passage in chain.from_iterable(passages for _, passages in run):
            yield replace(passage, setting="\n".join([passage.setting, *settings]))


def _is_listed(part: Part) -> bool:
    return isinstance(part, Row) or (isinstance(part, Paragraph) and part.depth > 0)
