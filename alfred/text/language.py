"""Which language a text is in."""

_FEWEST_BYTES = 16
_MOST_CHARACTERS = 1000


def detect_language(text: str) -> str:
    """An ISO 639-1 code; "en" when the text is too short to tell."""
    import py3langid

    sample = text[:_MOST_CHARACTERS]
    if len("".join(filter(str.isalpha, sample)).encode()) < _FEWEST_BYTES:
        return "en"
    return next(str(code) for code, _ in py3langid.rank(sample) if len(code) == 2)
