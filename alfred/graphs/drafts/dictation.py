"""Holds the model's words to what the owner dictated."""

import re
from dataclasses import replace

from alfred.graphs.context import DraftContext, Models
from alfred.graphs.drafts.state import MOST_TRIES, DraftingState, Part
from alfred.networks.reader import Reader
from alfred.retrieve import checking
from alfred.retrieve.checking import Checked
from alfred.retrieve.question_words import plain, terms_of
from alfred.text.jottings import as_written_in
from alfred.text.sentences import sentences_of

_PLAINLY_WRONG = 0.95  # a dictated sentence that is less doubtful than this stays, marked
_SOUND, _UNCHECKED = 0.3, 0.5  # past the first, a second try is worth its time
_OF_ANOTHER = 0.8  # it speaks of the sender as he or she, or by name, or brings in a name of its own
_ENOUGH_WORDS = 4  # the reader cannot tell whether a sentence conveys a mere "no"
_YOU = re.compile(r"\byou\b", re.IGNORECASE)


def name_in_a_dictation(state: DraftingState, context: DraftContext) -> str:
    """The owner may call the sender by a name that only their address shows."""
    return " ".join(state["letter"]["sender_name"].split()) or context.author.address.partition("@")[0]


def checked_dictation(part: Part, name: str, models: Models) -> Part:
    """Both ways: nothing is added, and nothing is left out. The better of two tries is kept."""
    reader, sentences = models.reader, list(dict.fromkeys(sentences_of(part.text or "")))
    checks = [_against_dictation(part, name, each, models) for each in sentences]
    passing = _keeping(part, [each for each in checks if each.passes], reader)
    doubtful = _keeping(part, [each for each in checks if each.doubt < _PLAINLY_WRONG], reader)
    needed = [each for each in checks if each.doubt < _PLAINLY_WRONG or _says_a_lost_point(each, doubtful, reader)]
    best = min([*[part] * (part.tries > 1), passing, doubtful, _keeping(part, needed, reader)], key=_faults)
    return replace(best, is_settled=not any(_faults(best)) or part.tries >= MOST_TRIES or not reader)


def _says_a_lost_point(checked: Checked, without_it: Part, reader: Reader | None) -> bool:
    """Shorthand, or a name in lower case, can make the reader reject the owner's very words. They stay, marked."""
    lost = [each for each in without_it.left_out if len(each.split()) >= _ENOUGH_WORDS]
    return checked.doubt < 1 and len(checking.left_out(reader, lost, checked.sentence)) < len(lost)


def _against_dictation(part: Part, name: str, sentence: str, models: Models) -> Checked:
    if not (reader := models.reader):
        is_unsourced = checking.has_unsourced_details(part.their_words, as_written_in(sentence, part.told), sentence)
        return Checked(sentence, 1 if is_unsourced else _UNCHECKED)
    if _echoes_the_manner(part, sentence):
        return Checked(sentence, 1)
    is_told = part.task == "tell"
    turned = checking.addressed_to(reader, name, part.their_words, sentence, surely=True) if is_told else sentence
    # The reader takes one third party in eleven for the sender, so a trusted model's words are only marked.
    # Of another's, "his" becomes "your". A sentence with "him" or "he" may have to be built anew.
    if not models.budget.is_trusted and _YOU.findall(turned) == _YOU.findall(sentence):
        sentence = turned
    checked = checking.against_dictation(reader, part.their_words, part.told, sentence)
    speaks_of_them = turned != sentence or any(
        re.search(rf"[a-z] {re.escape(each)}\b", sentence)
        for each in name.split()[:1]
        if each.casefold() not in part.told.casefold()
    )
    is_off = speaks_of_them or checking.has_a_new_name(reader, f"{name} {part.their_words} {part.told}", sentence)
    return replace(checked, doubt=max(checked.doubt, _OF_ANOTHER)) if is_off else checked


def _echoes_the_manner(part: Part, sentence: str) -> bool:
    """The reader would pass "Be nice." as a courtesy."""
    own = [each for each in terms_of(part.manner) if not each.is_in(plain(part.told))]
    return bool(own) and all(each.is_in(plain(sentence)) for each in own)


def _keeping(part: Part, sentences: list[Checked], reader: Reader | None) -> Part:
    part = replace(part, sentences=tuple(sentences))
    clauses = [each.strip(" ,;.\n") for each in checking.clauses_of(part.told)]
    # A shorter text may drop words, but never a figure.
    return replace(part, left_out=tuple(checking.left_out(reader if part.task == "tell" else None, clauses, part.kept)))


def _faults(part: Part) -> tuple[int, float]:
    return len(part.left_out), sum(each.doubt for each in part.sentences if each.doubt > _SOUND)
