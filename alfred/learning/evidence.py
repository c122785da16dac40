"""What speaks for or against a message, apart from its wording."""

from dataclasses import dataclass

from alfred.domain.mail import Mail
from alfred.domain.verdict import SenderFacts


@dataclass(frozen=True, slots=True)
class Clue:
    text: str


@dataclass(frozen=True, slots=True)
class SenderEvidence:
    clues: tuple[Clue, ...]
    known: bool


def sender_evidence(mail: Mail, facts: SenderFacts) -> SenderEvidence:
    found = {
        "You have answered it.": facts.answered,
        f"You have written to {mail.sender.address}.": facts.written_to,
        "It belongs to a conversation in which you wrote.": facts.in_own_thread,
    }
    return SenderEvidence(tuple(Clue(text) for text, holds in found.items() if holds), known=any(found.values()))
