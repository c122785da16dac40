"""Keeps of the model's words what their source bears out. A part that fails gets one more try."""

from dataclasses import replace
from itertools import pairwise

from alfred.graphs.context import DraftContext, Models
from alfred.graphs.drafts.appeals import is_upheld, may_be_appealed
from alfred.graphs.drafts.dictation import checked_dictation, name_in_a_dictation
from alfred.graphs.drafts.framing import language_for
from alfred.graphs.drafts.repeats import without_repeats
from alfred.graphs.drafts.settling import SURE
from alfred.graphs.drafts.state import GENERAL, MOST_TRIES, DraftingState, Part, Point, by_source, known_to
from alfred.graphs.drafts.sums import with_its_tax
from alfred.networks import reader_tasks as tasks
from alfred.networks.matcher import Matcher
from alfred.networks.reader import Reader
from alfred.notices import Notice
from alfred.retrieve import checking
from alfred.retrieve.checking import Checked
from alfred.retrieve.rows import picks_among_equals
from alfred.text.blanks import talk_of_attachments
from alfred.text.details import figures_in, lost_figures, prices_in
from alfred.text.sentences import joined, sentences_of

_WORTH_ANOTHER_TRY = 0.55
_IN_THEIR_WORDS, _IN_PASSING = 0.85, 0.9
_RELATED, _LIKE_THANKS = 0.4, 0.55


def check(state: DraftingState, context: DraftContext) -> tuple[dict[str, object], str]:
    parts: list[Part] = []
    unworded: list[Point] = []
    for part in state["parts"]:
        if part.is_settled:
            parts.append(part)
        elif part.task == "answer":
            assert context.models.reader
            settled, failed = _checked_answer(part, context.models.reader, context.models.matcher)
            if (failed or settled.kept != joined(sentences_of(part.text or ""))) and _is_upheld(part, context.models):
                upheld = tuple(Checked(each, 0) for each in sentences_of(part.text or ""))
                settled, failed = replace(part, sentences=upheld, is_settled=True), []
            parts += [with_its_tax(settled)] * bool(settled.points)
            again = [each for each in failed if part.tries < MOST_TRIES and _is_worth_another_try(each)]
            parts += [Part("answer", tuple(points), tries=part.tries) for points in by_source(again)]
            unworded += [each for each in failed if each not in again]
        elif part.task == "acknowledge":
            parts.append(_checked_thanks(part, context.models))
        else:
            parts.append(checked_dictation(part, name_in_a_dictation(state, context), context.models))
    points = [
        replace(each, facts=(), workings=()) if each in unworded else each
        for each in state["points"]
        if not _is_answered_in_passing(each, parts, state["body"], context.models)
    ]
    faults = sum(not each.is_settled or bool(each.left_out) for each in parts) + len(unworded)
    note = Notice("steps.strayed", count=faults) if faults else Notice("steps.checked")
    return {"parts": without_repeats(parts, context.models.matcher), "points": points}, note


def _is_answered_in_passing(point: Point, parts: list[Part], body: str, models: Models) -> bool:
    """A sentence such as "What would that be altogether" gets no rewording when the one before it takes it in."""
    if point.ask.stands_alone or point.kind not in GENERAL or not models.budget.is_trusted or not models.reader:
        return False
    before = {after: each for each, after in pairwise(sentences_of(body))}.get(sentences_of(point.ask.quote)[-1])
    replies = [part.kept for part in parts if part.kept and any(each.ask.quote == before for each in part.points)]
    cases = [tasks.answering(point.ask.text, each) for each in replies]
    return bool(cases) and max(models.reader.yes("answers", cases)) > _IN_PASSING


def _is_worth_another_try(point: Point) -> bool:
    """A second try keeps so close to its source that it passes, even where the source or the sum was the fault."""
    return not point.workings and sum(each.share for each in point.facts) > _WORTH_ANOTHER_TRY


def _checked_answer(part: Part, reader: Reader, matcher: Matcher) -> tuple[Part, list[Point]]:
    """The part with only the points that it answers rightly, and the other points."""
    sentences = list(dict.fromkeys(sentences_of(part.text or "")))
    asked = " ".join(point.ask.text for point in part.points)
    together = known_to(part.points)
    is_of_several_facts = len({each.known for each in part.points}) > 1
    backing: dict[Point, list[Checked]] = {point: [] for point in part.points}
    kept = []
    for index, sentence in enumerate(each for each in sentences if not talk_of_attachments(each)):
        checks = {point: checking.against_fact(reader, point.ask.text, point.known, sentence) for point in part.points}
        if is_of_several_facts and not any(each.passes for each in checks.values()):  # it may join two
            checks = dict.fromkeys(part.points, checking.against_fact(reader, asked, together, sentence))
        checks = {
            point: _allowing_for(point, each) if (part.tries, index) == (1, 0) else each
            for point, each in checks.items()
        }
        if index == 0 and not is_of_several_facts and not any(each.passes for each in checks.values()):
            break  # it is the answer itself, and what follows only adds to it
        for point in (point for point, each in checks.items() if each.passes and not each.is_courtesy):
            backing[point].append(checks[point])
        kept += [min(checks.values(), key=lambda each: each.doubt)] * any(each.passes for each in checks.values())
    if part.tries > 1:
        backing = {point: _to_the_point(point, own, reader, matcher) for point, own in backing.items()}
    answered = [
        point for point, own in backing.items() if _is_answered(point, " ".join(each.sentence for each in own), reader)
    ]
    needed = {each.sentence for point in answered for each in backing[point]}
    kept = [each for each in kept if each.is_courtesy or each.sentence in needed]
    settled = replace(part, points=tuple(answered), sentences=tuple(kept), is_settled=True)
    return settled, [point for point in part.points if point not in answered]


def _to_the_point(point: Point, sentences: list[Checked], reader: Reader, matcher: Matcher) -> list[Checked]:
    """A second try often copies out the whole passage. A price in it may be an extra charge, and stays."""
    kept = [
        each
        for each in sentences
        if prices_in(each.sentence)
        or matcher.likeness(point.ask.text, each.sentence) > _RELATED
        or checking.answers(reader, point.ask.text, each.sentence)
    ]
    return kept if _is_answered(point, " ".join(each.sentence for each in kept), reader) else sentences


def _is_upheld(part: Part, models: Models) -> bool:
    """As a whole, and only where nothing but the reader speaks against it."""
    if not all(may_be_appealed(each, models) for each in part.points):
        return False
    text, asked, together = part.text or "", " ".join(each.ask.text for each in part.points), known_to(part.points)
    sources = [(asked, together), *((each.ask.text, each.known) for each in part.points)]
    has_a_fault = talk_of_attachments(text) or any(
        all(checking.has_wrong_details(*source, each) for source in sources) for each in sentences_of(text)
    )
    is_whole = bool(text) and all(_has_its_figures(each, text) for each in part.points)
    return is_whole and not has_a_fault and is_upheld(models, asked, together, text)


def _allowing_for(point: Point, checked: Checked) -> Checked:
    """The reader doubts a sentence that calls a thing by the sender's name for it. Of a sure document, it may.

    Not in answer to a yes-or-no question, where the sender's words make a conclusion that the source may not hold.
    """
    if point.is_closed:
        return checked
    is_sure = sum(each.share for each in point.facts if each.passage.origin == "knowledge") > SURE
    has_its_prices = prices_in(checked.sentence) <= prices_in(point.known) | figures_in(" ".join(point.workings))
    return replace(checked, most_doubt=_IN_THEIR_WORDS) if is_sure and has_its_prices else checked


def _is_answered(point: Point, reply: str, reader: Reader) -> bool:
    return _has_its_figures(point, reply) and checking.answers(reader, point.ask.text, reply)


def _has_its_figures(point: Point, reply: str) -> bool:
    has_the_result = not any(lost_figures(each.partition("=")[2], reply) for each in point.workings)
    rows = [] if point.workings else [each.english for each in point.facts]
    return has_the_result and not picks_among_equals(rows, reply)


def _checked_thanks(part: Part, models: Models) -> Part:
    """It gets no second try: Alfred has thanks of its own."""
    kept: list[Checked] = []
    for sentence in sentences_of(part.text or "")[:1]:
        if reader := models.reader:
            checked = checking.against_dictation(reader, part.their_words, "", sentence)
            kept += [checked] * (checked.passes and checked.is_courtesy)
        elif not figures_in(sentence) and not checking.has_unsourced_details("", "", sentence):
            is_thanks = models.matcher.likeness(sentence, language_for("en").thanks) > _LIKE_THANKS
            kept += [Checked(sentence, 0, is_courtesy=True)] * is_thanks
    return replace(part, sentences=tuple(kept), is_settled=True)
