"""Finds what a draft states that its sources do not."""

import re

_LINK = re.compile(r"(?:https?://|www\.)[^\s<>\"]*[^\s<>\".,;:!?)]|[\w.+-]+@[\w-]+(?:\.[\w-]+)+", re.IGNORECASE)
_FIGURE = re.compile(r"[$€£¥]?\d(?:[\d.,:]*\d)?(?:\s?(?:%|[ap]m\b))?", re.IGNORECASE)
_DAY = re.compile(
    r"\b(?:(?i:(?:mon|tues|wednes|thurs|fri|satur|sun)day|tomorrow|tonight|next (?:week|month))"
    r"|January|February|March|April|June|July|August|September|October|November|December)\b"
)
_GAP = re.compile(r"\[[^\]\n]{1,40}\]|\{[^}\n]{1,40}\}")
_ATTACHED = re.compile(
    r"\bI(?:'ve| have)? (?:attached|enclosed)\b|\b(?:find|is|are) (?:attached|enclosed)\b", re.IGNORECASE
)


def links_in(text: str) -> list[str]:
    return _LINK.findall(text)


def unsupported_claims(draft: str, sources: str) -> list[str]:
    """Figures and days that the sources lack, unfilled gaps, and talk of an attachment."""
    known_figures = {_digits(figure) for figure in _FIGURE.findall(sources)}
    words = _LINK.sub(" ", draft)
    claims = [figure for figure in _FIGURE.findall(words) if _digits(figure) not in known_figures]
    claims += [day for day in _DAY.findall(words) if day.casefold() not in sources.casefold()]
    return list(dict.fromkeys([*claims, *_GAP.findall(words), *_ATTACHED.findall(words)]))


def _digits(figure: str) -> str:
    return re.sub(r"\D", "", re.sub(r"[.,:]00\b", "", figure))
