"""Turns an ask that only the owner can answer into a question with choices."""

import re

from alfred.domain.replies import Question
from alfred.graphs.drafts.framing import first_name
from alfred.graphs.state import RunContext
from alfred.learning.asks import Ask

_DAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|tomorrow)"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NUMBERED_DAY = r"\d{1,2}(?:st|nd|rd|th)?(?![\d:]| ?[ap]\.?m)"
_DATE = rf"(?:{_MONTH} {_NUMBERED_DAY}|(?:the )?{_NUMBERED_DAY} (?:of )?{_MONTH}|the {_NUMBERED_DAY})"
_HOUR = r"(?:,? (?:at |from |around )?(?:\d{1,2}(?:[:.]\d\d)? ?[ap]\.?m\b|\d{1,2}:\d\d|noon)| at \d{1,2}\b)"
_PROPOSED_TIME = re.compile(
    rf"\b(?:(?:next )?{_DAY}(?:,? {_DATE})?|{_DATE})(?: (?:morning|afternoon|evening))?{_HOUR}?", re.IGNORECASE
)
_YES_OR_NO = re.compile(
    r"(?:^|, )(?:and |also,? )?(?:do|does|did|is|are|can|could|would|will|have|has|may|shall|should)\b"
    r"(?! you (?:please )?(?:tell|let|explain|give|say))|吗|\b(?:whether|if you)\b",
    re.IGNORECASE,
)
_LONGEST_ASK = 300


def question_about(ask: Ask, sender_name: str, context: RunContext) -> Question:
    text = f"{first_name(sender_name) or 'The sender'} writes: “{ask.text[:_LONGEST_ASK]}”"
    return Question(text, _choices(ask, context), ask.text, ask.kind)


def _choices(ask: Ask, context: RunContext) -> tuple[str, ...]:
    """Each is worded as an answer, since the model is given it as the owner's words."""
    if ask.kind == "time":
        proposed = list(dict.fromkeys(_PROPOSED_TIME.findall(ask.text)))[:3]
        if proposed:
            return (*(f"Yes, {time}" for time in proposed), "No, ask for another time", "No")
        return ("Yes, ask which time suits them", "No")
    if ask.kind == "send":
        return ("Yes, it is attached", "Yes, I'll send it later", "No")
    if ask.kind == "decision" or _YES_OR_NO.search(ask.text):
        return ("Yes", "No")
    return ("I don't know yet", "Ask them for more details")
