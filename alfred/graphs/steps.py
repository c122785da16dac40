"""Adds nodes to a graph so that each records what it did, its time and its tokens."""

import time
from collections.abc import Callable
from typing import Any

from langgraph.graph import StateGraph
from langgraph.runtime import Runtime

from alfred.graphs.state import Meter, RunContext, Step

AnyGraph = StateGraph[Any, RunContext, Any, Any]
Node = Callable[[Any, RunContext], tuple[Any, str]]  # returns the change to the state, and a note for the history


def add_steps(graph: AnyGraph, *nodes: Node) -> None:
    for node in nodes:
        graph.add_node(node.__name__, _recording_its_step(node))


def _recording_its_step(node: Node) -> Any:
    def run(state: Any, runtime: Runtime[RunContext]) -> Any:
        meter = runtime.context.meter if runtime.context else Meter()  # concluding a review needs no context
        started, tokens = time.perf_counter(), meter.tokens
        changes, note = node(state, runtime.context)
        step = Step(node=node.__name__, note=note, seconds=time.perf_counter() - started, tokens=meter.tokens - tokens)
        return changes | {"steps": [*changes.get("steps", ()), step]}

    return run
