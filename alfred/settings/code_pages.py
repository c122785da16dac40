"""Reads text that an editor saved in a code page, which the file does not name."""

import locale
import re
from contextlib import suppress

_SIGNS = "‘’“”„–—…€•«»°©®™§·\xa0"
# These bytes mean the same in the code pages of Western and Central Europe.
_SHARED_LETTERS = "éëäöüß"
_ALPHABETS = {
    "ca": "àçèíïòóú",
    "da": "åæø",
    "en": "áçíóú",
    "es": "¡¿ªºáíñóú",
    "fi": "å",
    "fr": "àâçèêîïôùûœ",
    "it": "àèìòù",
    "nl": "áèïó",
    "no": "åæøòóô",
    "pt": "ªºàáâãçêíóôõú",
    "sv": "å",
}
_POUNDS = re.compile(r"£(?= ?\d)")  # elsewhere it is the Polish Ł
# Other scripts show as words with no ASCII letter, or as high bytes in runs.
_FOREIGN = re.compile(r"[^\0-\x7f\xa0–-…]{3}|\b(?![àéèåÀÉÈ]\b)[À-ÿ]+\b|[a-zß-ÿ][À-Þ]|[À-ÿ][©®°§·]|[¡-¾]{2}")


def decode_surely(content: bytes) -> str | None:
    """In this machine's code page, or as Western text that can hardly be anything else."""
    with suppress(UnicodeDecodeError, LookupError):
        return content.decode(locale.getencoding())
    with suppress(UnicodeDecodeError):
        if _is_plainly_western(text := content.decode("cp1252")):
            return text
    return None


def decode_by_guess(content: bytes) -> str | None:
    from charset_normalizer import from_bytes

    guess = from_bytes(
        content, cp_isolation=["gb18030", "cp950", "cp932", "cp949", "cp1251", "cp1250", "cp1252"]
    ).best()
    return str(guess) if guess else None


def _is_plainly_western(text: str) -> bool:
    if _FOREIGN.search(text):
        return False
    doubtful = {each for each in _POUNDS.sub("", text).lower() if not each.isascii()} - {*_SIGNS, *_SHARED_LETTERS}
    if not doubtful:
        return True
    import py3langid

    # The Czech č, read as the French è, must not pass for French.
    return doubtful <= set(_ALPHABETS.get(py3langid.classify(text[:2000])[0], ""))
