"""The agent's graph: think, act, and think again with what was observed."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from langgraph.graph import END, START, StateGraph
from langsmith import tracing_context

from alfred.domain.asking import Turn
from alfred.domain.records import HistoryEntry
from alfred.errors import ModelError, UnusableAnswer
from alfred.graphs.agent.choosing import think_in_json, think_natively
from alfred.graphs.agent.citing import as_found
from alfred.graphs.agent.guided import think_guided
from alfred.graphs.agent.state import AgentState, AskContext, Call, Conclusion, Thought, Use, findings_of
from alfred.graphs.agent.tools import use_tool
from alfred.graphs.state import RunContext
from alfred.graphs.steps import add_steps
from alfred.mime.visible import visible_line
from alfred.text.masking import masked

MOST_ROUNDS = 6
_CALLS_A_ROUND = 4
_LONGEST_WEB_QUERY = 200  # short enough to be read whole before it is allowed
_GAVE_UP = "I stopped, because the model kept using tools without coming to an answer."


def build_agent() -> StateGraph[AgentState, RunContext]:
    graph = StateGraph(AgentState, context_schema=RunContext)
    add_steps(graph, think, act)
    graph.add_edge(START, "think")
    graph.add_conditional_edges("think", _after_thinking, {"use tools": "act", "answer": END})
    graph.add_edge("act", "think")
    return graph


def run_agent(turn: Turn, context: AskContext, on_step: Callable[[HistoryEntry], None], *, tracing: bool) -> Turn:
    """With no checkpointer: the store holds the conversation, and a tool is never run again after a crash."""
    state: dict[str, Any] = {}
    seed = AgentState(question=masked(turn.question), rounds=0)
    with tracing_context(enabled=tracing):
        for state in build_agent().compile().stream(seed, context=context, stream_mode="values"):
            for step in state["steps"][-1:]:
                on_step(HistoryEntry("step", step["node"], step["note"], step["seconds"], step["tokens"]))
    conclusion = state["conclusion"]
    seen = {each.message for each in findings_of(state["uses"]) if each.message}
    seen.update(message for earlier in context.earlier for message in earlier.seen if _chooses(context))
    return replace(
        turn, answer=conclusion.text, sources=conclusion.sources, web_query=conclusion.web_query, seen=tuple(seen)
    )


def think(state: AgentState, context: RunContext) -> tuple[AgentState, str]:
    assert isinstance(context, AskContext)
    uses, rounds = state["uses"], state["rounds"] + 1
    if context.allowed_query and not uses:
        thought: Thought = [Call("search_web", {"query": context.allowed_query})]
    else:
        thought = _checked(_thought(state["question"], uses, context), uses, rounds, context)
    if isinstance(thought, Conclusion):
        return {"conclusion": thought}, "Asking your leave." if thought.web_query else "Answered."
    return {"calls": thought, "rounds": rounds}, " ".join(map(_described, thought))


def act(state: AgentState, context: RunContext) -> tuple[AgentState, str]:
    assert isinstance(context, AskContext)
    uses = [Use(call, use_tool(context, call)) for call in state["calls"]]
    seen = [use.observation for use in uses]
    notes = [f"{each.text} {len(each.findings)}." if each.findings else each.text for each in seen]
    return {"uses": uses}, visible_line(" ".join(notes))[:300]


def _after_thinking(state: AgentState) -> str:
    return "answer" if "conclusion" in state else "use tools"


def _chooses(context: AskContext) -> bool:
    return context.open_model is not None and context.strength != "small"


def _thought(question: str, uses: list[Use], context: AskContext) -> Thought:
    """Where the model fails, code goes on without it, and the answer says so."""
    choose = think_natively if context.calls_tools else think_in_json
    try:
        return (choose if _chooses(context) else think_guided)(question, uses, context)
    except ModelError as error:
        if not uses and not isinstance(error, UnusableAnswer):
            raise
        thought = think_guided(question, uses, replace(context, open_model=None, has_web=False))
        return replace(thought, text=f"{thought.text}\n\n{error}") if isinstance(thought, Conclusion) else thought


def _checked(thought: Thought, uses: list[Use], rounds: int, context: AskContext) -> Thought:
    """No call is made twice, and none goes to the web unasked."""
    if isinstance(thought, Conclusion):
        return thought
    fresh: list[Call] = []
    for call in thought:
        if call not in (*fresh, *(use.call for use in uses)):
            fresh.append(call)
    if not fresh or rounds >= MOST_ROUNDS:
        return as_found(uses, _GAVE_UP)
    for call in fresh:
        wanted = call.arguments.get("query") if call.name == "search_web" and context.has_web else None
        if isinstance(wanted, str) and (query := visible_line(masked(wanted))[:_LONGEST_WEB_QUERY].strip()):
            return Conclusion(f"May I search the web for “{query}”? Nothing has been sent.", web_query=query)
    return fresh[:_CALLS_A_ROUND]


def _described(call: Call) -> str:
    arguments = ", ".join(map(str, call.arguments.values()))
    return visible_line(masked(f"{call.name.replace('_', ' ').capitalize()}: {arguments}".rstrip(": ")))[:200]
