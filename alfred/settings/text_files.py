"""Reads a text file the same way however an editor saved it."""

import codecs
import re
from contextlib import suppress
from pathlib import Path

from alfred.errors import InputError
from alfred.settings.code_pages import decode_by_guess, decode_surely

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile("[\0-\x08\x0e-\x1f]")


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path and its permissions.") from error


def read_text(path: Path, *, guess: bool = False) -> str:
    """`guess` takes the likeliest code page. That may garble the text, so it is not for text that is sent unseen."""
    text = _decode(read_file(path), guess)
    if text is None or _CONTROL.search(text := text.removesuffix("\x1a")):
        raise InputError(f"{path} is not text in an encoding that Alfred can tell. Save it as plain text in UTF-8.")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decode(content: bytes, guess: bool) -> str | None:
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), None) or _unmarked_utf16(content)
    try:
        return content.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding or content.startswith(codecs.BOM_UTF8):
            return None
    return _mostly_utf8(content) or decode_surely(content) or (decode_by_guess(content) if guess else None)


def _mostly_utf8(content: bytes) -> str | None:
    """An older editor may have added lines in a code page."""
    lines, balance = [], 0
    for line in content.splitlines(keepends=True):
        try:
            lines.append(line.decode())
            balance += not line.isascii()
        except UnicodeDecodeError:
            if (text := decode_surely(line)) is None:
                return None
            lines.append(text)
            balance -= 1
    return "".join(lines) if balance >= 0 else None


def _unmarked_utf16(content: bytes) -> str | None:
    """In an alphabet, every other byte is tiny. Other scripts are known by their line ends."""
    even, odd = (sum(map(content[start::2].count, range(9))) for start in (0, 1))
    if max(even, odd) * 4 > len(content):
        return "utf-16-le" if odd > even else "utf-16-be"
    for encoding in ("utf-16-le", "utf-16-be"):
        with suppress(UnicodeDecodeError):
            if "\n" in (text := content.decode(encoding)) and "".join(text.split()).isprintable():
                return encoding
    return None
