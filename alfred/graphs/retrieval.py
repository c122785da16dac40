"""Self-correcting retrieval: retrieve, grade, and try other words where nothing answers."""

import operator
from dataclasses import replace
from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph
from pydantic import BaseModel

from alfred.domain.replies import Passage
from alfred.errors import UnusableAnswer
from alfred.graphs.lookups import Lookup, graded, kept_to_one_matter, ranked
from alfred.graphs.prompting import as_data, ask_for, wording
from alfred.graphs.state import Exchange, RunContext, Step
from alfred.graphs.steps import AnyGraph, add_steps

_MOST_REWRITES = 2
_SHOWN_TO_A_GRADER = 5


class RetrievalState(TypedDict, total=False):
    lookups: list[Lookup]
    rewrites: int
    exchanges: Annotated[list[Exchange], operator.add]
    steps: Annotated[list[Step], operator.add]


class _Grade(BaseModel):
    question: int
    notes: list[int]
    needs_owner: bool
    better_query: str


class _Grades(BaseModel):
    grades: list[_Grade]


def build_retrieval() -> StateGraph[RetrievalState, RunContext]:
    graph = StateGraph(RetrievalState, context_schema=RunContext)
    add_retrieval(graph, then=END)
    graph.add_edge(START, "retrieve")
    return graph


def add_retrieval(graph: AnyGraph, then: str) -> None:
    """The graph's state must extend `RetrievalState`. It enters at `retrieve`."""
    add_steps(graph, retrieve, grade, rewrite_query)
    graph.add_edge("retrieve", "grade")
    graph.add_conditional_edges("grade", _after_grading, {"off the point": "rewrite_query", "done": then})
    graph.add_edge("rewrite_query", "retrieve")


def retrieve(state: RetrievalState, context: RunContext) -> tuple[RetrievalState, str]:
    def candidates(lookup: Lookup) -> tuple[Passage, ...]:
        queries = dict.fromkeys((lookup.question, lookup.query))
        return tuple(dict.fromkeys(passage for query in queries for passage in context.search(query)))

    lookups = [each if each.found else replace(each, candidates=candidates(each)) for each in state["lookups"]]
    return {"lookups": lookups}, f"Retrieved {len({one for each in lookups for one in each.candidates})} passage(s)."


def grade(state: RetrievalState, context: RunContext) -> tuple[RetrievalState, str]:
    rewrites = state.get("rewrites", 0)
    lookups = [each if each.found else ranked(each) for each in state["lookups"]]
    waiting = [each for each in lookups if each.candidates and not each.found]
    by_model, exchanges = _grades_by_model(waiting, context) if context.strength == "strong" and waiting else ({}, [])
    lookups = [each if each.found else by_model.get(each) or graded(each, rewrites) for each in lookups]
    lookups = kept_to_one_matter(lookups)
    answered = sum(bool(each.found) for each in lookups)
    return {"lookups": lookups, "exchanges": exchanges}, f"Passages answer {answered} of {len(lookups)} question(s)."


def rewrite_query(state: RetrievalState, context: RunContext) -> tuple[RetrievalState, str]:
    lookups = [_rewritten(each) for each in state["lookups"]]
    return {"lookups": lookups, "rewrites": state.get("rewrites", 0) + 1}, "Searching again with other words."


def _after_grading(state: RetrievalState) -> str:
    unanswered = [each for each in state["lookups"] if each.candidates and not each.found and not each.needs_owner]
    has_news = any(_rewritten(each) != each for each in unanswered)
    return "off the point" if state.get("rewrites", 0) < _MOST_REWRITES and has_news else "done"


def _rewritten(lookup: Lookup) -> Lookup:
    """In a model's words if it gave any, and else with less around it: a stale subject or small talk misleads."""
    if lookup.found or lookup.needs_owner:
        return lookup
    if lookup.better_query:
        return replace(lookup, question=lookup.better_query, better_query="", contexts=("",))
    return replace(lookup, contexts=lookup.contexts[1:] or lookup.contexts)


def _grades_by_model(lookups: list[Lookup], context: RunContext) -> tuple[dict[Lookup, Lookup], list[Exchange]]:
    """Whatever the model leaves ungraded is graded in code."""
    notes = list(dict.fromkeys(one for each in lookups for one in each.candidates[:_SHOWN_TO_A_GRADER]))
    request = [
        "Notes:",
        *(f"{number}. {as_data(str(note), 700)}" for number, note in enumerate(notes)),
        "Questions:",
        *(f"{number}. <email>{as_data(each.query, 700)}</email>" for number, each in enumerate(lookups)),
    ]
    prompt = [
        Exchange(role="system", content=wording("draft")["grade"]["instructions"]),
        Exchange(role="user", content="\n".join(request)),
    ]
    try:
        answer, exchanges = ask_for(context, prompt, _Grades, max_tokens=100 + 80 * len(lookups))
    except UnusableAnswer:
        return {}, prompt
    by_model = {}
    for each in answer.grades if answer else ():
        if 0 <= each.question < len(lookups):
            found = tuple(notes[number] for number in dict.fromkeys(each.notes) if 0 <= number < len(notes))
            lookup = lookups[each.question]
            by_model[lookup] = replace(
                lookup, found=found, needs_owner=each.needs_owner, better_query=each.better_query
            )
    return by_model, exchanges
