"""Decides in code what a reply will say: which asks the facts answer, and which are the owner's to decide."""

from dataclasses import replace

from alfred.domain.replies import Passage, Question
from alfred.graphs.drafts.framing import language_for
from alfred.graphs.drafts.questions import question_about
from alfred.graphs.drafts.state import DraftingState, Part
from alfred.graphs.drafts.wording_of_facts import as_sentences
from alfred.graphs.lookups import Lookup
from alfred.graphs.state import RunContext
from alfred.learning import asks
from alfred.networks.shipped import shipped_matcher
from alfred.text.language import detect_language
from alfred.text.voice import parts_of

# "Can I pay by card?" looks like a request for a decision, but a policy that plainly fits it settles it.
_MAY_BE_GENERAL, _PLAINLY_FITS = 0.15, 1.5
_BEGINNINGS = {
    "complaint": "I'm sorry",
    "thanks": "Thank you, I'm so glad",
    "other": "Thanks for getting in touch about",
}


def find_asks(state: DraftingState, context: RunContext) -> tuple[dict[str, object], str]:
    letter, matcher = state["letter"], shipped_matcher()
    topic, body = letter["topic"], parts_of(letter["words"], letter["sender_name"]).body
    found = asks.find_asks(body, matcher, topic) or (asks.find_asks(topic, matcher) if topic[-1:] in "?？" else [])
    earlier = " ".join(parts_of(each.words, context.owner_name).body for each in context.thread[-1:])[-300:]
    lookups, recalls = [], any(map(asks.is_for_a_reminder, found))
    for ask in found:
        widest = asks.context_of(topic, [earlier, *ask.before] if earlier else ask.before)
        contexts = (widest, asks.context_of("", ask.before[-1:]), "")
        lookups.append(Lookup(ask.text, tuple(dict.fromkeys(contexts)), earlier, topic, recalls))
    return {"asks": found, "lookups": lookups}, f"Found {len(found)} ask(s)."


def outline(state: DraftingState, context: RunContext) -> tuple[dict[str, object], str]:
    brief, letter = state["brief"], state["letter"]
    told = dict(brief.answers)
    settled: list[Part] = []
    questions: list[Question] = []
    hints: list[Passage] = []
    for ask, lookup in zip(state["asks"], state["lookups"], strict=True):
        if ask.text in told:
            settled.append(Part("tell", ask.text, told=told[ask.text]))
        elif _is_answered(ask, lookup):
            if not any(part.facts[:1] == lookup.found[:1] for part in settled):
                fallback = as_sentences(lookup.found[0], in_english=letter["language"] == "en")
                settled.append(Part("answer", ask.text, lookup.found, fallback=fallback))
            else:
                settled = [_also(part, ask.text) if part.facts[:1] == lookup.found[:1] else part for part in settled]
        else:
            questions.append(question_about(ask, letter["sender_name"], context))
            hints += lookup.found[:1]
    if brief.say:
        asked = " ".join(each.ask for each in questions) or " ".join(ask.text for ask in state["asks"])
        said = Part("tell", asked or letter["words"], told=brief.say)
        # With nothing left open, the owner's words are meant in place of what the facts would say.
        settled, questions, hints = [*settled, said] if questions else [said], [], []
    if any(ask.kind == "time" and ask.text in told for ask in state["asks"]):
        questions = [each for each in questions if each.kind != "time"]
    questions = _one_for_each_matter(questions)
    language = _language_of_reply(state, context, settled)
    parts = _small_steps(state, context, settled, questions, language) if context.strength == "small" else settled
    changes = {"parts": parts, "open_questions": questions, "hints": hints, "language": language, "attempts": 0}
    if context.strength != "small":
        changes["parts"] = [_whole_reply(state, settled)]
    elif brief.manner and context.current_text:
        changes["parts"] = [Part("restyle", facts=_facts_of(settled), told=_told_of(state))]
    return changes, f"{len(settled)} point(s) to make, and {len(questions)} left to you."


def _is_answered(ask: asks.Ask, lookup: Lookup) -> bool:
    if not lookup.found:
        return False
    if lookup.needs_owner is not None:
        return not lookup.needs_owner
    origin = lookup.found[0].origin
    if ask.kind == "particular" and (origin == "thread" or (origin == "sent" and lookup.recalls)):
        return True
    return ask.kind == "fact" or (ask.general > _MAY_BE_GENERAL and lookup.odds > _PLAINLY_FITS)


def _also(part: Part, ask: str) -> Part:
    return replace(part, ask=f"{part.ask} {ask}")


def _one_for_each_matter(questions: list[Question]) -> list[Question]:
    """A wish to meet and the times offered for it are one matter, however many sentences they take."""
    times = [each for each in questions if each.kind == "time"]
    best = max(reversed(times), key=lambda each: len(each.choices), default=None)
    return [each for each in questions if each.kind != "time" or each is best]


def _language_of_reply(state: DraftingState, context: RunContext, settled: list[Part]) -> str:
    """A small model garbles even a short translation, and a garbled price is worse than a foreign one."""
    wanted = state["letter"]["language"]
    if context.strength != "small":
        return wanted
    sources = " ".join(str(fact) for fact in _facts_of(settled))
    if any(part.task == "tell" for part in settled) or language_for(wanted).code != wanted:
        return "en"
    return detect_language(sources) if sources and wanted != "en" else wanted


def _small_steps(
    state: DraftingState, context: RunContext, settled: list[Part], questions: list[Question], code: str
) -> list[Part]:
    language = language_for(code)
    is_complaint = context.category == "complaint" and (not settled or any(ask.kind != "fact" for ask in state["asks"]))
    opening = language.sorry if is_complaint else language.thanks
    is_thanks = context.category == "thank_you" and not questions
    begin = _BEGINNINGS["complaint" if is_complaint else "thanks" if is_thanks else "other"]
    kinds = {each.kind for each in questions}
    later = language.later_time if kinds == {"time"} else language.later_rest if settled else language.later
    if code != "en":
        settled = [Part("fixed", part.ask, part.facts[:1], text=part.fallback) for part in settled]
    is_worded = code == "en" and not settled
    return [
        Part("acknowledge", fallback=opening, begin=begin) if is_worded else Part("fixed", text=opening),
        *settled,
        *([Part("fixed", text=later)] if questions or (is_complaint and not settled) else []),
    ]


def _whole_reply(state: DraftingState, settled: list[Part]) -> Part:
    facts = _facts_of(
        [*settled, *(Part("answer", facts=each.found) for each in state["lookups"] if state["brief"].say)]
    )
    return Part("reply", state["letter"]["words"], facts, _told_of(state))


def _facts_of(parts: list[Part]) -> tuple[Passage, ...]:
    return tuple(dict.fromkeys(fact for part in parts for fact in part.facts))


def _told_of(state: DraftingState) -> str:
    brief = state["brief"]
    return "\n".join(filter(None, [*(f"To “{ask}”: {answer}" for ask, answer in brief.answers), brief.say]))
