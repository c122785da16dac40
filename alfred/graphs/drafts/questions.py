"""Turns what only the owner can settle into questions. The English of each choice is a dictation."""

from dataclasses import replace
from datetime import date, datetime

from alfred.domain.replies import Ask, Question
from alfred.errors import InputError
from alfred.graphs.context import Availability, DraftContext
from alfred.graphs.drafts.state import DraftingState, Point
from alfred.graphs.drafts.translation import senders_language
from alfred.graphs.naming import language_name, weekday_name
from alfred.notices import Notice, sentences
from alfred.text.meeting_times import Proposal, first_day_meant, proposals_in

_TELLING_QUOTE, _LONGEST_ASK = 40, 300  # a shorter sentence seldom names its subject
_MOST_TIMES = 3
_A_WISH_TO_MEET, _MUCH_ALIKE = "When could we meet?", 0.65


def questions_for(state: DraftingState, context: DraftContext) -> list[Question]:
    who = context.models.networks.names.first_name(state["letter"]["sender_name"]) or Notice("questions.the_sender")
    brief = state["told"]
    questions = [_about(point, who, state, context) for point in state["points"] if not point.facts]
    times = [each for each in questions if each.kind == "time"]
    best = max(reversed(times), key=lambda each: len(each.choices), default=None)
    questions = [each for each in questions if each.kind != "time" or each is best]
    if state["needs"] == "restyling":
        questions = [each for each in context.current.questions if each.kind != "language"]
    elif not (state["points"] or brief.say or brief.answers or context.category == "thank_you"):
        topic = state["letter"]["topic"] or Notice("questions.their_message")
        text = Notice("questions.what_to_say", topic=topic)
        questions.append(Question(text, (Notice("questions.thank"),), topic, "reply"))
    for lost in (clause for part in state["parts"] if part.task == "tell" for clause in part.left_out):
        text = Notice("questions.words_lost", words=lost)
        questions.append(Question(text, (), lost, "dictation"))
    if state["language"] != senders_language(state) and not brief.in_english:
        name = language_name(senders_language(state))
        text = Notice("questions.unwritable_language", who=who, language=name)
        questions.append(Question(text, (Notice("questions.in_english"),), name, "language"))
    return questions


def as_put_to_the_owner(ask: Ask, state: DraftingState) -> str:
    return ask.quote if _is_exact(ask, state) and len(ask.quote) > _TELLING_QUOTE else ask.text


def _is_exact(ask: Ask, state: DraftingState) -> bool:
    """The sender's own sentence is the more exact, unless it is foreign or holds other asks too."""
    return senders_language(state) == "en" and sum(each.ask.quote == ask.quote for each in state["points"]) == 1


def _about(point: Point, who: str, state: DraftingState, context: DraftContext) -> Question:
    ask, remark = point.ask, ""
    # With no day in it, a wish to meet passes for a question of fact until no source answers it.
    if not point.is_closed and context.models.matcher.likeness(ask.text, _A_WISH_TO_MEET) > _MUCH_ALIKE:
        point = replace(point, kind="time")
    if point.kind == "time":
        choices, remark = _times(ask.quote if _is_exact(ask, state) else ask.text, point.is_closed, context)
    else:
        choices = _choices(point)
    if point.withheld:
        remark = Notice("questions.withheld", title=point.withheld)
    elif point.hint:
        remark = Notice("questions.hint", title=point.hint.title)
    asked = as_put_to_the_owner(ask, state)
    lead = Notice("questions.asks", who=who) if ask.quote else Notice("questions.no_source")
    text = sentences(lead, asked[: max(_LONGEST_ASK - len(lead) - 1, 0)].rstrip(), remark)
    kind = "fact" if point.kind in ("total", "date", "none") else point.kind
    return Question(text, choices, ask.text, kind)


def _choices(point: Point) -> tuple[str, ...]:
    if point.kind == "send":
        return (Notice("questions.attached"), Notice("questions.send_later"), Notice("questions.no"))
    if point.is_closed:
        return (Notice("questions.yes"), Notice("questions.no"))
    return (Notice("questions.unknown"), Notice("questions.ask_for_details"))


def _times(words: str, is_closed: bool, context: DraftContext) -> tuple[tuple[str, ...], str]:
    written = context.written
    proposed, remark = proposals_in(words, written)[:_MOST_TIMES], ""
    free, others = [each.words for each in proposed], list[str]()
    if context.sources.calendar:
        try:
            free, remark = _free_of(proposed, context.sources.calendar)
            first = first_day_meant(words, written)
            others = [each for each in _other_times(first, context.sources.calendar) if each not in free]
        except InputError as error:
            remark = Notice("questions.calendar_unchecked", error=error)
    others = others[: max(_MOST_TIMES - len(free), 1)]
    if not is_closed:
        taken = [each if isinstance(each, Notice) else each[0].upper() + each[1:] for each in free]
        asking = Notice("questions.ask_another_time") if proposed else Notice("questions.ask_their_time")
        offers = [Notice("questions.suggest", time=each) for each in others] or [asking]
        return (*taken, *offers, Notice("questions.unknown")), remark
    asking = Notice("questions.no_ask_another_time") if proposed else Notice("questions.yes_ask_their_time")
    offers = [
        Notice("questions.no_suggest", time=each) if proposed else Notice("questions.yes_suggest", time=each)
        for each in others
    ] or [asking]
    return (*(Notice("questions.yes_at", time=each) for each in free), *offers, Notice("questions.no")), remark


def _free_of(proposed: list[Proposal], calendar: Availability) -> tuple[list[str], str]:
    free, remarks = [], []
    for each in proposed:
        if each.start is None:
            remarks.append(Notice("questions.unplaced", time=each.words))
        elif each.end is None and calendar.is_open_at(each.start):
            free.append(each.words)
        elif each.end and (hour := calendar.first_free_hour(each.start, each.end)):
            free.append(_in_words(hour))
        else:
            remarks.append(Notice("questions.busy", time=each.words))
    return free, sentences(*remarks)


def _other_times(first: date, calendar: Availability) -> list[str]:
    return [_in_words(each) for each in calendar.free_times(10) if each.date() >= first]


def _in_words(start: datetime) -> str:
    return Notice("questions.time", weekday=weekday_name(start), start=start)
