"""What a run is given from outside. None of it is checkpointed, and each step gets only its own part."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property
from typing import Protocol

from langchain_core.language_models import BaseChatModel

from alfred.classify.classifiers import Classifiers
from alfred.domain.mail import Address, Mail, Origin
from alfred.domain.model_choice import Budget
from alfred.domain.replies import Passage, Question, Source, Voice
from alfred.domain.verdict import Category, SenderFacts
from alfred.graphs.state import Exchange
from alfred.mime.origin import origin_of
from alfred.networks.loading import Networks
from alfred.networks.matcher import Matcher
from alfred.networks.reader import Reader


@dataclass(frozen=True)
class Earlier:
    """A message before this one in its conversation."""

    title: str
    words: str
    by_owner: bool


@dataclass(frozen=True)
class Current:
    """The draft that is being changed."""

    body: str = ""
    questions: tuple[Question, ...] = ()
    sources: tuple[Source, ...] = ()
    unsupported: tuple[str, ...] = ()


class Availability(Protocol):
    """The owner's calendar. A time with no zone is on their clock."""

    def free_times(self, count: int) -> list[datetime]: ...
    def first_free_hour(self, start: datetime, end: datetime) -> datetime | None: ...
    def is_open_at(self, start: datetime) -> bool: ...


@dataclass
class Meter:
    """What one run has had from the model."""

    on_use: Callable[[int, int], None] | None = None  # tokens read, and tokens written
    tokens: int = 0
    exchanges: list[Exchange] = field(default_factory=list)
    has_words: bool = False
    refusal: str = ""  # why the model last would not take a prompt

    def add(self, read: int, written: int) -> None:
        self.tokens += read + written
        if self.on_use:
            self.on_use(read, written)


@dataclass(frozen=True)
class Models:
    networks: Networks
    reader: Reader | None = None  # without it, no fact is quoted
    open_chat: Callable[[], AbstractContextManager[BaseChatModel]] | None = None
    budget: Budget = field(default_factory=Budget)
    meter: Meter = field(default_factory=Meter)

    @property
    def matcher(self) -> Matcher:
        return self.networks.matcher


@dataclass(frozen=True)
class SortContext:
    mail: Mail
    classifiers: Classifiers
    facts: SenderFacts
    drafts_for_all: bool = False
    models: Models | None = None  # for a second opinion

    @cached_property
    def origin(self) -> Origin:
        return origin_of(self.mail, self.facts.own_addresses)

    @property
    def as_written(self) -> Mail:
        """The message as if its author had sent it straight."""
        return replace(self.mail, sender=self.origin.author) if self.origin.go_between else self.mail


@dataclass(frozen=True)
class Sources:
    """What one draft may draw on, with its secrets masked."""

    thread: Sequence[Earlier] = ()
    search: Callable[[str], Sequence[Passage]] = lambda query: ()
    voice: Callable[[str], Voice] = lambda language: Voice()
    calendar: Availability | None = None


@dataclass(frozen=True)
class DraftContext:
    models: Models
    author: Address  # of the message to answer
    written: date  # "tomorrow" counts from here
    owner_name: str = ""
    signature: str = ""
    category: Category | None = None
    sources: Sources = field(default_factory=Sources)
    current: Current = field(default_factory=Current)
    on_words: Callable[[str], None] | None = None  # the draft so far


@dataclass(frozen=True)
class RunContext:
    """A run of the mail graph sorts, drafts, or does both."""

    sorting: SortContext | None = None
    drafting: DraftContext | None = None
