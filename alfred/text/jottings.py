"""Spellings that people jot down: "830" for 8:30, "1.2k" for 1,200, and "b4", which is no figure at all."""

import re

from alfred.text.details import figures_in, spoken_figures

_CLOCK = re.compile(r"(?<![\w.,:$€£¥])0?(1?\d|2[0-3])([0-5]\d)(?![\d%]|[.,]\d)")
_THOUSANDS = re.compile(r"(?<![\w.,])(\d{1,3}(?:\.\d{1,3})?)[kK]\b")
_RANK = re.compile(r"\b(\d+)(?:st|nd|rd|th)\b")
# Only those that stand for one thing, and that are no word or name besides.
_ABBREVIATIONS = {
    "2day": "today",
    "2moro": "tomorrow",
    "2nite": "tonight",
    "b4": "before",
    "chg": "charge",
    "eod": "end of day",
    "eom": "end of the month",
    "eow": "end of the week",
    "foc": "free of charge",
    "gr8": "great",
    "l8r": "later",
    "lmk": "let me know",
    "nvm": "never mind",
    "ooo": "out of the office",
    "tbc": "to be confirmed",
    "tbd": "to be decided",
    "w/o": "without",
}
_ABBREVIATION = re.compile(rf"(?<![\w@./-])(?:{'|'.join(_ABBREVIATIONS)})(?![\w@/-]|\.\w)")


def spelled_out(dictation: str) -> str:
    """A small model takes "foc" for "focus". In capitals, such a word may be a name or a part number."""
    return _ABBREVIATION.sub(lambda each: _ABBREVIATIONS[each[0]], dictation)


def as_written_in(reply: str, dictation: str) -> str:
    """The dictation, with each jotting written out as the reply has it, so that the two can be compared exactly."""

    def as_a_time(jotted: re.Match[str]) -> str:
        time = f"{jotted[1]}:{jotted[2]}"
        return time if re.search(rf"(?<![\d$€£¥]){time}(?!\d)", reply) else jotted[0]

    def in_full(jotted: re.Match[str]) -> str:
        value = round(float(jotted[1]) * 1000)
        return f"{value:,}" if str(value) in figures_in(reply) else jotted[0]

    def in_a_word(jotted: re.Match[str]) -> str:
        words = (each for each in re.findall(r"[a-z]+", reply.lower()) if spoken_figures(each) == {jotted[1]})
        return jotted[0] if jotted[1] in figures_in(reply) else next(words, jotted[0])

    return _RANK.sub(in_a_word, _THOUSANDS.sub(in_full, _CLOCK.sub(as_a_time, spelled_out(dictation))))
