"""Walks a MIME tree and sorts it into what is read and what is attached. Reader and display both start here."""

from dataclasses import dataclass, field

from alfred.domain.mail import Attachment, Link
from alfred.mime.charsets import decode_text
from alfred.mime.html_text import html_text
from alfred.mime.parts import Part, TreeBuilder
from alfred.mime.plain import plain_links
from alfred.mime.visible import visible_line, visible_text


@dataclass(slots=True)
class Section:
    text: str
    html: str = ""
    hidden_text: str = ""
    links: tuple[Link, ...] = ()


@dataclass(slots=True)
class Contents:
    sections: list[Section] = field(default_factory=list)
    files: list[tuple[Attachment, bytes]] = field(default_factory=list)


def read_contents(message: Part) -> Contents:
    TreeBuilder().divide(message)
    contents = Contents()
    _walk(message, contents)
    return contents


def _walk(part: Part, contents: Contents) -> None:
    if part.children:
        for child in part.children[-1:] if part.type == "multipart/alternative" else part.children:
            _walk(child, contents)
    elif part.type in ("text/plain", "text/html") and not part.is_marked_attachment and part.omitted_size is None:
        text = decode_text(part.content(), part.charset).replace("\r\n", "\n")
        if part.type == "text/html":
            page = html_text(text)
            contents.sections.append(Section(page.text, text, page.hidden_text, page.links))
        else:
            text = visible_text(text).strip("\n")
            contents.sections.append(Section(text, links=plain_links(text)))
    else:
        content = part.content()
        name = visible_line(part.file_name())
        contents.files.append(
            (Attachment(name, part.type, part.omitted_size or len(content), part.content_id), content)
        )
