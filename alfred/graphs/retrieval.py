"""Self-correcting retrieval: retrieve, grade, and try other words where nothing answers."""

import operator
from dataclasses import dataclass, replace
from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph
from pydantic import BaseModel

from alfred.domain.replies import Passage
from alfred.errors import UnusableAnswer
from alfred.graphs.prompting import as_data, ask_for, wording
from alfred.graphs.state import Exchange, RunContext, Step
from alfred.graphs.steps import AnyGraph, add_steps
from alfred.learning.classifiers import shipped_matcher

ANSWERS_ABOVE = -1.5  # log-odds; `python -m tests.benchmarks.matcher` shows what each threshold does
_MOST_REWRITES = 2
_AS_GOOD_WITHIN = 1.0
_FROM_CONTEXT = 3.0
_FOR_THE_THREAD = 1.5  # what the owner told this person outranks the price list
_SHOWN_TO_A_GRADER = 5


@dataclass(frozen=True)
class Lookup:
    question: str
    contexts: tuple[str, ...] = ()  # what else is known of the topic, nearest first
    query: str = ""
    candidates: tuple[Passage, ...] = ()
    found: tuple[Passage, ...] = ()  # those that answer it, best first
    odds: float = 0.0  # of the best
    needs_owner: bool | None = None  # where a model has said
    better_query: str = ""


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
    lookups = [
        each if each.found else replace(each, candidates=tuple(context.search(each.query or each.question)))
        for each in state["lookups"]
    ]
    return {"lookups": lookups}, f"Retrieved {len({one for each in lookups for one in each.candidates})} passage(s)."


def grade(state: RetrievalState, context: RunContext) -> tuple[RetrievalState, str]:
    ranked = [each if each.found else _ranked(each) for each in state["lookups"]]
    waiting = [each for each in ranked if each.candidates and not each.found]
    by_model, exchanges = _grades_by_model(waiting, context) if context.strength == "strong" and waiting else ({}, [])
    lookups = [each if each.found else by_model.get(each) or _graded(each) for each in ranked]
    answered = sum(bool(each.found) for each in lookups)
    return {"lookups": lookups, "exchanges": exchanges}, f"Passages answer {answered} of {len(lookups)} question(s)."


def rewrite_query(state: RetrievalState, context: RunContext) -> tuple[RetrievalState, str]:
    done = state.get("rewrites", 0)
    lookups = [each if each.found else replace(each, query=_next_query(each, done)) for each in state["lookups"]]
    return {"lookups": lookups, "rewrites": done + 1}, "Searching again with other words."


def _after_grading(state: RetrievalState) -> str:
    done = state.get("rewrites", 0)
    unanswered = [each for each in state["lookups"] if each.candidates and not each.found and not each.needs_owner]
    has_news = any(_next_query(each, done) != (each.query or each.question) for each in unanswered)
    return "off the point" if done < _MOST_REWRITES and has_news else "done"


def _next_query(lookup: Lookup, rewrites_done: int) -> str:
    contexts = [each for each in lookup.contexts if each][: rewrites_done + 1]
    return lookup.better_query or " ".join([*contexts[-1:], lookup.question])


def _ranked(lookup: Lookup) -> Lookup:
    return replace(lookup, candidates=tuple(sorted(lookup.candidates, key=lambda each: -_fit(lookup, each))))


def _odds(lookup: Lookup, passage: Passage) -> float:
    matcher, bonus = shipped_matcher(), _FOR_THE_THREAD * (passage.origin == "thread")
    return bonus + max(matcher.answer_odds(each, str(passage)) for each in {lookup.question, lookup.query} if each)


def _fit(lookup: Lookup, passage: Passage) -> float:
    """A bare question about the cost fits every price, so the words around it choose among them."""
    matcher, topic = shipped_matcher(), " ".join(lookup.contexts)
    return _odds(lookup, passage) + _FROM_CONTEXT * matcher.likeness(topic, str(passage))


def _graded(lookup: Lookup) -> Lookup:
    answering = [each for each in lookup.candidates if _odds(lookup, each) > ANSWERS_ABOVE]
    if not answering:
        return lookup
    best = _fit(lookup, answering[0])
    found = tuple(each for each in answering[:2] if _fit(lookup, each) > best - _AS_GOOD_WITHIN)
    return replace(lookup, found=found, odds=_odds(lookup, found[0]))


def _grades_by_model(lookups: list[Lookup], context: RunContext) -> tuple[dict[Lookup, Lookup], list[Exchange]]:
    """Whatever the model leaves ungraded is graded in code."""
    notes = list(dict.fromkeys(one for each in lookups for one in each.candidates[:_SHOWN_TO_A_GRADER]))
    request = [
        "Notes:",
        *(f"{number}. {as_data(str(note), 700)}" for number, note in enumerate(notes)),
        "Questions:",
        *(f"{number}. <email>{as_data(_next_query(each, 0), 700)}</email>" for number, each in enumerate(lookups)),
    ]
    prompt = [
        Exchange(role="system", content=wording("draft")["grade"]["instructions"]),
        Exchange(role="user", content="\n".join(request)),
    ]
    try:
        answer, exchanges = ask_for(context, prompt, _Grades, max_tokens=100 + 80 * len(lookups))
    except UnusableAnswer:
        return {}, prompt
    graded = {}
    for each in answer.grades if answer else ():
        if 0 <= each.question < len(lookups):
            found = tuple(notes[number] for number in dict.fromkeys(each.notes) if 0 <= number < len(notes))
            lookup = lookups[each.question]
            graded[lookup] = replace(lookup, found=found, needs_owner=each.needs_owner, better_query=each.better_query)
    return graded, exchanges
