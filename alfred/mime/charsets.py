"""Bytes to text, when the charset label may be missing, aliased or wrong."""

import codecs
import re
from functools import lru_cache

# Mail programs label text with the old, small charset and then write the vendor's superset of it.
_SUPERSETS = {
    "ascii": "",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "iso8859-11": "cp874",
    "tis-620": "cp874",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "iso2022_jp": "iso2022_jp_ext",
    "utf-8-sig": "utf-8",
}
_NOT_CHARSETS = frozenset({"idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined", "charmap"})
_SEVEN_BIT = ("iso2022", "utf-7", "hz")
_DOUBLE_BYTE = frozenset({"gb18030", "cp950", "big5hkscs", "cp932", "euc_jp", "cp949"})


def decode_text(data: bytes, label: str = "", *, borrowed: bool = False) -> str:
    codec = codec_for(label)
    if data.isascii() and not codec.startswith(_SEVEN_BIT):
        return data.decode("ascii")
    try:
        return data.decode("utf-8")
    except UnicodeError:
        return data.decode(codec or "cp1252", "replace")


@lru_cache(maxsize=256)
def codec_for(label: str) -> str:
    try:
        name = codecs.lookup(label).name
        b"a".decode(name, "replace")
    except (LookupError, ValueError):
        return ""
    return "" if name in _NOT_CHARSETS else _SUPERSETS.get(name, name)
