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
from alfred.learning.shared_words import shares_held

# These figures are log-odds, chosen on the mail in tests/benchmarks/practice/.
_ANSWERS_ABOVE = -0.6
_FOR_THE_QUESTIONS_WORDS, _FOR_THE_TOPICS_WORDS = 4.0, 1.5
_DOUBTFUL_BELOW = 1.0
_AS_GOOD_WITHIN = 1.0
_MORE_FOR_A_REWRITE = 1.5
_SURELY_ANSWERS = 2.0
# What the owner said in this conversation outranks the price list. What they said in another may be out of date.
_FOR_ORIGIN = {"thread": 1.0, "knowledge": 0.0, "sent": -1.0}

_MOST_REWRITES = 2
_SHOWN_TO_A_GRADER = 5


@dataclass(frozen=True)
class Lookup:
    question: str
    contexts: tuple[str, ...] = ("",)  # words that say what it is about: those in use, then others to try
    earlier: str = ""  # the part of those that comes from the thread
    topic: str = ""  # the subject of the message
    candidates: tuple[Passage, ...] = ()
    found: tuple[Passage, ...] = ()  # those that answer it, best first
    odds: float = 0.0  # of the best
    needs_owner: bool | None = None  # where a model has said
    better_query: str = ""

    @property
    def query(self) -> str:
        return f"{self.contexts[0]} {self.question}".strip()

    @property
    def is_doubtful(self) -> bool:
        return self.needs_owner is None and self.odds < _DOUBTFUL_BELOW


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
    ranked = [each if each.found else _ranked(each) for each in state["lookups"]]
    waiting = [each for each in ranked if each.candidates and not each.found]
    by_model, exchanges = _grades_by_model(waiting, context) if context.strength == "strong" and waiting else ({}, [])
    lookups = [each if each.found else by_model.get(each) or _graded(each, rewrites) for each in ranked]
    lookups = [each if each.needs_owner is not None else _beside(each, lookups) for each in lookups]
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


def _odds(lookup: Lookup) -> dict[Passage, float]:
    texts = [str(each) for each in lookup.candidates]
    shares = zip(shares_held(lookup.question, texts), shares_held(lookup.topic, texts), strict=True)
    odds = {}
    for passage, (of_question, of_topic) in zip(lookup.candidates, shares, strict=True):
        # The thread must not be the context by which its own words are graded.
        is_document = passage.origin == "knowledge"
        context = lookup.contexts[0] if is_document else lookup.contexts[0].replace(lookup.earlier, "")
        odds[passage] = (
            shipped_matcher().answer_odds(lookup.question, str(passage), context)
            + _FOR_THE_QUESTIONS_WORDS * of_question
            + _FOR_THE_TOPICS_WORDS * of_topic * is_document
            + _FOR_ORIGIN[passage.origin]
        )
    return odds


def _ranked(lookup: Lookup) -> Lookup:
    odds = _odds(lookup)
    return replace(lookup, candidates=tuple(sorted(odds, key=lambda each: -odds[each])))


def _graded(lookup: Lookup, rewrites: int) -> Lookup:
    """Each further try is a further chance of a false match, so it must do better."""
    odds = list(_odds(lookup).values())[:2]
    if not odds or odds[0] < _ANSWERS_ABOVE + _MORE_FOR_A_REWRITE * bool(rewrites):
        return lookup
    is_as_good = odds[-1] > max(odds[0] - _AS_GOOD_WITHIN, _SURELY_ANSWERS)
    return replace(lookup, found=lookup.candidates[: 1 + is_as_good], odds=odds[0])


def _beside(lookup: Lookup, others: list[Lookup]) -> Lookup:
    """The questions of one message are often about one thing, so a doubtful one leans on a surer one's answer."""
    if lookup.odds > _DOUBTFUL_BELOW:
        return lookup
    odds = _odds(lookup)
    to_beat = max([_ANSWERS_ABOVE, *odds.values()]) - _AS_GOOD_WITHIN
    surer = [each.found[0] for each in others if each.found and each.odds > _DOUBTFUL_BELOW]
    shared = next((each for each in surer if odds.get(each, to_beat) > to_beat), None)
    return replace(lookup, found=(shared,), odds=odds[shared]) if shared else lookup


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
    graded = {}
    for each in answer.grades if answer else ():
        if 0 <= each.question < len(lookups):
            found = tuple(notes[number] for number in dict.fromkeys(each.notes) if 0 <= number < len(notes))
            lookup = lookups[each.question]
            graded[lookup] = replace(lookup, found=found, needs_owner=each.needs_owner, better_query=each.better_query)
    return graded, exchanges
