"""Has the model word each part of the outline. It has no tools, and sees mail only as bounded data."""

import re
from dataclasses import replace

from alfred.domain.replies import Passage
from alfred.errors import UnusableAnswer
from alfred.graphs.drafts.evidence import share_of_words
from alfred.graphs.drafts.framing import framed, joined, language_for, unframed
from alfred.graphs.drafts.state import DraftingState, Part
from alfred.graphs.prompting import as_data, ask_model, wording
from alfred.graphs.state import Exchange, RunContext
from alfred.learning.asks import without_orders_to_machines

_MAX_TOKENS = {"reply": 400, "answer": 60, "acknowledge": 36, "tell": 90, "restyle": 200}
_LAST_SENTENCE_END = re.compile(r".*(?:[.!?](?!\d)|[。！？])", re.DOTALL)
_FIXED_PROMPT_TOKENS = 900


def write(state: DraftingState, context: RunContext) -> tuple[dict[str, object], str]:
    parts, exchanges, problem = list(state["parts"]), [], ""
    for index, part in enumerate(parts):
        if part.text is not None and not part.fault:
            continue
        asked = _prompt(part, state, context)
        earlier = [each.text or "" for each in parts[:index]]
        try:
            text, entry = _worded(part, [*part.exchanges, *asked], earlier, state, context)
        except UnusableAnswer as error:
            text, entry, problem = "", Exchange(role="assistant", content="(nothing)"), str(error)
        parts[index] = replace(part, text=text, fault="", exchanges=(*part.exchanges, *asked, entry))
        exchanges += [*asked, entry]
    changes = {"parts": parts, "exchanges": exchanges, "attempts": state["attempts"] + 1, "draft_problem": problem}
    return changes, "The model worded it." if exchanges else "It needed no model."


def _worded(
    part: Part, prompt: list[Exchange], earlier: list[str], state: DraftingState, context: RunContext
) -> tuple[str, Exchange]:
    def show(words: str) -> None:
        if context.on_words:
            context.on_words(framed(joined([*earlier, unframed(words)]), state["language"], state["letter"], context))

    is_one_line = part.task in ("answer", "acknowledge", "tell")
    answer, entry = ask_model(
        context,
        prompt,
        _MAX_TOKENS[part.task],
        on_words=show if context.on_words else None,
        stop=["\n"] if is_one_line else [],
        begin=part.begin,
    )
    whole_sentences = _LAST_SENTENCE_END.match(answer.text) if answer.cut_off else [answer.text]
    return unframed(whole_sentences[0]) if whole_sentences else "", entry


def _prompt(part: Part, state: DraftingState, context: RunContext) -> list[Exchange]:
    prompts = wording("draft")
    if part.fault:
        language = language_for(state["language"]).name
        return [Exchange(role="user", content=prompts["repair"].format(fault=part.fault, language=language))]
    task = prompts[part.task]
    prompt = [Exchange(role="system", content=task["instructions"])]
    for example in task.get("examples", ()):
        prompt.append(Exchange(role="user", content=task["request"].format(**example)))
        prompt.append(Exchange(role="assistant", content=example["reply"]))
    fields = _reply_fields(part, state, context) if part.task == "reply" else _small_fields(part, state, context)
    return [*prompt, Exchange(role="user", content=task["request"].format(**fields))]


def _small_fields(part: Part, state: DraftingState, context: RunContext) -> dict[str, str]:
    """Short, since a small model on two cores takes a second to read twenty tokens."""
    letter = state["letter"]
    return {
        "ask": as_data(part.ask, 400),
        "facts": as_data(" ".join(_as_a_note(fact, part.ask) for fact in part.facts), 900),
        "answer": as_data(part.told, 600),
        "subject": as_data(letter["topic"], 150),
        "words": as_data(" ".join(without_orders_to_machines(letter["words"]).split()), 480),
        "text": as_data(context.current_text, 900),
        "manner": as_data(state["brief"].manner, 100),
    }


def _as_a_note(fact: Passage, ask: str) -> str:
    """A small model makes a heading the subject of its sentence, so it gets none that is beside the point."""
    stands_alone = fact.origin == "knowledge" and fact.text.endswith(".") and not fact.heading.endswith("?")
    return fact.text if stands_alone and not share_of_words(fact.heading, ask) else str(fact)


def _reply_fields(part: Part, state: DraftingState, context: RunContext) -> dict[str, str]:
    """Where room is short, old context is cut first, and instructions never."""
    letter, brief, voice = state["letter"], state["brief"], context.voice(state["language"])
    room = min(max(2 * (context.context_tokens - _FIXED_PROMPT_TOKENS), 1500), 16_000)  # in bytes
    words = as_data(letter["words"], room // 2)
    plan = [
        *_listed("Facts", [f"({fact.origin}) {as_data(str(fact), 700)}" for fact in part.facts]),
        *_listed("Open, so commit to nothing on", [as_data(each.ask, 300) for each in state["open_questions"]]),
        *_listed("The owner's words on what to say", [as_data(part.told)] if part.told else []),
        *_listed("The draft so far, to change as the owner says", _draft_so_far(state, context)),
    ]
    background = [
        *(f"An earlier reply by the owner, to show tone only:\n{as_data(each, 600)}" for each in voice.examples),
        *(
            f"Earlier, {'the owner' if each.by_owner else 'they'} wrote:\n<email>\n{as_data(each.words, 900)}\n</email>"
            for each in context.thread
        ),
    ]
    room -= len(f"{words}{plan}".encode())
    while background and len("".join(background).encode()) > room:
        del background[0]
    tone = ["a formal tone"] if voice.formal else []
    return {
        "background": "".join(f"{each}\n\n" for each in background),
        "subject": as_data(letter["subject"], 300),
        "words": words,
        "plan": "".join(f"{line}\n" for line in plan),
        "language": language_for(state["language"]).name,
        "manner": ", ".join([f"about {voice.sentences} sentences", *tone, *filter(None, [brief.manner])]),
    }


def _draft_so_far(state: DraftingState, context: RunContext) -> list[str]:
    is_steered = state["brief"].say or state["brief"].manner
    return [as_data(context.current_text, 1500)] if context.current_text and is_steered else []


def _listed(title: str, items: list[str]) -> list[str]:
    return [f"{title}:", *(f"- {item}" for item in items)] if items else []
