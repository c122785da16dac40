"""Which language model writes the drafts, and what is known about it."""

from dataclasses import dataclass, field
from typing import Literal

JsonMode = Literal["json_schema", "json_object", "instruction"]


@dataclass(frozen=True)
class ModelFindings:
    """What its server says of a model, and what a check found. The defaults mean "not known"."""

    parameters: int = 0
    context_tokens: int = 0
    relayed: bool = False  # the server passes prompts on to another machine
    structured_output: JsonMode | Literal["none", ""] = ""
    tool_calls: bool = False
    thinks_untagged: bool = False  # its reasoning has a closing tag, but no opening one


@dataclass(frozen=True)
class Budget:
    """All that differs between models in a draft or an answer. The defaults suit a strong one."""

    letter_bytes: int = 3000  # of the message to answer
    background_bytes: int = 3000  # of that message, its thread and past replies, for the writer to take its tone from
    points_a_call: int = 6
    is_trusted: bool = True  # to pick a passage that the reader doubts, and to turn pronouns round
    is_taught: bool = False  # it was trained on the tasks of drafting, and needs no examples of them
    languages: tuple[str, ...] = ()  # empty where any may be tried
    can_reason: bool = True  # enough to add up several prices, or to draw a yes or a no from a rule
    most_notes: int = 40  # the reader's picks are made up to so many with what else the search found
    hears_appeals: bool = True  # against the reader's doubts

    def writes(self, language: str) -> bool:
        return not self.languages or language in self.languages


@dataclass(frozen=True)
class ModelChoice:
    kind: Literal["none", "builtin", "endpoint"] = "none"
    # A catalogue name or a GGUF file's path (empty: whichever suits the machine), or the endpoint's model.
    name: str = ""
    url: str = ""
    # Not compared: learning more about a model does not make it another one, to be loaded afresh.
    findings: ModelFindings = field(default=ModelFindings(), compare=False)
