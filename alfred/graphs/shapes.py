"""The compiled graphs as plain data, for drawing."""

from langchain_core.runnables.graph import Graph

from alfred.domain.overviews import Edge, GraphShape
from alfred.graphs.ask.loop import build_agent
from alfred.graphs.build import build_graph
from alfred.graphs.drafts.subgraph import build_drafting


def graph_shapes() -> list[GraphShape]:
    return [
        _shape("mail", "The way of a message", build_graph().compile().get_graph()),
        _shape("drafting", "Inside generate_draft", build_drafting().compile().get_graph()),
        _shape("ask", "Ask Alfred", build_agent().compile().get_graph()),
    ]


def _shape(name: str, title: str, graph: Graph) -> GraphShape:
    nodes = tuple(graph.nodes)
    edges = [Edge(each.source, each.target, each.conditional, str(each.data or "")) for each in graph.edges]
    edges.sort(key=lambda edge: nodes.index(edge.source))
    return GraphShape(name, title, nodes, tuple(edges), graph.draw_mermaid())
