"""How large a document may be. Each limit is checked before the work that it bounds."""

from io import BytesIO
from zipfile import ZipFile, is_zipfile

MEGABYTE = 2**20
MOST_BYTES = 50 * MEGABYTE
MOST_HTML_BYTES = 10 * MEGABYTE
MOST_TEXT_BYTES = 2 * MEGABYTE
MOST_UNZIPPED_BYTES = 200 * MEGABYTE
MOST_XML_BYTES = 30 * MEGABYTE
MOST_PAGES = 300
MOST_ROWS = 10_000
MOST_CELLS = 500_000
MOST_PASSAGES = 10_000

_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"


class Unreadable(Exception):
    """Its text goes on from the file's name: the cause, then the remedy."""


def check(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise Unreadable(f"has over {limit:,} {things}. Split it, or add a shorter document with the facts from it.")


def check_size(size: int, limit: int, state: str = "") -> None:
    if size > limit:
        raise Unreadable(f"is over {limit // MEGABYTE} MB{state}. Add a shorter document with the facts from it.")


def checked_archive(content: bytes) -> ZipFile:
    """Word and Excel files are archives. `zipfile` yields no more than the sizes that an archive declares."""
    if content.startswith(_OLD_OFFICE_MARK):
        raise Unreadable("is locked with a password, or in an old format. Save it as .docx or .xlsx, with no password.")
    if not is_zipfile(BytesIO(content)):
        raise Unreadable("is damaged, or is not what its name says. Open it, and save it again.")
    archive = ZipFile(BytesIO(content))
    sizes = [(each.filename, each.file_size) for each in archive.infolist()]
    check_size(sum(size for _, size in sizes), MOST_UNZIPPED_BYTES, " unzipped")
    check_size(
        sum(size for name, size in sizes if name.endswith(".xml")), MOST_XML_BYTES, " unzipped, without pictures"
    )
    return archive
