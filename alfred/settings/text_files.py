"""Reads a text file the same way however an editor saved it."""

import codecs
import re
from pathlib import Path

from alfred.errors import InputError

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path and its permissions.") from error


def read_text(path: Path) -> str:
    text = _decode(read_file(path))
    if text is None or "\0" in text:
        raise InputError(f"{path} is not text in an encoding that Alfred can tell. Save it as plain text in UTF-8.")
    return text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _decode(content: bytes) -> str | None:
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), None) or _unmarked_utf16(content)
    try:
        return content.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        return None if encoding else _decode_code_page(content)


def _unmarked_utf16(content: bytes) -> str | None:
    even, odd = content[0::2].count(0), content[1::2].count(0)
    if max(even, odd) * 4 <= len(content):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _decode_code_page(content: bytes) -> str | None:
    """What Windows calls ANSI. Western text has its accents one at a time; other scripts come in runs."""
    from charset_normalizer import from_bytes

    in_runs = sum(len(run) for run in re.findall(rb"[\x80-\xff]{3,}", content))
    if in_runs * 3 < len(re.findall(rb"[\x80-\xff]", content)):
        try:
            return content.decode("cp1252")
        except UnicodeDecodeError:
            pass
    guess = from_bytes(content, cp_isolation=["gb18030", "cp950", "cp932", "cp949", "cp1251", "cp1250"]).best()
    return str(guess) if guess else None
