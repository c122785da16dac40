"""Turns an ask that only the owner can answer into a question with choices."""

import re
from datetime import UTC, datetime, timedelta

from alfred.domain.replies import Question
from alfred.errors import InputError
from alfred.graphs.drafts.framing import first_name
from alfred.graphs.state import Diary, RunContext
from alfred.learning.asks import Ask
from alfred.text.meeting_times import Proposal, proposals_in

_YES_OR_NO = re.compile(
    r"(?:^|, )(?:and |also,? )?(?:do|does|did|is|are|can|could|would|will|have|has|may|shall|should)\b"
    r"(?! you (?:please )?(?:tell|let|explain|give|say))|吗|\b(?:whether|if you)\b",
    re.IGNORECASE,
)
_LONGEST_ASK = 300
_MOST_TIMES = 3


def question_about(ask: Ask, sender_name: str, context: RunContext) -> Question:
    """Each choice is worded as an answer, since the model is given it as the owner's words."""
    choices, remark = _times(ask, context) if ask.kind == "time" else (_choices(ask), "")
    text = f"{first_name(sender_name) or 'The sender'} writes: “{ask.text[:_LONGEST_ASK]}” {remark}"
    return Question(text.rstrip(), choices, ask.text, ask.kind)


def _choices(ask: Ask) -> tuple[str, ...]:
    if ask.kind == "send":
        return ("Yes, it is attached", "Yes, I'll send it later", "No")
    if ask.kind == "decision" or _YES_OR_NO.search(ask.text):
        return ("Yes", "No")
    return ("I don't know yet", "Ask them for more details")


def _times(ask: Ask, context: RunContext) -> tuple[tuple[str, ...], str]:
    written = (context.mail.date or datetime.now(UTC)).date()
    proposed, remark = proposals_in(ask.text, written)[:_MOST_TIMES], ""
    if context.diary:
        try:
            return _by_the_calendar(proposed, context.diary, written_about=ask.text)
        except InputError as error:
            remark = f"Your calendar was not checked: {error}"
    if proposed:
        return (*(f"Yes, {each.words}" for each in proposed), "No, ask for another time", "No"), remark
    return ("Yes, ask which time suits them", "No"), remark


def _by_the_calendar(proposed: list[Proposal], diary: Diary, written_about: str) -> tuple[tuple[str, ...], str]:
    choices, remarks = [], []
    for each in proposed:
        if each.start is None:
            remarks.append(f"Alfred cannot place “{each.words}” in your calendar.")
        elif each.end is None and diary.is_open_at(each.start):
            choices.append(f"Yes, {each.words}")
        elif each.end and (hour := diary.first_free_hour(each.start, each.end)):
            choices.append(f"Yes, {_in_words(hour)}")
        else:
            remarks.append(f"You are not free {each.words}.")
    times = diary.free_times(10)
    if "next week" in written_about.lower():
        monday = diary.today() + timedelta(days=7 - diary.today().weekday())
        times = [each for each in times if each.date() >= monday]
    others = [words for words in map(_in_words, times) if f"Yes, {words}" not in choices]
    offer = "No, suggest {}" if proposed else "Yes, suggest {}"
    choices += [offer.format(words) for words in others[: max(_MOST_TIMES - len(choices), 1)]]
    return (*choices, "No"), " ".join(remarks)


def _in_words(start: datetime) -> str:
    return f"{start:%A} {start.day} {start:%B} at {start:%H:%M}"
