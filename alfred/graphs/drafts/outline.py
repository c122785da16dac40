"""Decides in code what a reply will say, and in which order. The writer is shown only what is settled."""

from alfred.graphs.context import DraftContext
from alfred.graphs.drafts.asks import gist
from alfred.graphs.drafts.questions import as_put_to_the_owner
from alfred.graphs.drafts.state import DraftingState, Part, Point, by_source
from alfred.graphs.translating import in_english
from alfred.notices import Notice
from alfred.retrieve.asides import apart_from_its_manner, without_asides
from alfred.retrieve.asks import asking_sentences
from alfred.retrieve.checking import answers
from alfred.text.sentences import joined, sentences_of

_THEIR_WORDS_BYTES = 240  # the reader takes them in beside the owner's


def outline(state: DraftingState, context: DraftContext) -> tuple[dict[str, object], str]:
    brief, reader = state["told"], context.models.reader
    if state["needs"] == "restyling":
        told = in_english(context.current.body, context.models)
        return {"parts": [Part("restyle", told=told)]}, Notice("steps.restyling")
    points = _still_open(state)

    def is_overruled(ask: str) -> bool:
        return bool(reader and answers(reader, ask, brief.say))

    if brief.say:  # the owner has had their say on whatever of the sender's no source settles
        points = [each for each in points if not each.ask.quote or (each.facts and not is_overruled(each.ask.text))]
    parts = _answering([each for each in points if each.facts], context.models.budget.points_a_call)
    # The owner answered what they were shown. A rewording may have "I" and "you" the wrong way round.
    shown = {each.ask.text: as_put_to_the_owner(each.ask, state) for each in state["points"]}
    asides = list(state["asides"])
    for ask, answer in (each for each in brief.answers if not is_overruled(each[0])):
        answer = in_english(answer, context.models)
        told, own = without_asides(reader, context.models.matcher, answer)
        asides += own * bool(told)  # an answer says something
        told, manner = apart_from_its_manner(reader, told or answer)
        parts.append(Part("tell", their_words=shown.get(ask, ask), told=told, manner=manner))
    if brief.say:
        parts.append(_dictated(state, context))
    note = Notice("steps.outlined", parts=len(parts), points=sum(not each.facts for each in points))
    # A weak model garbles thanks for an enquiry, and thanks people for complaining. Alfred's own words will do.
    if not parts and (context.models.budget.background_bytes or context.category == "thank_you"):
        parts = [Part("acknowledge", their_words=_their_words(state, context))]
    return {"points": points, "parts": parts, "asides": asides}, note


def _still_open(state: DraftingState) -> list[Point]:
    """A wish to meet and the times offered for it are one matter, however many sentences they take."""
    answered = dict(state["told"].answers)
    is_answered = [point.ask.text in answered or point.ask.quote in answered for point in state["points"]]
    has_a_time = any(each and point.kind == "time" for point, each in zip(state["points"], is_answered, strict=True))
    points = [point for point, each in zip(state["points"], is_answered, strict=True) if not each]
    return [each for each in points if not (has_a_time and each.kind == "time")]


def _answering(points: list[Point], at_once: int) -> list[Part]:
    groups = by_source(points) if at_once > 1 else [[each] for each in points]
    return [
        Part("answer", tuple(point for group in groups[first : first + at_once] for point in group))
        for first in range(0, len(groups), at_once)
    ]


def _dictated(state: DraftingState, context: DraftContext) -> Part:
    """A weak model takes the sender's statements for its own, so at first it sees only what they ask."""
    topic, words = state["letter"]["topic"], _their_words(state, context)
    asking = joined([f"{topic}.", *asking_sentences(context.models.matcher, sentences_of(words), topic)])
    told, manner = apart_from_its_manner(context.models.reader, state["told"].say)
    return Part("tell", their_words=f"{topic}. {words}", shown=(asking, words), told=told, manner=manner)


def _their_words(state: DraftingState, context: DraftContext) -> str:
    return in_english(
        gist(context.models.matcher, state["body"], state["letter"]["topic"], _THEIR_WORDS_BYTES)[:600], context.models
    )
