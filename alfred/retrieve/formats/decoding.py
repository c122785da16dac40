"""Bytes to text."""

import chardet

from alfred.retrieve.formats.limits import Unreadable

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "gb18030", "big5", "cp932", "cp949"),
)
# Candidates only for a text with more than signs to go by. A price list would pass for Polish, and £ become Ł.
_OTHER_ALPHABETS = ("cp1250", "cp1251", "cp1253", "cp1254")
_ASCII_AND_SIGNS = bytes(range(128)) + "£€¥‘’“”–—…•°©®×½²é\xa0".encode("cp1252")


def decoded(content: bytes) -> str:
    candidates = _ENCODINGS + _OTHER_ALPHABETS * bool(content.translate(None, _ASCII_AND_SIGNS))
    found = chardet.detect(content, include_encodings=candidates, max_bytes=len(content) + 1, no_match_encoding=None)
    if not found["encoding"]:
        raise Unreadable("is not text in an encoding that Alfred can tell. Save it as plain text in UTF-8.")
    return "\n".join(content.decode(found["encoding"]).strip("\ufeff\x1a").replace("\0", "").splitlines())
