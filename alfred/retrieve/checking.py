"""Checks a model's sentences against their source: by the reader for meaning, and exactly for figures and links."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from alfred.networks import reader_tasks as tasks
from alfred.networks.reader import Reader
from alfred.retrieve.question_words import plain
from alfred.retrieve.rows import cells_drawn_on, takes_another_column
from alfred.text import details
from alfred.text.blanks import gaps_in
from alfred.text.jottings import as_written_in, spelled_out
from alfred.text.pronouns import as_direct_speech, in_second_person
from alfred.text.sentences import sentences_of

_MOST_DOUBT = {"dictated": 0.5, "founded": 0.38}  # a doubtful answer is tried again, in the source's words
_PAST_SAVING = 0.9  # with the cells that contradict it taken away, a false sentence might pass
_ANSWERS, _CONVEYS = 0.3, 0.5
# Most pronouns in a dictation mean the sender, and only half of those in the training cases do.
_THE_SENDER, _SURELY_THE_SENDER = 0.35, 0.75
_SURELY = 0.85  # to take the owner's words for anything but what to say
_BARE_WORD = 3  # "yes" has no content to convey; that the reply does not say no is checked the other way
_NOT_PROSE = re.compile(r"^[{<`#|]|<\||\ufffd| \| |\*\*")
_UNWORKED = re.compile(r"\d%? ?[*+=] ?[$€£¥]?\d")
_CAPITALISED = re.compile(r"\b[A-Z][^\W\d_]{3,}")
_CLAUSE = re.compile(r"(?:[^,;.!?\n，；。！？]|[,.](?=\S))+[,;.!?\n，；。！？]*\s*")


@dataclass(frozen=True)
class Checked:
    sentence: str
    doubt: float  # the probability that its source does not bear it out
    is_courtesy: bool = False  # it states nothing, and commits to nothing
    most_doubt: float = _MOST_DOUBT["dictated"]

    @property
    def passes(self) -> bool:
        return self.doubt < self.most_doubt


def against_fact(reader: Reader, question: str, fact: str, sentence: str) -> Checked:
    if has_wrong_details(question, fact, sentence):
        return Checked(sentence, 1)
    if sentence in sentences_of(fact)[1:]:
        return Checked(sentence, 0)
    # Many a price list names its currency once, or never. Code gives it, and it is not for the reader to doubt.
    bare = details.as_bare_as(fact.partition("Worked out:")[0], sentence)
    checked = _by_the_reader(reader, "founded", tasks.from_fact(question, fact, bare))
    if not checked.passes and checked.doubt <= _PAST_SAVING and (narrow := cells_drawn_on(fact, sentence)) != fact:
        checked = _by_the_reader(reader, "founded", tasks.from_fact(question, narrow, bare))
    return replace(checked, sentence=sentence)


def has_wrong_details(question: str, fact: str, sentence: str) -> bool:
    """What code can tell by itself, and no model may overrule."""
    is_of_another_day = details.figures_in(sentence) and details.has_other_weekdays(sentence, fact)
    return bool(
        _is_malformed(sentence)
        or any(each not in fact for each in _UNWORKED.findall(sentence))
        or details.unsourced(sentence, fact, question)
        or details.has_a_borrowed_year(sentence, f"{fact} {question}")
        or takes_another_column(fact, question, sentence)
        or is_of_another_day
    )


def against_dictation(reader: Reader, their_words: str, dictation: str, sentence: str) -> Checked:
    dictation = as_written_in(sentence, dictation)
    if has_unsourced_details(their_words, dictation, sentence):
        return Checked(sentence, 1)
    bare = details.with_currency_of(dictation, sentence)
    checked = _by_the_reader(reader, "dictated", tasks.from_dictation(their_words, dictation, bare))
    return replace(checked, sentence=sentence)


def has_unsourced_details(their_words: str, dictation: str, sentence: str) -> bool:
    """The owner may agree to the sender's day or figure. A link must be their own. `dictation` has no jottings."""
    source = " ".join([dictation, *details.spoken_figures(dictation), *details.figures_in(their_words)])
    is_new = details.unsourced(sentence, source) or details.unsourced_days(sentence, f"{dictation} {their_words}")
    return bool(is_new) or _is_malformed(sentence, dictation)


def has_a_new_name(reader: Reader, source: str, sentence: str) -> bool:
    """A small model spells an abbreviation out as some firm that it has heard of, and the reader lets that pass."""
    spellings = ((plain(each), plain(each).removesuffix("s")) for each in _CAPITALISED.findall(sentence))
    return any(not any(each in plain(source) or reader.knows(each) for each in name) for name in spellings)


def answers(reader: Reader, question: str, reply: str) -> bool:
    return bool(reply) and reader.yes("answers", [tasks.answering(question, reply)])[0] > _ANSWERS


def addressed_to(reader: Reader, name: str, their_words: str, text: str, *, surely: bool = False) -> str:
    """With "you" for each pronoun that means the sender."""

    def means_them(start: int, end: int) -> bool:
        (odds,) = reader.yes("sender", [tasks.referring(name, their_words, text, start, end)])
        return odds > (_SURELY_THE_SENDER if surely else _THE_SENDER)

    return in_second_person(text, means_them)


def left_out(reader: Reader | None, clauses: Sequence[str], reply: str) -> list[str]:
    """The clauses of a dictation that the reply does not convey."""
    written = [as_written_in(reply, as_direct_speech(each)) for each in clauses]  # no reply says "tell her"
    cases = [tasks.conveying(details.with_currency_of(each, reply), each) for each in written]
    odds = reader.yes("conveyed", cases) if reader else [1] * len(clauses)
    return [
        clause
        for clause, own, each in zip(clauses, written, odds, strict=True)
        if (each < _CONVEYS and len(clause) > _BARE_WORD) or details.lost_figures(own, reply) or not reply
    ]


def clauses_of(dictation: str) -> list[str]:
    """Each with the mark and the space after it, so that they join up again."""
    return [each for each in _CLAUSE.findall(dictation) if any(map(str.isalnum, each))]


def clause_kind(reader: Reader | None, clause: str) -> str:
    (odds,) = reader.odds("clause", [tasks.dictating(spelled_out(clause).strip(" ,;.\n"))]) if reader else [{}]
    return next((kind for kind in odds if odds[kind] > _SURELY), "say")


def _is_malformed(sentence: str, dictation: str = "") -> bool:
    has_gap = any(gap not in dictation for gap in gaps_in(sentence))
    return has_gap or bool(_NOT_PROSE.search(sentence)) or not any(map(str.isalpha, sentence))


def _by_the_reader(reader: Reader, task: str, case: tasks.Case) -> Checked:
    (odds,) = reader.odds(task, [case])
    return Checked(case.second, odds["unfounded"], odds["courtesy"] > odds["follows"], _MOST_DOUBT[task])
