"""Thinking for a model that chooses its own tools: by native calls, or else in JSON held to a schema."""

import json
from collections.abc import Sequence
from typing import Any, Literal

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage
from pydantic import create_model

from alfred.domain.asking import Turn
from alfred.errors import UnusableAnswer
from alfred.graphs.agent.citing import cited
from alfred.graphs.agent.state import AskContext, Call, Conclusion, Thought, Use
from alfred.graphs.agent.tools import as_text, reference, tool_cards
from alfred.graphs.prompting import as_data, ask_for, wording
from alfred.graphs.state import Exchange
from alfred.llm.answers import ask
from alfred.text.masking import masked

_MAX_TOKENS = 500
_FIXED_TOKENS = 2000  # the instructions, the tools, earlier turns and the answer
_BYTES_A_TOKEN = 3
_UNUSABLE = "The model gave neither an answer nor a tool call that I could read."


def think_natively(question: str, uses: Sequence[Use], context: AskContext) -> Thought:
    messages: list[BaseMessage] = [SystemMessage(_instructions(context))]
    for turn in context.earlier:
        messages += [HumanMessage(as_data(masked(turn.question), 400)), AIMessage(_recalled(turn))]
    messages.append(HumanMessage(question))
    for number, (use, text) in enumerate(zip(uses, _observations(uses, context), strict=True)):
        call = {"name": use.call.name, "args": use.call.arguments, "id": f"call{number:05}"}  # Mistral wants nine
        messages += [AIMessage("", tool_calls=[call]), ToolMessage(text, tool_call_id=call["id"])]
    tools = [{"type": "function", "function": each} for each in _functions(context)]
    assert context.open_model
    with context.open_model() as model:
        answer = ask(model, messages, max_tokens=_MAX_TOKENS, options={"tools": tools})
    guess = sum(len(each.text.encode()) for each in messages) // _BYTES_A_TOKEN  # keeps the daily cap in force
    context.meter.add(answer.input_tokens or guess, answer.output_tokens)
    calls = [Call(each["name"], each["args"]) for each in answer.tool_calls]
    return calls or _concluded(answer.text, question, uses, context)


def think_in_json(question: str, uses: Sequence[Use], context: AskContext) -> Thought:
    functions = _functions(context)
    actions: Any = Literal[(*(each["name"] for each in functions), "answer")]
    shape = create_model("Move", action=(actions, ...), arguments=(dict[str, Any], {}), answer=(str, ""))
    manner = wording("ask")["agent"]["in_json"].format(tools="\n".join(map(json.dumps, functions)))
    prompt = [Exchange(role="system", content=f"{_instructions(context)}\n{manner}")]

    def add(said: str, move: dict[str, Any]) -> None:
        prompt.extend([Exchange(role="user", content=said), Exchange(role="assistant", content=json.dumps(move))])

    for turn in context.earlier:
        add(as_data(masked(turn.question), 400), {"action": "answer", "answer": _recalled(turn)})
    said = [question, *_observations(uses, context)]
    for text, use in zip(said, uses, strict=False):
        add(text, {"action": use.call.name, "arguments": use.call.arguments})
    move: Any = ask_for(context, [*prompt, Exchange(role="user", content=said[-1])], shape, max_tokens=_MAX_TOKENS)[0]
    if move and move.action != "answer":
        return [Call(move.action, move.arguments)]
    return _concluded(move.answer if move else "", question, uses, context)


def _instructions(context: AskContext) -> str:
    return str(wording("ask")["agent"]["instructions"]).format(today=f"{context.desk.today():%A %d %B %Y}")


def _functions(context: AskContext) -> list[dict[str, Any]]:
    cards = tool_cards(context)
    return [{"name": each.name, "description": each.description, "parameters": each.parameters} for each in cards]


def _observations(uses: Sequence[Use], context: AskContext) -> list[str]:
    """Cut to fit, as some servers drop the start of a long prompt without a word."""
    room = max(context.context_tokens - _FIXED_TOKENS, 500) * _BYTES_A_TOKEN
    count = sum(len(use.observation.findings) for use in uses)
    return [as_text(use.observation, max(room // max(count, 1), 120)) for use in uses]


def _recalled(turn: Turn) -> str:
    text = as_data(turn.answer, 600)
    for number, source in enumerate(turn.sources, 1):
        text = text.replace(f"[{number}]", f"[{reference(source)}]")
    return text


def _concluded(text: str, question: str, uses: Sequence[Use], context: AskContext) -> Conclusion:
    if not text.strip():
        raise UnusableAnswer(_UNUSABLE)
    remembered = [source for turn in context.earlier for source in turn.sources]
    return cited(text, uses, f"{question} {context.desk.today():%A %d %B %Y} today", remembered)
