"""Follows a document from the top, and gives each passage its headings and the words above it that may be a warning."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from alfred.domain.replies import Passage
from alfred.retrieve.formats.parts import PLAIN_HEADING, TITLE, Heading, Margin, Paragraph, Part, Row
from alfred.retrieve.fragments import short_fragments
from alfred.text.details import prices_in
from alfred.text.masking import masked
from alfred.text.sentences import sentences_of

_AT_EACH_END = 2  # fragments of a paragraph, for a warning in it
_LONGEST_NAME, _LONGEST_NOTICE, _LONGEST_SETTING = 170, 120, 300
_CAPITALS = re.compile(r"\W{0,9}([A-Z][A-Z ,'&/]{4,40}[A-Z])\b")


@dataclass
class _Section:
    level: int
    heading: str
    opening: str = ""  # its first passage
    first_paragraph: list[str] = field(default_factory=list)


class Place:
    """Where in a document the reading has got to."""

    def __init__(self, file_name: str) -> None:
        self._file_name = file_name
        self._titles: list[str] = []
        self._sections = [_Section(TITLE, "")]
        self._margin = ""
        self._notices: list[str] = []  # what the document says before its first section
        self._is_opening = True
        self._lead = ""  # may be a warning that has not the form of a heading
        self._label = ""  # may be one too
        self._close = ""  # and so may the last words of a paragraph that is split
        self._paragraph: list[str] = []  # the one being read
        self._introduction: list[str] = []  # the paragraph above a list or a table

    def passages(self, part: Part) -> Iterator[Passage]:
        if isinstance(part, Margin):
            self._margin = setting_line(part.text)
        elif isinstance(part, Heading):
            self._enter(part.level, setting_line(part.text))
        elif isinstance(part, Paragraph | Row):
            # A heading such as "Door code" may be all that shows the text below it to be a secret.
            text = masked(f"{self._sections[-1].heading}\n{part.text}").partition("\n")[2]
            self._is_opening &= isinstance(part, Paragraph)
            if isinstance(part, Paragraph) and not part.depth:
                self._take_lead(part)
            fragments = list(short_fragments(text)) if isinstance(part, Paragraph) else [text]
            self._close = setting_line(sentences_of(fragments[-1])[-1]) if len(fragments) > 1 else ""
            ends = (*fragments[:_AT_EACH_END], *fragments[_AT_EACH_END:][-_AT_EACH_END:])
            self._paragraph = [setting_line(each) for each in ends]
            if isinstance(part, Paragraph) and not part.depth:
                self._introduction = self._paragraph
                if not self._sections[-1].opening:
                    self._sections[-1].first_paragraph = self._paragraph
            yield from map(self._passage, fragments)

    def _take_lead(self, paragraph: Paragraph) -> None:
        """An opening line with no price in it speaks for its block, and for those that follow without one.

        Of any other line, only a label in capitals does, and it displaces no such line.
        """
        line = (paragraph.lead or paragraph.text)[: 2 * _LONGEST_NOTICE]
        line = line if len(line) <= _LONGEST_NOTICE else next(iter(sentences_of(line)), "")
        if len(line) <= _LONGEST_NOTICE and not prices_in(line):
            self._lead, self._label = setting_line(line), ""
        elif not self._label and (capitals := _CAPITALS.match(line)):
            self._label = capitals[1]

    def _enter(self, level: int, heading: str) -> None:
        if level <= PLAIN_HEADING:
            self._lead = self._label = ""
            self._introduction = []
        if level == TITLE:
            self._titles += [heading] if heading and heading not in self._titles[:3] else []
            del self._titles[1:-2], self._sections[1:]
            return
        while self._sections[-1].level >= level:
            self._sections.pop()
        if heading:
            self._sections.append(_Section(level, heading))
            self._is_opening = False

    def _passage(self, text: str) -> Passage:
        names = [each.heading.rstrip(":： ") for each in self._sections[1:]]
        is_answer = bool(names) and names[-1].endswith(("?", "？"))  # nothing adds to a question
        heading = " > ".join(names[-1 if is_answer else -2 :] or self._titles[-1:])
        path = " > ".join((self._file_name, *self._titles, *names))
        # A lead-in, question or caption lies within a section, whose opening speaks for it too.
        nearest = max(at for at, each in enumerate(self._sections) if each.level <= PLAIN_HEADING)
        setting = self._setting(path, self._sections[nearest:], text)
        settings = [setting, *self._further_settings(path, self._sections[nearest], f"{setting} {text}")]
        passage = Passage("knowledge", self._file_name, heading, text, "\n".join(settings))
        self._sections[-1].opening = self._sections[-1].opening or text * (" | " not in text)  # not a table row
        if self._is_opening:
            self._is_opening = sum(map(len, (*self._notices, text))) <= _LONGEST_NOTICE
            self._notices += [text] if self._is_opening or not self._notices else []
        return passage

    def _further_settings(self, path: str, section: _Section, known: str) -> list[str]:
        """A warning may stand anywhere in a paragraph that speaks for the passage. The reader gets each in turn."""
        openings = (self._sections[0].first_paragraph, section.first_paragraph)
        around = dict.fromkeys(chain(*openings, self._introduction, self._paragraph))
        path = _cut(path, _LONGEST_NOTICE, keeps_end=True)
        return [f"{path}. {each}" for each in around if each.removesuffix(".") not in known]

    def _setting(self, path: str, sections: list[_Section], text: str) -> str:
        opening = next((each.opening for each in sections if each.opening), "")
        notice = " ".join(each for each in self._notices if each != opening)
        leads = [
            own
            for own in (self._lead, self._label, self._close)
            if not any(own in each for each in (path, opening, notice, text))
        ]
        fragments = [each for each in (path, opening, *leads, notice, self._margin) if each]
        # The longest gives way first, so that a few words of warning are never what is cut.
        room = _LONGEST_SETTING - 2 * (len(fragments) - 1)
        for rank, at in enumerate(sorted(range(len(fragments)), key=lambda at: len(fragments[at]))):
            fragments[at] = _cut(fragments[at], room // (len(fragments) - rank), keeps_end=at == 0)
            room -= len(fragments[at])
        return ". ".join([*(each.removesuffix(".") for each in fragments[:-1]), fragments[-1]])


def setting_line(text: str) -> str:
    return masked(" ".join(text.split())[: 2 * _LONGEST_NAME])[:_LONGEST_NAME]


def _cut(text: str, length: int, *, keeps_end: bool) -> str:
    if len(text) <= length:
        return text
    return f"{text[: length // 2 - 1]}…{text[-(length // 2) :]}" if keeps_end else f"{text[: length - 1]}…"
