"""Wires the drafting subgraph.

It has input and output schemas of its own, because a reducer key shared with the parent would be added twice.
"""

from itertools import pairwise

from langgraph.graph import END, START, StateGraph

from alfred.graphs.context import DraftContext
from alfred.graphs.drafts.asks import find_asks, read_brief
from alfred.graphs.drafts.checking import check
from alfred.graphs.drafts.facts import read_facts
from alfred.graphs.drafts.outline import outline
from alfred.graphs.drafts.polishing import polish
from alfred.graphs.drafts.settling import work_out
from alfred.graphs.drafts.state import DraftingInput, DraftingOutput, DraftingState
from alfred.graphs.drafts.translation import translate
from alfred.graphs.drafts.writing import write
from alfred.graphs.steps import add_steps


def build_drafting() -> StateGraph[DraftingState, DraftContext, DraftingInput, DraftingOutput]:
    graph = StateGraph(
        DraftingState, context_schema=DraftContext, input_schema=DraftingInput, output_schema=DraftingOutput
    )
    add_steps(graph, read_brief, find_asks, read_facts, work_out, outline, write, check, translate, polish)
    graph.add_edge(START, "read_brief")
    graph.add_conditional_edges("read_brief", _after_the_brief, {"asks": "find_asks", "your words": "outline"})
    for path in (("find_asks", "read_facts", "work_out", "outline", "write", "check"), ("translate", "polish", END)):
        for step, following in pairwise(path):
            graph.add_edge(step, following)
    graph.add_conditional_edges("check", _after_check, {"repair": "write", "done": "translate"})
    return graph


def _after_the_brief(state: DraftingState) -> str:
    return "asks" if state["needs"] == "facts" else "your words"


def _after_check(state: DraftingState) -> str:
    return "done" if all(part.is_settled for part in state["parts"]) else "repair"
