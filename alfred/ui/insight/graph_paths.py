"""Where a graph's nodes stand in a drawing, and which of them a run went through."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from alfred.domain.overviews import Edge, GraphShape
from alfred.domain.records import HistoryEntry

START, END = "__start__", "__end__"


@dataclass(frozen=True)
class Visit:
    times: int
    seconds: float
    tokens: int


def rows_of(shape: GraphShape) -> list[list[str]]:
    """Each node stands below all that lead to it, loops apart."""
    depths: dict[str, int] = {}

    def descend(path: tuple[str, ...]) -> None:
        depths[path[-1]] = max(depths.get(path[-1], 0), len(path) - 1)
        for edge in shape.edges:
            if edge.source == path[-1] and edge.target not in path:
                descend((*path, edge.target))

    descend((START,))
    depths[END] = max(depth for node, depth in depths.items() if node != END) + 1
    return [[node for node in shape.nodes if depths[node] == depth] for depth in sorted(set(depths.values()))]


def last_run(shape: GraphShape, history: Sequence[HistoryEntry]) -> list[HistoryEntry]:
    """A message may have been sorted, or drafted for, several times."""
    steps = [each for each in history if each.kind == "step" and each.name in shape.nodes]
    first = rows_of(shape)[1][0]
    return steps[max((at for at, each in enumerate(steps) if each.name == first), default=0) :]


def visits_of(steps: Sequence[HistoryEntry]) -> dict[str, Visit]:
    by_node = {name: [each for each in steps if each.name == name] for name in {each.name for each in steps}}
    return {
        name: Visit(len(made), sum(each.seconds for each in made), sum(each.tokens for each in made))
        for name, made in by_node.items()
    }


def edges_taken(shape: GraphShape, steps: Sequence[HistoryEntry]) -> set[Edge]:
    """Parallel steps are recorded one after another, so only a choice can be told by the order."""
    names = [each.name for each in steps]
    in_turn = set(pairwise([START, *names, END])) if names else set()
    is_waiting = names[-1:] == ["notify_owner"]
    return {
        edge
        for edge in shape.edges
        if (edge.source, edge.target) in in_turn
        or (not edge.conditional and edge.source in names and (edge.target in (*names, END) or is_waiting))
    }
