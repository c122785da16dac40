"""The words of a question that say what to look for, and whether a text holds them."""

import re
import unicodedata
from dataclasses import dataclass, field

_EMPTY_WORDS = """
a about after again all also am an and any anybody anyone anything are as at be been before being but by can could did
do does doing for from get give gave remind got had has have he her here hers him his how i if in into is it its just
know last long many me much my need needs no not of off on one or our out please re she should so some somebody someone
something than that the their them then there these they this those to up us was we were what whats when where whether
which who whom whose why will with would you your according ask asked asking asks email emails find hear heard like mail
mention mentioned message messages said say saying says send sent show tell telling told want wanted wants write writes
written wrote think kind exactly latest recently ever yet still propose proposed suggest suggested offer offered promise
promised get gets getting going take takes taking put used use new now way else person people
der die das den dem ein eine und ist hat was wer wie wann wo zu zum zur über von mir ich mit für gesagt geschrieben
le la les un une des du de et est que qui quoi quand quel quelle sur pour dit el los las qué quién cuándo sobre dijo
"""
_EMPTY = frozenset(_EMPTY_WORDS.split())
_ENDING = re.compile(r"(?<=\w{3})(?:ations?|ings?|ments?|ies|ied|ed|es|(?<!s)s|ly|e|y)$")
_UNSPACED = re.compile("[\u3041-\u30ff\u3400-\u9fff\uac00-\ud7a3]+")
_OPENS_A_SENTENCE = re.compile(r"(?:^|[.?!:])\W*$")
_CALENDAR_WORD = re.compile(r"\w+day|\w+(?:ber|uary)|march|april|may|june|july|august")


@dataclass(frozen=True)
class Term:
    stem: str
    is_name: bool
    word: str = field(compare=False)  # as it was written

    @property
    def is_prefix(self) -> bool:
        """Whether longer words count too. A short stem begins too many."""
        return len(self.stem) > 3 and not self.stem.isdigit()

    def is_in(self, plain_text: str) -> bool:
        if _UNSPACED.match(self.stem):
            return self.stem in plain_text
        ending = "" if self.is_prefix else r"(?:e|y|ie|\w?ing|\w?ed)?s?\b"
        return bool(re.search(rf"(?<![^\W_]){re.escape(self.stem)}{ending}", plain_text))


def plain(text: str) -> str:
    """In lower case and without accents."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.lower()))
    return unicodedata.normalize("NFC", bare)


def terms_of(question: str) -> list[Term]:
    pairs = [run[at : at + 2] for run in _UNSPACED.findall(question) for at in range(len(run) - 1)]
    terms = [Term(pair, False, pair) for pair in pairs]
    spaced = re.sub(r"(?:n['’]t|['’](?:s|ll|ve|d|re))\b", "", _UNSPACED.sub(" ", question))
    for found in re.finditer(r"[^\W_]{2,}", spaced):
        if found[0].lower() not in _EMPTY:
            word = plain(found[0])
            is_inside = not _OPENS_A_SENTENCE.search(spaced[: found.start()])
            is_name = found[0].istitle() and is_inside and not _CALENDAR_WORD.fullmatch(word)
            terms.append(Term(word if is_name else _ENDING.sub("", word), is_name, found[0].lower()))
    return list(dict.fromkeys(terms))
