"""What the reader can be asked, and how each case is put to it. Training and use share these, to the letter."""

from typing import Literal, NamedTuple, get_args

# A general fact; a sum or a date to work out from such facts; a matter that only the owner knows; a time to meet;
# something to agree to; something to send; no ask at all.
Kind = Literal["fact", "total", "date", "particular", "time", "decision", "send", "none"]
Support = Literal["unfounded", "follows", "courtesy"]  # a courtesy states nothing and commits to nothing
ClauseKind = Literal["say", "manner", "lookup", "aside"]  # an aside is for Alfred's ears alone
Route = Literal["search", "waiting_on_me", "waiting_on_them", "free_times", "sum", "draft", "web"]

_NO_OR_YES = ("no", "yes")
LABELS: dict[str, tuple[str, ...]] = {
    "answers": _NO_OR_YES,
    "founded": get_args(Support),  # by a fact
    "support": get_args(Support),  # by a dictation, or a fact
    "conveys": _NO_OR_YES,
    "dictated": get_args(Support),  # "support" and "conveys", trained further on dense dictations
    "conveyed": _NO_OR_YES,
    "private": _NO_OR_YES,
    "asked": _NO_OR_YES,
    "sender": _NO_OR_YES,
    "kind": get_args(Kind),
    "closed": _NO_OR_YES,  # a yes or a no would answer it
    "clause": get_args(ClauseKind),
    "route": get_args(Route),
}
ALSO_JUDGED_AS = {"founded": "support", "dictated": "support"}  # each pair errs on different sentences


class Case(NamedTuple):
    first: str
    second: str


def answering(question: str, passage: str) -> Case:
    return Case(passage, f"Question: {question}")


def from_fact(question: str, fact: str, sentence: str) -> Case:
    return Case(f"Asked: {question} Known: {fact}", sentence)


def from_dictation(their_words: str, dictation: str, sentence: str) -> Case:
    return Case(f"They wrote: {their_words} My answer: {dictation}", sentence)


def conveying(reply: str, clause: str) -> Case:
    return Case(reply, f"Instruction: {clause}")


def asked_in(their_words: str, question: str) -> Case:
    return Case(f"They wrote: {their_words}", f"They ask: {question}")


def referring(name: str, their_words: str, dictation: str, start: int, end: int) -> Case:
    """About the pronoun at `dictation[start:end]`."""
    marked = f"{dictation[:start]}[{dictation[start:end]}]{dictation[end:]}"
    return Case(f"From {name}: {their_words} My answer: {marked}", f"[{dictation[start:end]}] means the sender.")


def confiding(setting: str, fact: str) -> Case:
    return Case(f"{setting}: {fact}", "This is confidential, or for one client only.")


def asking(question: str) -> Case:
    """For both `kind` and `closed`."""
    return Case(question, "Kind")


def dictating(clause: str) -> Case:
    return Case(clause, "Clause")


def routing(question: str) -> Case:
    return Case(question, "Tool")
