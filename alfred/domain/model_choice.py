"""Which language model writes the drafts."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class ModelChoice:
    kind: Literal["none", "builtin", "endpoint"] = "none"
    name: str = (
        ""  # a catalogue name or a GGUF file's path (empty: whichever suits the machine), or the endpoint's model
    )
    url: str = ""
