"""Has the model word each part of the outline. It has no tools, and sees mail only as bounded data."""

from dataclasses import replace

from alfred.graphs.context import DraftContext, Models
from alfred.graphs.drafts.dictation import name_in_a_dictation
from alfred.graphs.drafts.framing import framed, unframed
from alfred.graphs.drafts.state import DraftingState, Part, known_to
from alfred.graphs.prompting import as_data, ask_model, drafting_task, prompt_for, wording
from alfred.graphs.state import Exchange
from alfred.notices import Notice
from alfred.retrieve.checking import addressed_to
from alfred.text.details import currencies_in, with_currency_of
from alfred.text.jottings import spelled_out
from alfred.text.pronouns import as_direct_speech
from alfred.text.sentences import joined
from alfred.text.yes_or_no import without_yes_or_no

_TOKENS_A_POINT = 80
_OWNERS_BYTES = 4000


def write(state: DraftingState, context: DraftContext) -> tuple[dict[str, object], str]:
    parts = list(state["parts"])
    for index, part in enumerate(parts):
        if not part.is_settled:
            earlier = joined(each.kept if each.is_settled else each.text or "" for each in parts[:index])
            parts[index] = replace(part, text=_worded(part, earlier, state, context), tries=part.tries + 1)
    return {"parts": parts}, Notice("steps.worded")


def _worded(part: Part, earlier: str, state: DraftingState, context: DraftContext) -> str:
    def bare(words: str) -> str:
        may_conclude = part.task != "answer" or context.models.budget.can_reason
        return unframed(words) if may_conclude else without_yes_or_no(unframed(words), known_to(part.points))

    def show(words: str) -> None:
        if context.on_words:
            context.on_words(framed(joined([earlier, bare(words)]), "en", state["letter"], context))

    most_tokens = _TOKENS_A_POINT * max(len(part.points), 1) + len(part.told) // 2
    if _is_worded_already(part, state, context):
        show(text := part.points[0].wording)
    else:
        text = ask_model(context.models, _prompt(part, state, context), most_tokens, show if context.on_words else None)
    sources = " ".join([part.told, part.their_words, *(each.known for each in part.points)])
    if currencies_in(text) and not currencies_in(sources):  # the owner's documents tell what they charge in
        sources = " ".join([sources, *map(str, context.sources.search(f"{state['letter']['topic']} {text}"))])
    return with_currency_of(sources, bare(text))


def _is_worded_already(part: Part, state: DraftingState, context: DraftContext) -> bool:
    """A model with no room for the other points, or for the owner's tone, would only say it again."""
    has_room = context.models.budget.points_a_call > 1 or context.models.budget.background_bytes
    return (
        part.task == "answer" and bool(part.points[0].wording) and not (part.tries or has_room or state["told"].manner)
    )


def _prompt(part: Part, state: DraftingState, context: DraftContext) -> list[Exchange]:
    prompts, manner = wording("draft"), as_data(state["told"].manner or part.manner, 100)
    name = name_in_a_dictation(state, context)
    fields = {
        "ask": " ".join(as_data(each.ask.text, 400) for each in part.points),
        "facts": as_data(known_to(part.points), 2000 * len(part.points)),
        "words": as_data(part.shown[min(part.tries, 1)] if part.shown else part.their_words, 600),
        "said": as_data(spelled_out(_said(part, name, context.models)), _OWNERS_BYTES),
        "name": as_data(name, 60),
        "manner": manner,
    }
    lead = "" if part.tries else _background(state, context)
    lead += prompts["manner"].format(manner=manner) if manner and part.task != "restyle" else ""
    task = drafting_task(context.models, "reword" if part.tries and part.task == "answer" else part.task)
    return prompt_for(task, lead, **fields)


def _said(part: Part, name: str, models: Models) -> str:
    """A weak model cannot both turn the pronouns round and write the sentences.

    Any other does better unaided, but a small one that has failed would only fail again.
    """
    is_unaided = models.budget.is_trusted and (models.budget.can_reason or not part.tries)
    if part.task != "tell" or not models.reader or is_unaided:
        return part.told
    return as_direct_speech(addressed_to(models.reader, name, part.their_words, part.told, surely=part.tries > 0))


def _background(state: DraftingState, context: DraftContext) -> str:
    """For a model with room for it. Old context is cut first."""
    room, prompts = context.models.budget.background_bytes, wording("draft")["background"]
    blocks = [
        *(prompts["example"].format(words=as_data(each, 600)) for each in context.sources.voice("en").examples),
        *(
            prompts["mine" if each.by_owner else "theirs"].format(words=as_data(each.words, 900))
            for each in context.sources.thread
        ),
        prompts["letter"].format(words=as_data(state["body"], room // 2 + 1)),
    ]
    while blocks and len("".join(blocks).encode()) > room:
        del blocks[0]
    return "".join(blocks)
