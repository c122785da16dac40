"""The subgraph behind `generate_draft`: write, check, repair once, finish.

It has input and output schemas of its own, because a reducer key shared with the parent would be added twice.
"""

import operator
import re
from typing import Annotated, Any, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from alfred.errors import UnusableAnswer
from alfred.graphs.claims import links_in, unsupported_claims
from alfred.graphs.framing import Language, framed, language_for, unframed
from alfred.graphs.prompting import as_data, ask_model, wording
from alfred.graphs.state import Exchange, Letter, RunContext
from alfred.learning.language import detect_language

_MAX_TOKENS = 200
_LAST_SENTENCE_END = re.compile(r".*[.!?。！？]", re.DOTALL)


class DraftingInput(TypedDict):
    letter: Letter
    instruction: str


class DraftingOutput(TypedDict, total=False):
    draft: str
    unsupported: list[str]
    draft_note: str
    draft_problem: str
    exchanges: Annotated[list[Exchange], operator.add]


class DraftingState(DraftingInput, DraftingOutput, total=False):
    body: str
    fault: str  # completes "That reply ..."
    is_usable: bool
    attempts: int


def build_drafting() -> StateGraph[DraftingState, RunContext, DraftingInput, DraftingOutput]:
    graph = StateGraph(
        DraftingState, context_schema=RunContext, input_schema=DraftingInput, output_schema=DraftingOutput
    )
    graph.add_node(write)
    graph.add_node(check)
    graph.add_node(finish)
    graph.add_edge(START, "write")
    graph.add_edge("write", "check")
    graph.add_conditional_edges("check", _after_check, {"repair": "write", "done": "finish"})
    graph.add_edge("finish", END)
    return graph


def write(state: DraftingState, runtime: Runtime[RunContext]) -> dict[str, Any]:
    asked = _new_prompt(state)
    try:
        answer, entry = ask_model(runtime.context, [*state["exchanges"], *asked], _MAX_TOKENS)
    except UnusableAnswer as error:
        return {"body": "", "draft_problem": str(error), "exchanges": asked}
    whole_sentences = _LAST_SENTENCE_END.match(answer.text) if answer.cut_off else [answer.text]
    return {
        "body": unframed(whole_sentences[0]) if whole_sentences else "",
        "attempts": state.get("attempts", 0) + 1,
        "exchanges": [*asked, entry],
    }


def check(state: DraftingState) -> dict[str, Any]:
    body, letter = state["body"], state["letter"]
    claims = unsupported_claims(body, f"{letter['subject']}\n{letter['words']}\n{state['instruction']}")
    unusable = _why_unusable(body, letter["words"], state["instruction"])
    fault = unusable or (f"states {', '.join(claims)}, which you do not know" if claims else "")
    return {"fault": fault, "is_usable": not unusable, "unsupported": claims}


def finish(state: DraftingState, runtime: Runtime[RunContext]) -> dict[str, Any]:
    letter, owner = state["letter"], runtime.context
    if not state["is_usable"]:
        problem = state.get("draft_problem") or (
            f"The model's reply to “{letter['subject']}” {state['fault']}, so Alfred dropped it. "
            "Write this one yourself, or choose another model."
        )
        return {"draft": "", "unsupported": [], "draft_note": "", "draft_problem": problem}
    written_in = detect_language(state["body"])
    differs = written_in != letter["language"] and not state["instruction"]
    return {
        "draft": framed(state["body"], _language(written_in), letter["sender_name"], owner.owner_name, owner.signature),
        "draft_note": "This draft may not be in the sender's language." if differs else "",
        "draft_problem": "",
    }


def _after_check(state: DraftingState) -> str:
    return "repair" if state["fault"] and not state.get("draft_problem") and state["attempts"] < 2 else "done"


def _why_unusable(body: str, words: str, instruction: str) -> str:
    sentences = re.findall(r"[^.!?。！？\n]{12,}", body)
    if not any(character.isalpha() for character in body):
        return "is empty"
    if body.startswith(("{", "<", "```")) or "<|" in body or "\ufffd" in body:
        return "is not plain prose"
    if len(sentences) - len({sentence.strip() for sentence in sentences}) > 1:
        return "repeats itself"
    if len(body) > 40 and " ".join(body.split()) in " ".join(words.split()):
        return "only copies the email"
    if any(link not in instruction for link in links_in(body)):  # only the owner may add one, never a message
        return "has a link or an address"
    return ""


def _new_prompt(state: DraftingState) -> list[Exchange]:
    prompts = wording("draft")
    letter = state["letter"]
    language = _language(letter["language"]).name
    if state["exchanges"]:
        return [Exchange(role="user", content=prompts["repair"].format(fault=state["fault"], language=language))]

    def request(subject: str, words: str, note: str, language: str) -> Exchange:
        fields = {"subject": as_data(subject, 300), "words": as_data(words), "language": language}
        return Exchange(role="user", content=prompts["request"].format(note=note or prompts["no_note"], **fields))

    prompt = [Exchange(role="system", content=prompts["instructions"])]
    for example in prompts["examples"]:
        prompt.append(request(example["subject"], example["words"], example["note"], "English"))
        prompt.append(Exchange(role="assistant", content=example["reply"]))
    return [*prompt, request(letter["subject"], letter["words"], state["instruction"], language)]


def _language(code: str) -> Language:
    language = language_for(code) or language_for("en")
    assert language
    return language
