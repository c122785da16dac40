"""What a draft is made from, and what it leaves to the owner."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Literal, Self

# A general fact; a particular matter that only the owner knows; a time to meet; a yes or no; something to send.
AskKind = Literal["fact", "particular", "time", "decision", "send"]
# Or what to say at all; other words for a dictated point that the model lost; whether English will do.
QuestionKind = Literal[AskKind, "reply", "dictation", "language"]
Origin = Literal["thread", "sent", "knowledge"]


@dataclass(frozen=True, slots=True)
class Passage:
    origin: Origin
    title: str  # where it is from, for the owner
    heading: str  # what it is about, if its own words do not say
    text: str
    setting: str = ""  # lines that may say that it is confidential: the file's name, headings and words around it
    is_cleared: bool = True  # the owner has let these readers have it; otherwise the reader judges that
    written: date | None = None  # of earlier mail

    def __str__(self) -> str:
        return f"{self.heading}: {self.text}" if self.heading else self.text

    @property
    def is_row(self) -> bool:
        return " | " in self.text

    def is_beside(self, other: "Passage") -> bool:
        """In the same section, or table."""
        return (self.title, self.heading) == (other.title, other.heading)


@dataclass(frozen=True, slots=True)
class Source:
    title: str
    excerpt: str
    backs: tuple[str, ...] = ()  # stretches of the draft

    @classmethod
    def from_plain(cls, fields: Mapping[str, Any]) -> Self:
        return cls(fields["title"], fields["excerpt"], tuple(fields["backs"]))


@dataclass(frozen=True, slots=True)
class Question:
    """Only the owner can answer it. Any words of theirs will do besides the choices."""

    text: str
    choices: tuple[str, ...]
    ask: str  # the point that it is about
    kind: QuestionKind

    @classmethod
    def from_plain(cls, fields: Mapping[str, Any]) -> Self:
        return cls(fields["text"], tuple(fields["choices"]), fields["ask"], fields["kind"])


@dataclass(frozen=True, slots=True)
class Ask:
    """One thing that a sender wants."""

    text: str  # in English, and worded to stand alone
    quote: str  # the sender's own sentence
    stands_alone: bool = True  # false where the model did not reword it


@dataclass(frozen=True, slots=True)
class Brief:
    """What the owner has told Alfred about one reply."""

    say: str = ""
    manner: str = ""  # such as "shorter"
    answers: tuple[tuple[str, str], ...] = ()  # a `Question.ask`, and the owner's answer
    instruction: str = ""  # new words, which the graph sorts into `say` and `manner`
    asks: tuple[Ask, ...] = ()  # as first found, so that an answer still fits its question in the next version
    in_english: bool = False
    language: str = ""  # the owner's own, where there is no sender's to follow

    @classmethod
    def from_plain(cls, fields: Mapping[str, Any]) -> Self:
        answers, asks = map(tuple, fields.get("answers", ())), (Ask(**each) for each in fields.get("asks", ()))
        return cls(**{**fields, "answers": tuple(answers), "asks": tuple(asks)})

    def answering(self, question: Question, answer: str) -> Self:
        if question.kind == "language":
            return replace(self, in_english=True, instruction="" if answer in question.choices else answer)
        if question.kind == "dictation":
            answers = tuple((ask, told.replace(question.ask, answer)) for ask, told in self.answers)
            return replace(self, say=self.say.replace(question.ask, answer), answers=answers)
        return replace(self, manner="", answers=tuple((dict(self.answers) | {question.ask: answer}).items()))


@dataclass(frozen=True, slots=True)
class Preference:
    """An edit that the owner keeps making, which Alfred now makes itself."""

    instead_of: str
    write: str  # empty to leave the words out
    times: int


@dataclass(frozen=True, slots=True)
class Voice:
    """How the owner writes to one correspondent. Whatever is empty is not known."""

    greeting: str = ""  # "{}" stands for the first name
    sign_off: str = ""
    sentences: int = 3
    formal: bool = False
    examples: tuple[str, ...] = ()  # bodies of earlier replies to the same people
    preferences: tuple[Preference, ...] = ()


@dataclass(frozen=True, slots=True)
class Usage:
    day: date
    model: str
    remote: bool
    calls: int
    tokens_read: int
    tokens_written: int
