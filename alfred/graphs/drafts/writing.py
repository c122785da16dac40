"""Has the model word each part of the outline. It has no tools, and sees mail only as bounded data."""

from dataclasses import replace

from alfred.graphs.context import DraftContext
from alfred.graphs.drafts.framing import framed, unframed
from alfred.graphs.drafts.state import DraftingState, Part, known_to
from alfred.graphs.prompting import as_data, ask_model, prompt_for, wording
from alfred.graphs.state import Exchange
from alfred.notices import Notice
from alfred.text.details import currencies_in, with_currency_of
from alfred.text.sentences import joined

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
    def show(words: str) -> None:
        if context.on_words:
            context.on_words(framed(joined([earlier, unframed(words)]), "en", state["letter"], context))

    most_tokens = _TOKENS_A_POINT * max(len(part.points), 1) + len(part.told) // 2
    text = ask_model(context.models, _prompt(part, state, context), most_tokens, show if context.on_words else None)
    sources = " ".join([part.told, part.their_words, *(each.known for each in part.points)])
    if currencies_in(text) and not currencies_in(sources):  # the owner's documents tell what they charge in
        sources = " ".join(map(str, context.sources.search(f"{state['letter']['topic']} {text}")))
    return with_currency_of(sources, unframed(text))


def _prompt(part: Part, state: DraftingState, context: DraftContext) -> list[Exchange]:
    prompts, manner = wording("draft"), as_data(state["told"].manner, 100)
    fields = {
        "ask": " ".join(as_data(each.ask.text, 400) for each in part.points),
        "facts": as_data(known_to(part.points), 2000 * len(part.points)),
        "words": as_data(_at_this_try(part, part.shown) or part.their_words, 600),
        "said": as_data(_at_this_try(part, part.rough) or part.told, _OWNERS_BYTES),
        "manner": manner,
    }
    lead = "" if part.tries else _background(state, context)
    lead += prompts["manner"].format(manner=manner) if manner and part.task != "restyle" else ""
    return prompt_for(prompts["reword" if part.tries and part.task == "answer" else part.task], lead, **fields)


def _at_this_try(part: Part, texts: tuple[str, ...]) -> str:
    return texts[min(part.tries, len(texts) - 1)] if texts else ""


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
