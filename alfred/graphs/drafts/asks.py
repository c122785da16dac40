"""Finds out what is wanted: by the owner, from their instruction, and by the sender, from their message."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import cast

from alfred.domain.replies import Ask, AskKind
from alfred.graphs.context import DraftContext
from alfred.graphs.drafts.state import GENERAL, DraftingState, Point
from alfred.graphs.prompting import as_data, ask_model, drafting_task, listed_in, prompt_for, wording
from alfred.graphs.translating import in_english
from alfred.networks import reader_tasks as tasks
from alfred.networks.matcher import Matcher
from alfred.notices import Notice
from alfred.retrieve.asides import without_asides
from alfred.retrieve.asks import (
    ASKED,
    anchored,
    asking_clauses,
    asking_odds,
    asking_sentences,
    perhaps_asking,
    with_what_they_lean_on,
)
from alfred.retrieve.checking import clause_kind, clauses_of
from alfred.retrieve.question_words import plain, terms_of
from alfred.text.details import figures_in, prices_in
from alfred.text.language import plain_language
from alfred.text.sentences import joined, sentences_of
from alfred.text.voice import parts_of, without_greeting

_POSTSCRIPT = re.compile(r"(?ims)^(?:P\.? ?P?\.?S\b.*|[^\n]*[?？]$)")
_OWNERS: tuple[AskKind, ...] = ("particular", "time", "decision", "send")
_LIKELY, _READERS_SHARE, _AGREED = 0.5, 0.8, 0.8
_THE_OWNERS, _A_PLEA = 0.65, 0.9
_MOST_ASKS, _READERS_BYTES = 12, 300
_SURELY = 0.7  # to take the sender's words for no ask


def read_brief(state: DraftingState, context: DraftContext) -> tuple[dict[str, object], str]:
    """New words on what to say replace the earlier ones. A wish for another manner alone leaves them standing."""
    brief, letter, current = state["told"], state["letter"], context.current
    instruction = in_english(brief.instruction, context.models)
    instruction, asides = without_asides(context.models.reader, context.models.matcher, instruction)
    kinds = {each: clause_kind(context.models.reader, each) for each in clauses_of(instruction)}
    say, manner, lookup = (
        "".join(clause for clause in kinds if kinds[clause] in wanted).strip(" ,;\n")
        # Beside words to say, a wish for a manner stays among them: it may have been meant as one.
        for wanted in (("say", "manner") if "say" in kinds.values() else (), ("manner",), ("lookup",))
    )
    manner = "" if say else manner
    is_restyled = manner and not say and not lookup and current.body
    # Facts that the owner saw beside an open question are still wanted. A finished draft is dictated afresh.
    asks = brief.asks if is_restyled or current.questions or brief.say or brief.answers else ()
    brief = replace(brief, say=say or brief.say, manner=manner, instruction=lookup, asks=asks)
    if not letter["words"] and state["told"].instruction and not is_restyled:
        brief = replace(brief, language=plain_language(state["told"].instruction))
    needs = "restyling" if is_restyled else "facts" if lookup or asks or not brief.say else "dictation"
    parts = parts_of(letter["words"], letter["sender_name"])
    body = "\n\n".join([parts.body, *_POSTSCRIPT.findall(parts.sign_off)]).strip() or letter["topic"]
    changes = {"told": brief, "needs": needs, "body": body, "points": [], "asides": asides}
    return changes, Notice("steps.dictated") if needs != "facts" else Notice("steps.asks_first")


def find_asks(state: DraftingState, context: DraftContext) -> tuple[dict[str, object], str]:
    brief, topic = state["told"], state["letter"]["topic"]
    asks = brief.asks or tuple(_asks_in(state["body"], topic, context))
    if brief.instruction:  # the owner wants a fact looked up, which the sender may not have asked for
        asks += (Ask(_as_a_question(brief.instruction, topic, state["body"], context), quote=""),)
    quotes = [ask.quote for ask in asks] if plain_language(state["body"]) == "en" else []
    points = [_as_a_point(ask, quotes.count(ask.quote), context) for ask in asks]
    points = [each for each in points if each.kind != "none"]
    note = " ".join(point.ask.text for point in points) or Notice("steps.no_asks")
    return {"points": points, "told": replace(brief, asks=asks, instruction="")}, note


def gist(matcher: Matcher, body: str, topic: str, room: int) -> str:
    """Of a long message, the sentences that ask, each with the one before it, and then its opening."""
    sentences = sentences_of(body)
    if len(body.encode()) <= room:
        return joined(sentences)
    odds = asking_odds(matcher, sentences, topic)
    order, values = list(odds), list(odds.values())
    worth = [
        max(own, 0.6 * after, 0.3 / (1 + at))
        for at, (own, after) in enumerate(zip(values, [*values[1:], 0], strict=True))
    ]
    kept: list[int] = []
    for at in sorted(range(len(order)), key=lambda at: -worth[at]):
        if (size := len(order[at].encode())) <= room or not kept:
            kept.append(at)
            room -= size
    return joined(order[at] for at in sorted(kept))


def _asks_in(body: str, topic: str, context: DraftContext) -> list[Ask]:
    matcher, sentences = context.models.matcher, sentences_of(body)
    plainly = (asking_sentences(matcher, sentences, topic) or [topic] * topic.endswith(("?", "？")))[:_MOST_ASKS]
    asking = plainly or perhaps_asking(matcher, sentences, topic) * (context.category != "thank_you")
    if not asking:
        return []
    room = context.models.budget.letter_bytes
    words = gist(matcher, body, topic, max(room, len(joined(asking).encode()) + room // 2))
    reworded = _reworded(words, topic, asking, context)
    odds = dict(zip(reworded, _odds_of_being_asked(reworded, body, topic, asking, context), strict=True))
    if not plainly:
        return [Ask(each, asking[0]) for each in reworded if odds[each] > ASKED and context.models.reader]
    statements = [each for each in sentences_of(words) if each not in asking]
    whole = {clause: each for each in asking for clause in asking_clauses(matcher, each)}
    is_doubted = min(odds.values(), default=1) < ASKED
    the_owners = [each for each in whole if is_doubted and _is_the_owners(each, context)]
    apart = [each for before, each in pairwise(sentences) if before not in asking and each.endswith(("?", "？"))]
    asks = anchored(matcher, odds, list(whole), statements, the_owners, apart)
    if context.models.budget.is_trusted:  # then the matcher is likelier to have taken a statement for an ask
        asks = [
            each
            for each in asks
            if each.stands_alone or whole[each.quote].endswith(("?", "？")) or _is_the_owners(each.quote, context)
        ]
    return with_what_they_lean_on([replace(each, quote=whole[each.quote]) for each in asks], sentences)


def _reworded(words: str, topic: str, asking: list[str], context: DraftContext) -> list[str]:
    prompts, room = wording("draft"), context.models.budget.letter_bytes
    earlier = " ".join(parts_of(each.words, context.owner_name).body for each in context.sources.thread[-1:])
    lead = prompts["earlier"].format(words=as_data(earlier, room // 3)) if earlier else ""
    fields = {"subject": as_data(topic, 150), "words": as_data(words, 4 * room)}
    prompt = prompt_for(drafting_task(context.models, "asks"), lead, **fields)
    listed = listed_in(ask_model(context.models, prompt, 100 + 30 * len(asking)))
    named = figures_in(f"{topic} {words} {earlier}")
    return [without_greeting(each) for each in listed if each.endswith("?") and prices_in(each) <= named][:_MOST_ASKS]


def _odds_of_being_asked(
    reworded: list[str], body: str, topic: str, asking: list[str], context: DraftContext
) -> list[float]:
    # From a weak model's translation, the reader would drop more real asks than invented ones.
    if not context.models.reader or plain_language(body) != "en":
        return [1] * len(reworded)
    room = min(max(_READERS_BYTES, len(joined(asking).encode()) + _READERS_BYTES // 3), 3 * _READERS_BYTES)
    their_words = f"{topic}. {gist(context.models.matcher, body, topic, room)}"[: 4 * _READERS_BYTES]
    return context.models.reader.yes("asked", [tasks.asked_in(their_words, each) for each in reworded])


def _is_the_owners(sentence: str, context: DraftContext) -> bool:
    if not context.models.reader:
        return True
    (odds,) = context.models.reader.odds("kind", [tasks.asking(without_greeting(sentence))])
    return sum(odds[each] for each in _OWNERS) > _SURELY


def _as_a_question(wish: str, topic: str, body: str, context: DraftContext) -> str:
    """Where the subject says little, a small model takes that of an example. Then the owner's own words stand."""
    task = wording("draft")["look_up"]
    prompt = prompt_for(task, subject=as_data(topic, 150), said=as_data(wish, 300))
    question = next(iter(sentences_of(ask_model(context.models, prompt, 40))), wish)
    own, asked = plain(f"{wish} {topic} {body}"), plain(question)
    copied = (
        [term for term in terms_of(each["subject"]) if term.is_in(plain(each["reply"]))] for each in task["examples"]
    )
    is_borrowed = any(each and all(term.is_in(asked) and not term.is_in(own) for term in each) for each in copied)
    return wish if is_borrowed else question


def _as_a_point(ask: Ask, asks_in_its_quote: int, context: DraftContext) -> Point:
    """`asks_in_its_quote` is 0 if the reader cannot read the sender's language."""
    if not context.models.reader:
        return Point(ask, "particular", is_closed=False)
    case, last = tasks.asking(ask.text), "".join(sentences_of(ask.text)[-1:])
    (odds,) = context.models.reader.odds("kind", [case])
    is_closed = context.models.reader.label("closed", tasks.asking(last)) == "yes"
    if asks_in_its_quote and ask.quote:  # reworded, "can you come at 9?" may pass for a fact
        (as_asked,) = context.models.reader.odds("kind", [tasks.asking(without_greeting(ask.quote))])
        if as_asked["decision"] > _A_PLEA:
            return Point(ask, "decision", is_closed, is_plea=True)
        if asks_in_its_quote == 1 and ask.quote.endswith("?") and as_asked["time"] + as_asked["decision"] > _THE_OWNERS:
            odds = as_asked
    general = {each: odds[each] for each in GENERAL}
    # The reader knows questions, and takes a demand that was not reworded ("I want a refund.") for none.
    if odds["none"] > _SURELY and ask.stands_alone:
        kind = "none"
    elif sum(general.values()) > _LIKELY:
        kind = max(general, key=general.__getitem__)
    else:  # among the owner's own matters the matcher has a say too, as it has seen far more mail
        by_matcher = context.models.matcher.ask_kinds(ask.text, "")
        kind = max(_OWNERS, key=lambda each: odds[each] * _READERS_SHARE + by_matcher[each])
        if by_matcher[kind] + odds[kind] < _AGREED:
            kind = "decision" if is_closed else "particular"
    return Point(ask, cast(tasks.Kind, kind), is_closed, is_general=sum(general.values()))
