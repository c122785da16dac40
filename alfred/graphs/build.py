"""Wires the nodes into Alfred's one graph."""

import time
from collections.abc import Callable
from typing import Any

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from alfred.graphs import nodes
from alfred.graphs.drafting import build_drafting
from alfred.graphs.opinion import second_opinion
from alfred.graphs.state import AlfredState, RunContext, Step

_ANALYSES = ["weigh_sender", "score_spam", "find_intent"]
Node = Callable[[AlfredState, RunContext], nodes.Outcome]


def build_graph() -> StateGraph[AlfredState, RunContext]:
    drafting = build_drafting().compile(checkpointer=False)

    def generate_draft(state: AlfredState, context: RunContext) -> nodes.Outcome:
        if context.open_model is None:
            return {"draft": ""}, "No language model is chosen."
        written = drafting.invoke(
            {"letter": state["letter"], "instruction": state.get("instruction", "")}, context=context
        )
        changes: AlfredState = {
            "draft": written["draft"],
            "unsupported": written["unsupported"],
            "draft_note": written["draft_note"],
            "draft_problem": written["draft_problem"],
            "messages": written["exchanges"],
        }
        return changes, written["draft_problem"] or "Wrote a draft."

    graph = StateGraph(AlfredState, context_schema=RunContext)
    every_node: list[Node] = [
        *(nodes.read_email, nodes.weigh_sender, nodes.score_spam, nodes.find_intent, nodes.classify_email),
        *(nodes.handle_spam, nodes.file_email, second_opinion, generate_draft, nodes.notify_owner, nodes.review),
    ]
    for node in every_node:
        graph.add_node(node.__name__, _recording_its_step(node))

    graph.add_conditional_edges(
        START, _entrance, {"sort": "read_email", "reconsider": "second_opinion", "draft": "generate_draft"}
    )
    for analysis in _ANALYSES:
        graph.add_edge("read_email", analysis)
    graph.add_edge(_ANALYSES, "classify_email")
    graph.add_conditional_edges(
        "classify_email", _disposition, {"junk": "handle_spam", "file": "file_email", "draft": "generate_draft"}
    )
    graph.add_conditional_edges("second_opinion", _disposition, {"file": "file_email", "draft": "generate_draft"})
    graph.add_edge("handle_spam", END)
    graph.add_edge("file_email", END)
    graph.add_conditional_edges("generate_draft", _after_drafting, {"written": "notify_owner", "none": END})
    graph.add_edge("notify_owner", "review")
    graph.add_conditional_edges("review", _after_review, {"revise": "generate_draft", "decided": END})
    return graph


def _recording_its_step(node: Node) -> Any:
    def run(state: AlfredState, runtime: Runtime[RunContext]) -> AlfredState:
        started = time.perf_counter()
        changes, note = node(state, runtime.context)
        changes["steps"] = [Step(node=node.__name__, note=note, seconds=time.perf_counter() - started)]
        return changes

    return run


def _entrance(state: AlfredState) -> str:
    if "verdict" in state:
        return "reconsider"
    return "draft" if "letter" in state else "sort"


def _disposition(state: AlfredState) -> str:
    return state["disposition"]


def _after_drafting(state: AlfredState) -> str:
    return "written" if state["draft"] else "none"


def _after_review(state: AlfredState) -> str:
    return "revise" if state["decision"] == "revise" else "decided"
