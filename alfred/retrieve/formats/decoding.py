"""Bytes to text."""

import chardet

from alfred.retrieve.formats.limits import Unreadable

# With more code pages, a short English price list passes for Polish or Serbian, and £ becomes Ł or Ј.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "gb18030", "big5", "cp932", "cp949"),
)


def decoded(content: bytes) -> str:
    found = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1, no_match_encoding=None)
    if not found["encoding"]:
        raise Unreadable("is not text in an encoding that Alfred can tell. Save it as plain text in UTF-8.")
    return "\n".join(content.decode(found["encoding"]).strip("\ufeff\x1a").replace("\0", "").splitlines())
