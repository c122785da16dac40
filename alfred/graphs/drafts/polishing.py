"""Puts the parts together in the owner's voice, and lists what the owner should check."""

import re
from dataclasses import asdict, replace

from alfred.domain.replies import Source, Voice
from alfred.graphs.drafts.evidence import trace
from alfred.graphs.drafts.framing import framed, joined, language_for
from alfred.graphs.drafts.state import DraftingState
from alfred.graphs.state import RunContext
from alfred.text.edits import with_preferences
from alfred.text.language import detect_language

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


def polish(state: DraftingState, context: RunContext) -> tuple[dict[str, object], str]:
    letter = state["letter"]
    if unusable := next((part for part in state["parts"] if not part.is_usable), None):
        problem = state["draft_problem"] or (
            f"The model's reply to “{letter['subject']}” {unusable.fault}, so Alfred dropped it. "
            "Write this one yourself, or choose another model."
        )
        return {"draft": "", "draft_problem": problem}, "There is no usable draft."
    language = _language_written(state)
    voice = context.voice(language)
    parts = [replace(part, text=_in_voice(part.text or "", voice)) for part in state["parts"]]
    sources, unsupported = trace(parts, state, context)
    unsupported += [part.text for part in parts if part.task == "tell" and part.fault and part.text]
    cited = {source.excerpt for source in sources}
    sources += [Source(each.title, str(each)) for each in dict.fromkeys(state["hints"]) if str(each) not in cited]
    draft = framed(joined(part.text or "" for part in parts), language, letter, context)
    draft = with_preferences(draft, voice.preferences)
    changes: dict[str, object] = {
        "draft": draft,
        "questions": [asdict(each) for each in state["open_questions"]],
        "sources": [asdict(each) for each in sources],
        "unsupported": [stretch for stretch in unsupported if stretch in draft],
        "draft_note": joined([_note_on_doubt(state), _note_on_language(letter["language"], language)]),
        "draft_problem": "",
    }
    return changes, f"{len(sources)} source(s) back it."


def _language_written(state: DraftingState) -> str:
    body = " ".join(part.text or "" for part in state["parts"] if part.task == "reply")
    is_sure_to_be_english = len(body) < 60 and state["language"] == "en"
    return detect_language(body) if body and not is_sure_to_be_english else state["language"]


def _in_voice(text: str, voice: Voice) -> str:
    if voice.formal:
        text = re.sub(rf"\b(?:{'|'.join(_SPELLED_OUT)})\b", lambda found: _SPELLED_OUT[found[0]], text)
    return with_preferences(text, voice.preferences)


def _note_on_doubt(state: DraftingState) -> str:
    answered = " ".join(part.ask for part in state["parts"] if part.facts and part.task in ("answer", "fixed"))
    doubtful = [each.question for each in state["lookups"] if each.is_doubtful and each.question in answered]
    return f"Check the answer to “{doubtful[0]}”: its source may be about something else." if doubtful else ""


def _note_on_language(wanted: str, written: str) -> str:
    if wanted == written:
        return ""
    return f"The sender writes in {language_for(wanted).name}, and this draft does not. A larger model can translate."
