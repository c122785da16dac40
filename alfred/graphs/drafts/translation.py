"""Puts the checked reply into the sender's language, and checks it again."""

from alfred.graphs.context import DraftContext
from alfred.graphs.drafts.framing import language_for, unframed
from alfred.graphs.drafts.state import DraftingState
from alfred.graphs.naming import language_name
from alfred.graphs.translating import is_faithful, translated
from alfred.notices import Notice
from alfred.text.language import is_in, plain_language


def senders_language(state: DraftingState) -> str:
    """By their own words: a subject may be the owner's, and a signature is mostly names."""
    body = state["body"]
    return state["told"].language or plain_language(body if len(body.encode()) > 30 else state["letter"]["words"])


def translate(state: DraftingState, context: DraftContext) -> tuple[dict[str, object], str]:
    wanted, parts = "en" if state["told"].in_english else senders_language(state), state["parts"]
    in_english: dict[str, object] = {"language": "en", "translations": {}, "doubted": []}
    if wanted == "en":
        return in_english, Notice("steps.untranslated")
    has_phrases = language_for(wanted).code == wanted
    # Alfred's own thanks are as good, and are sure to be right.
    texts = [part.kept for part in parts if part.kept and not (part.task == "acknowledge" and has_phrases)]
    texts += [] if has_phrases else language_for("en").phrases
    translations, doubted = {}, []
    for text in texts:
        translations[text] = (
            unframed(translated(text, wanted, context.models)) if context.models.budget.writes(wanted) else ""
        )
        if not translations[text] or not is_in(wanted, translations[text]):
            return in_english, Notice("steps.unwritable_language", language=language_name(wanted))
        if text not in language_for("en").phrases and not is_faithful(text, translations[text], context.models):
            doubted.append(translations[text])
    return {"language": wanted, "translations": translations, "doubted": doubted}, Notice(
        "steps.translated", language=language_name(wanted)
    )
