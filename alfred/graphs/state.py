"""What the graph carries, and what it is given from outside."""

import operator
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Annotated, Literal, TypedDict

from langchain_core.language_models import BaseChatModel

from alfred.domain.mail import Mail
from alfred.domain.verdict import SenderFacts, Verdict
from alfred.learning.classifiers import Classifiers
from alfred.learning.evidence import SenderEvidence
from alfred.learning.intent import Intent
from alfred.learning.spam_filter import SpamScore

Disposition = Literal["junk", "file", "draft"]
OpenModel = Callable[[], AbstractContextManager[BaseChatModel]]


class Letter(TypedDict):
    """The part of a message that a language model may see."""

    sender_name: str
    subject: str
    words: str  # the sender's new words, without quoted history
    language: str


class Step(TypedDict):
    node: str
    note: str
    seconds: float


class Exchange(TypedDict):
    role: str
    content: str


class AlfredState(TypedDict, total=False):
    letter: Letter
    # The sorting leg runs with no checkpointer, so only its keys may hold more than plain data.
    evidence: SenderEvidence
    spam_score: SpamScore
    intent: Intent
    verdict: Verdict
    disposition: Disposition
    instruction: str
    draft: str
    unsupported: list[str]
    draft_note: str
    draft_problem: str
    decision: str
    steps: Annotated[list[Step], operator.add]
    messages: Annotated[list[Exchange], operator.add]


@dataclass(frozen=True)
class RunContext:
    """Passed to one run and never checkpointed."""

    mail: Mail
    classifiers: Classifiers
    facts: SenderFacts
    open_model: OpenModel | None = None
    owner_name: str = ""
    signature: str = ""
