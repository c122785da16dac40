"""Which language a text is in."""

from typing import Any

from alfred.processes.idle import WhileUsed

_FEWEST_BYTES = 16
_MOST_CHARACTERS = 1000


@WhileUsed
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)


def detect_language(text: str, lead_needed: float = 0) -> str:
    """An ISO 639-1 code; "en" when the text is too short to tell, or no other leads English by these log-odds."""
    sample = text[:_MOST_CHARACTERS]
    if len("".join(filter(str.isalpha, sample)).encode()) < _FEWEST_BYTES:
        return "en"
    scores = {str(code): score for code, score in _identifier().rank(sample) if len(code) == 2}
    best = next(iter(scores))
    return best if scores[best] - scores["en"] >= lead_needed else "en"


def plain_language(text: str) -> str:
    """For notes and short mail, which are translated only if they plainly are not in English."""
    return detect_language(text, lead_needed=20)


def is_in(language: str, text: str) -> bool:
    """For a translation from English. A short one is easily taken for a neighbouring language."""
    likeliest = [code for code, _ in _identifier().rank(text)[:3]]
    return language in likeliest and likeliest[0] != "en"
