"""Puts the parts together in the owner's voice, and lists what the owner should check."""

import re
from dataclasses import asdict

from alfred.domain.replies import Question, Source, Voice
from alfred.graphs.context import DraftContext
from alfred.graphs.drafts.framing import framed, language_for
from alfred.graphs.drafts.questions import questions_for
from alfred.graphs.drafts.state import DraftingState
from alfred.notices import Notice, sentences
from alfred.text.blanks import gaps_in, talk_of_attachments
from alfred.text.edits import with_preferences
from alfred.text.sentences import joined

_SPELLED_OUT = {
    "I'll": "I will",
    "I'm": "I am",
    "I've": "I have",
    "can't": "cannot",
    "don't": "do not",
    "won't": "will not",
    "doesn't": "does not",
    "isn't": "is not",
    "Thanks for": "Thank you for",
}


def polish(state: DraftingState, context: DraftContext) -> tuple[dict[str, object], str]:
    letter, language, parts = state["letter"], state["language"], state["parts"]
    if problem := _problem(state, context):
        return {"draft": "", "draft_problem": problem, "brief": asdict(state["told"])}, Notice("steps.no_draft")
    voice, questions = context.sources.voice(language), questions_for(state, context)
    english = _in_english(state, questions, context)
    own_phrases = dict(zip(language_for("en").phrases, language_for(language).phrases, strict=True))
    worded = {each: _in_voice((own_phrases | state["translations"]).get(each, each), voice) for each in english}
    draft = with_preferences(framed(joined(worded.values()), language, letter, context), voice.preferences)
    marked = [
        worded[part.kept] if language != "en" else _in_voice(each.sentence, voice)
        for part in parts
        for each in part.sentences
        if not each.passes and part.kept in worded
    ]
    marked += [*state["doubted"], *gaps_in(joined(worded.values())), *talk_of_attachments(draft)]
    marked += context.current.unsupported * (state["needs"] == "restyling")
    sources = _sources(state, context, worded)
    changes: dict[str, object] = {
        "draft": draft,
        "meaning": joined(english) if language != "en" else "",
        "brief": asdict(state["told"]),
        "questions": [asdict(each) for each in questions],
        "sources": [asdict(each) for each in sources],
        "unsupported": [stretch for stretch in dict.fromkeys(marked) if stretch in draft],
        "draft_note": sentences(
            "" if context.models.reader else Notice("drafts.no_reader"),
            Notice("drafts.doubted_translation") if state["doubted"] else "",
            Notice("drafts.asides", words="; ".join(state["asides"])) if state["asides"] else "",
        ),
        "draft_problem": "",
    }
    return changes, Notice("steps.backed", count=len(sources))


def _problem(state: DraftingState, context: DraftContext) -> str:
    """A model that gives nothing at all is reported, and so is one that cannot take down what the owner said."""
    parts, subject = state["parts"], state["letter"]["subject"]
    is_silent = context.models.meter.exchanges and not context.models.meter.has_words
    if is_silent or (parts and not any(part.text for part in parts)):
        problem = Notice("drafts.model_silent", subject=subject)
    elif any(part.task == "restyle" and part.left_out for part in parts):
        problem = Notice("drafts.model_strayed", subject=subject)
    else:
        return ""
    return context.models.meter.refusal or problem


def _in_english(state: DraftingState, questions: list[Question], context: DraftContext) -> list[str]:
    """The model's parts, between Alfred's own phrases: thanks, and a promise to come back on what is open."""
    phrases = language_for("en")
    parts = [
        part
        for part in state["parts"]
        if part.kept and (state["language"] == "en" or part.kept in state["translations"])
    ]
    if state["needs"] == "restyling":
        return [part.kept for part in parts]
    kinds = {each.kind for each in questions} - {"language"}
    has_answers = any(part.task != "acknowledge" for part in parts)
    is_opened = parts and (parts[0].task != "answer" or parts[0].sentences[0].is_courtesy)
    opening = phrases.sorry if context.category == "complaint" and not has_answers else phrases.thanks
    later = phrases.later_time if kinds == {"time"} else phrases.later_rest if has_answers else phrases.later
    is_left_open = kinds - {"reply", "dictation"} or (kinds and not has_answers)
    return [*[opening] * (not is_opened), *(part.kept for part in parts), *[later] * bool(is_left_open)]


def _sources(state: DraftingState, context: DraftContext, worded: dict[str, str]) -> list[Source]:
    if state["needs"] == "restyling":
        return [
            Source(each.title, each.excerpt, tuple(worded.values()) * bool(each.backs))
            for each in context.current.sources
        ]
    backs: dict[tuple[str, str], list[str]] = {}
    for part in (each for each in state["parts"] if each.kept in worded):
        cited = [(fact.passage.title, str(fact.passage)) for point in part.points for fact in point.facts]
        cited += [(Notice("sources.worked_out"), each) for point in part.points for each in point.workings]
        for source in cited:
            backs.setdefault(source, []).append(worded[part.kept])
        if part.told:
            backs.setdefault((Notice("sources.owners_words"), part.told), [])
    for hint in (point.hint for point in state["points"] if point.hint):
        backs.setdefault((hint.title, str(hint)), [])
    return [Source(*source, tuple(dict.fromkeys(stretches))) for source, stretches in backs.items()]


def _in_voice(text: str, voice: Voice) -> str:
    if voice.formal:
        text = re.sub(rf"\b(?:{'|'.join(_SPELLED_OUT)})\b", lambda found: _SPELLED_OUT[found[0]], text)
    return with_preferences(text, voice.preferences)
