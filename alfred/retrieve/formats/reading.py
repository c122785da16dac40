"""Chooses the reader for a file."""

from collections.abc import Callable
from pathlib import Path

from alfred.retrieve.formats import limits
from alfred.retrieve.formats.decoding import decoded
from alfred.retrieve.formats.delimited import delimited_parts
from alfred.retrieve.formats.excel import excel_parts
from alfred.retrieve.formats.html import html_parts
from alfred.retrieve.formats.limits import Unreadable
from alfred.retrieve.formats.markdown import markdown_parts, text_parts
from alfred.retrieve.formats.parts import Part
from alfred.retrieve.formats.pdf import pdf_parts
from alfred.retrieve.formats.word import word_parts


def document_parts(file: Path) -> list[Part]:
    """A file of no known kind is read as text. Raises `Unreadable`."""
    read, most_bytes = _reader(file.suffix.lower())
    try:
        limits.check_size(file.stat().st_size, most_bytes)
        content = file.read_bytes()
    except OSError as error:
        raise Unreadable(f"cannot be opened: {error.strerror}. Check its permissions.") from error
    if content.startswith(b"{\\rtf"):
        raise Unreadable("is in Rich Text Format. Save it as .docx.")
    try:
        return read(content)
    except Unreadable:
        raise
    except Exception as error:  # on a damaged file, the libraries raise all sorts
        raise Unreadable(f"cannot be read ({str(error)[:200]}). Open it, and save it again.") from error


def _reader(suffix: str) -> tuple[Callable[[bytes], list[Part]], int]:
    match suffix:
        case ".docx":
            return word_parts, limits.MOST_BYTES
        case ".xlsx" | ".xlsm":
            return excel_parts, limits.MOST_BYTES
        case ".pdf":
            return pdf_parts, limits.MOST_BYTES
        case ".html" | ".htm":
            return lambda content: html_parts(decoded(content)), limits.MOST_HTML_BYTES
        case ".csv" | ".tsv":
            return lambda content: delimited_parts(decoded(content)), limits.MOST_TEXT_BYTES
        case ".md" | ".markdown":
            return lambda content: markdown_parts(decoded(content)), limits.MOST_TEXT_BYTES
    return lambda content: text_parts(decoded(content)), limits.MOST_TEXT_BYTES
