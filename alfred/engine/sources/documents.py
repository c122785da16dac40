"""Finds and reads the files that drafts may quote."""

import logging
import os
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from alfred.errors import InputError
from alfred.settings.text_files import read_file, read_text

SUFFIXES = (".md", ".markdown", ".txt", ".text", ".pdf")
_MOST_BYTES = 50 * 2**20


def documents_in(path: Path) -> Iterator[Path]:
    """A file that is named counts whatever its suffix. In a folder, hidden files and editors' lock files do not."""
    if path.is_file():
        yield path
    yield from filter(_is_document, _contents(path))


def passed_over_in(path: Path) -> list[Path]:
    """Files of other kinds, and links to folders, which could lead anywhere."""
    return [each for each in _contents(path) if not _is_document(each)]


def _contents(path: Path) -> Iterator[Path]:
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name != "__MACOSX")
        links = [name for name in folders if Path(folder, name).is_symlink()]
        yield from (Path(folder, name) for name in sorted(names + links) if not name.startswith((".", "~$")))


def _is_document(file: Path) -> bool:
    return file.suffix.lower() in SUFFIXES and file.is_file()


def document_text(path: Path) -> str:
    if path.stat().st_size > _MOST_BYTES:
        raise InputError(f"{path} is over {_MOST_BYTES // 2**20} MB. Add a shorter document with the facts from it.")
    text = _pdf_text(path) if path.suffix.lower() == ".pdf" else read_text(path, guess=True)
    if text.startswith("{\\rtf"):
        raise InputError(f"{path} is in Rich Text Format. Save it as plain text or PDF.")
    return text


def _pdf_text(path: Path) -> str:
    from pypdf import PdfReader
    from pypdf.errors import FileNotDecryptedError

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it would print every oddity of an ordinary file
    content = BytesIO(read_file(path))
    try:
        text = "\n\n".join(page.extract_text() for page in PdfReader(content).pages)
    except FileNotDecryptedError as error:
        raise InputError(f"{path} is locked with a password. Save a copy without one.") from error
    except Exception as error:  # a damaged file raises all sorts
        raise InputError(f"{path} cannot be read as a PDF ({error}). Export it again, or save it as text.") from error
    if not text.strip():
        raise InputError(f"{path} holds no text; it may be a scan. Save its words as a text file.")
    return text.encode(errors="replace").decode().replace("\0", "")
