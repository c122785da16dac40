"""What the drafting subgraph carries. Only its output leaves it, so uncited passages reach no checkpoint."""

import operator
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypedDict

from alfred.domain.replies import Brief, Passage, Question
from alfred.graphs.retrieval import RetrievalState
from alfred.graphs.state import Exchange, Letter, Step
from alfred.learning.asks import Ask


@dataclass(frozen=True)
class Part:
    """A stretch of the reply. `task` names the prompt that words it."""

    task: Literal["reply", "answer", "acknowledge", "tell", "restyle", "fixed"]
    ask: str = ""
    facts: tuple[Passage, ...] = ()
    told: str = ""  # the owner's own word on it
    fallback: str = ""  # what stands here if the model's words will not do
    begin: str = ""  # how the built-in model is made to start
    text: str | None = None  # None until it is written
    fault: str = ""  # completes "That reply ..."
    is_usable: bool = True
    exchanges: tuple[Exchange, ...] = ()


class DraftingInput(TypedDict):
    letter: Letter
    brief: Brief


class DraftingOutput(TypedDict, total=False):
    draft: str
    questions: list[dict[str, Any]]
    sources: list[dict[str, Any]]
    unsupported: list[str]
    draft_note: str
    draft_problem: str
    exchanges: Annotated[list[Exchange], operator.add]
    steps: Annotated[list[Step], operator.add]


class DraftingState(DraftingInput, DraftingOutput, RetrievalState, total=False):
    asks: list[Ask]
    open_questions: list[Question]
    hints: list[Passage]  # they bear on an open question without settling it
    parts: list[Part]
    language: str
    attempts: int
