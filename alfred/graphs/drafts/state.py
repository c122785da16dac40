"""What the drafting subgraph carries. Only its output leaves it, so uncited passages reach no checkpoint."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypedDict

from alfred.domain.replies import Ask, Brief, Passage
from alfred.graphs.state import Letter, Step
from alfred.networks.reader_tasks import Kind
from alfred.retrieve.checking import Checked
from alfred.retrieve.reading import Fact

GENERAL = ("fact", "total", "date")  # the kinds of ask that a document could answer
MOST_TRIES = 2  # at wording one part
_LIKELIER_THAN_NOT = 0.5


@dataclass(frozen=True)
class Point:
    """An ask, and what settles it. With no facts it is the owner's to answer."""

    ask: Ask
    kind: Kind
    is_closed: bool  # a yes or a no would answer it
    is_plea: bool = False  # for an exception, so the rule is no answer
    is_general: float = 0  # the probability that a document could hold its answer
    nearby: tuple[Passage, ...] = ()  # all that the search found, best first
    candidates: tuple[Fact, ...] = ()  # those that the reader has weighed, and that may be quoted
    discount: Fact | None = None  # the one that their quantity earns
    facts: tuple[Fact, ...] = ()
    workings: tuple[str, ...] = ()  # totals and dates, as code worked them out
    wording: str = ""  # the model's first answer from those, as yet unchecked
    withheld: str = ""  # the title of a source that answers, but may not be quoted

    @property
    def favourite(self) -> Fact | None:
        """The reader's. No one passage answers a total."""
        likely = (each for each in self.candidates if each.share > _LIKELIER_THAN_NOT and self.kind != "total")
        return next(likely, None)

    @property
    def hint(self) -> Passage | None:
        """What the owner is shown beside an open ask, so that they need not look it up."""
        return self.favourite.passage if self.favourite and not (self.facts or self.withheld) else None

    @property
    def known(self) -> str:
        return " ".join(self.sentences)

    @property
    def sentences(self) -> list[str]:
        sentences = [each.english if each.english[-1] in ".!?" else f"{each.english}." for each in self.facts]
        return [*sentences, *(f"Worked out: {each}" for each in self.workings)]


def by_source(points: list[Point]) -> list[list[Point]]:
    """Asks that draw on one and the same passage go together, or it would be said twice."""
    groups: list[list[Point]] = []
    for point in points:
        passages = {each.passage for each in point.facts}
        sharing = (each for each in groups if any(fact.passage in passages for fact in each[0].facts))
        if group := next(sharing, None):
            group.append(point)
        else:
            groups.append([point])
    return groups


def known_to(points: Sequence[Point]) -> str:
    sentences = (each for point in points for each in point.sentences)
    return " ".join(dict.fromkeys(sentences))


@dataclass(frozen=True)
class Part:
    """A stretch of the reply, in English. `task` names the prompt that words it."""

    task: Literal["answer", "tell", "restyle", "acknowledge"]
    points: tuple[Point, ...] = ()  # to answer from their facts
    their_words: str = ""  # what the owner is answering
    shown: tuple[str, ...] = ()  # what the writer sees of that at each try, where it is not all
    told: str = ""  # the owner's own words
    manner: str = ""  # how they want those put
    text: str | None = None  # None until it is written
    sentences: tuple[Checked, ...] = ()  # those that are kept, from the best try
    left_out: tuple[str, ...] = ()  # clauses of `told` that those do not convey
    is_settled: bool = False
    tries: int = 0

    @property
    def kept(self) -> str:
        return " ".join(each.sentence for each in self.sentences)


class DraftingInput(TypedDict):
    letter: Letter
    told: Brief


class DraftingOutput(TypedDict, total=False):
    draft: str
    meaning: str
    brief: dict[str, Any]
    questions: list[dict[str, Any]]
    sources: list[dict[str, Any]]
    unsupported: list[str]
    draft_note: str
    draft_problem: str
    steps: Annotated[list[Step], operator.add]


class DraftingState(DraftingInput, DraftingOutput, total=False):
    body: str  # the sender's words, without greeting and signature
    their_words: str  # the gist of that, with the subject
    asides: list[str]  # taken out of the owner's words
    further_notes: list[Fact]  # unread by the reader, for a model with room for them
    own_prices: str  # the title of a withheld source that holds this client's own terms
    needs: Literal["facts", "dictation", "restyling"]
    points: list[Point]
    parts: list[Part]
    language: str
    translations: dict[str, str]  # by their English
    doubted: list[str]  # translations that may not say the same
