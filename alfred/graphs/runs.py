"""The ways of running the graph: to sort, to draft, and straight through."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, cast

from langchain_core.runnables import RunnableConfig
from langgraph.types import Command
from langsmith import tracing_context

from alfred.domain.mail import Mail
from alfred.domain.records import HistoryEntry
from alfred.domain.replies import Brief, Question, Source
from alfred.domain.verdict import Verdict
from alfred.graphs.build import build_graph
from alfred.graphs.checkpoints import CheckpointFault, open_checkpoints, unwritable
from alfred.graphs.context import DraftContext, RunContext, SortContext
from alfred.graphs.nodes import letter_of
from alfred.graphs.state import AlfredState, Disposition


@dataclass(frozen=True)
class Sorted:
    verdict: Verdict
    disposition: Disposition
    history: list[HistoryEntry]


@dataclass(frozen=True)
class Drafted:
    text: str  # empty when there is a problem
    questions: tuple[Question, ...]
    sources: tuple[Source, ...]
    unsupported: tuple[str, ...]
    note: str
    meaning: str  # in English, where the text is not
    brief: Brief
    problem: str
    history: list[HistoryEntry]


class SortingGraph:
    """Stops before `generate_draft`, so a verdict never waits for a language model."""

    def __init__(self) -> None:
        self._graph = build_graph().compile()

    def sort(self, context: SortContext, *, tracing: bool = False) -> Sorted:
        return _sorted(self._run({"steps": []}, RunContext(context), "generate_draft", tracing))

    def reconsider(self, context: SortContext, verdict: Verdict, *, tracing: bool = False) -> Sorted:
        """Enters at `second_opinion`. This does wait for the model, so the sorting worker never calls it."""
        seed = AlfredState(letter=letter_of(context.mail, context.origin.author), verdict=verdict)
        return _sorted(self._run(seed, RunContext(context), "generate_draft", tracing))

    def run_up_to_review(self, context: RunContext, *, tracing: bool = False) -> AlfredState:
        return self._run({"steps": []}, context, "review", tracing)

    def _run(self, seed: AlfredState, context: RunContext, stop_before: str, tracing: bool) -> AlfredState:
        # Always explicit: LangSmith's environment variables alone must not send mail anywhere.
        with tracing_context(enabled=tracing):
            return cast(AlfredState, self._graph.invoke(seed, context=context, interrupt_before=[stop_before]))


class DraftingGraph:
    """Enters at `generate_draft`, and waits at `review` in a checkpoint. Threads may use it for different messages."""

    def __init__(self, checkpoints: Path) -> None:
        self._path = checkpoints
        self._saver = open_checkpoints(checkpoints)
        self._graph = build_graph().compile(checkpointer=self._saver)

    def close(self) -> None:
        with self._saver.lock:  # a draft may still be under way, and closing under its query would crash the process
            self._saver.conn.close()

    def draft(self, message: int, mail: Mail, context: DraftContext, brief: Brief, *, tracing: bool = False) -> Drafted:
        with self._running(tracing):
            before = self._state_at_review(message)
            letter = letter_of(mail, context.author)  # the owner may have chosen another recipient since
            start: Any = Command(resume={"decision": "revise", "brief": asdict(brief)}, update={"letter": letter})
            if not before:
                self._saver.delete_thread(str(message))
                start = AlfredState(letter=letter, brief=asdict(brief))
            state = cast(AlfredState, self._graph.invoke(start, _thread(message), context=RunContext(drafting=context)))
            if not state["draft"]:
                self._saver.delete_thread(str(message))
        return Drafted(
            text=state["draft"],
            questions=tuple(map(Question.from_plain, state.get("questions", ()))),
            sources=tuple(map(Source.from_plain, state.get("sources", ()))),
            unsupported=tuple(state.get("unsupported", ())),
            note=state.get("draft_note", ""),
            meaning=state.get("meaning", ""),
            brief=Brief.from_plain(state["brief"]),
            problem=state.get("draft_problem", ""),
            history=_history(state, since=before | {"messages": []} if brief == Brief() else before),
        )

    def conclude(self, message: int, decision: str, *, tracing: bool = False) -> list[HistoryEntry]:
        """Tells a waiting graph what became of its draft, and drops its checkpoint."""
        with self._running(tracing):
            state = before = self._state_at_review(message)
            if before:
                resume: Command[Any] = Command(resume={"decision": decision})
                state = cast(AlfredState, self._graph.invoke(resume, _thread(message)))
            self._saver.delete_thread(str(message))
            with self._saver.cursor(transaction=False) as cursor:  # or the message's words would stay in the log
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return _history(state, since=before)

    def _state_at_review(self, message: int) -> AlfredState:
        """Empty unless the graph waits there. Resuming any other thread would fail silently."""
        snapshot = self._graph.get_state(_thread(message))
        waiting = snapshot.next == ("review",) and snapshot.interrupts
        return cast(AlfredState, snapshot.values if waiting else {})

    @contextmanager
    def _running(self, tracing: bool) -> Iterator[None]:
        try:
            with tracing_context(enabled=tracing):
                yield
        except CheckpointFault as error:
            raise unwritable(self._path, error) from error


def _sorted(state: AlfredState) -> Sorted:
    return Sorted(state["verdict"], state["disposition"], _history(state, since={}))


def _thread(message: int) -> RunnableConfig:
    return {"configurable": {"thread_id": str(message)}}


def _history(state: AlfredState, since: AlfredState) -> list[HistoryEntry]:
    steps = state.get("steps", [])[len(since.get("steps", [])) :]
    exchanges = state.get("messages", [])[len(since.get("messages", [])) :]
    return [
        *(HistoryEntry("step", step["node"], step["note"], step["seconds"], step["tokens"]) for step in steps),
        *(HistoryEntry("exchange", exchange["role"], exchange["content"]) for exchange in exchanges),
    ]
