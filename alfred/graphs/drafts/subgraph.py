"""Wires the drafting subgraph.

It has input and output schemas of its own, because a reducer key shared with the parent would be added twice.
"""

from langgraph.graph import END, START, StateGraph

from alfred.graphs.drafts.checking import check
from alfred.graphs.drafts.outline import find_asks, outline
from alfred.graphs.drafts.polishing import polish
from alfred.graphs.drafts.state import DraftingInput, DraftingOutput, DraftingState
from alfred.graphs.drafts.writing import write
from alfred.graphs.retrieval import add_retrieval
from alfred.graphs.state import RunContext
from alfred.graphs.steps import add_steps


def build_drafting() -> StateGraph[DraftingState, RunContext, DraftingInput, DraftingOutput]:
    graph = StateGraph(
        DraftingState, context_schema=RunContext, input_schema=DraftingInput, output_schema=DraftingOutput
    )
    add_steps(graph, find_asks, outline, write, check, polish)
    add_retrieval(graph, then="outline")
    graph.add_edge(START, "find_asks")
    graph.add_conditional_edges("find_asks", _needs_facts, {"facts needed": "retrieve", "none": "outline"})
    graph.add_edge("outline", "write")
    graph.add_edge("write", "check")
    graph.add_conditional_edges("check", _after_check, {"repair": "write", "done": "polish"})
    graph.add_edge("polish", END)
    return graph


def _needs_facts(state: DraftingState) -> str:
    return "facts needed" if state["lookups"] else "none"


def _after_check(state: DraftingState) -> str:
    has_fault = any(part.fault for part in state["parts"])
    return "repair" if has_fault and not state["draft_problem"] and state["attempts"] < 2 else "done"
