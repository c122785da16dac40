"""Drafts with the real reader and a scripted language model, and with no mail server."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from datetime import UTC, datetime

from langchain_core.language_models import SimpleChatModel

from alfred.domain.mail import Address, Mail
from alfred.domain.model_choice import Budget
from alfred.domain.replies import Brief, Passage
from alfred.graphs.context import DraftContext, Models, Sources
from tests.support.networks import NETWORKS
from tests.support.scripted_endpoint import Request
from tests.support.scripted_tasks import by_task, last_words, task_of

TRUSTED = Budget(letter_bytes=700, background_bytes=0, points_a_call=1, most_notes=0, hears_appeals=False)
WEAK = replace(TRUSTED, is_trusted=False)
SMALL = replace(TRUSTED, can_reason=False)
ANA = Address("Ana Silva", "ana@silva-design.example")
WRITTEN = datetime(2026, 11, 3, 9, tzinfo=UTC)


def notes(heading, *lines, title="notes.md", **fields):
    return [Passage("knowledge", title, heading, each, f"{title} > {heading}", **fields) for each in lines]


def body_of(drafted):
    """Without the greeting and the signature."""
    return "\n\n".join(drafted.text.split("\n\n")[1:-1])


def citing(words, *marks):
    """With the numbers of the notes that hold those marks."""

    def step(request):
        lines = last_words(request).partition("\n\nQuestion: ")[0].splitlines()
        return f"{words} {[at for at, line in enumerate(lines, 1) if any(each in line for each in marks)]}"

    return {"settle": step, "reword": words}


def is_asked_instead(drafted):
    return "$" not in drafted.text and len(drafted.questions) == 1


class Drafting:
    def __init__(self, graph, reader):
        self._graph = graph
        self.reader = reader
        self.requests = []  # of the latest draft

    def __call__(self, text, facts=(), *, script=None, say="", brief=None, subject="A question", sender=ANA, **fields):
        """`script` is a step, or what `by_task` takes. `fields` go to the context or its parts."""
        self.requests = []
        model = _Scripted(step=script if callable(script) else by_task(**script or {}), heard=self.requests.append)
        reader, budget = fields.pop("reader", self.reader), fields.pop("budget", WEAK)
        models = Models(NETWORKS, reader, lambda: nullcontext(model), budget)
        given = {name: fields.pop(name) for name in ("thread", "search", "voice", "calendar") if name in fields}
        sources = Sources(**{"search": lambda query: facts} | given)
        context = DraftContext(models, sender, WRITTEN.date(), "Robin", sources=sources, **fields)
        self._graph.conclude(1, "retired")
        return self._graph.draft(1, Mail(sender, subject, text), context, brief or Brief(instruction=say))

    @property
    def tasks(self):
        return [task_of(each) for each in self.requests]

    def shown(self, *tasks):
        """What the model was given for those tasks, or for any, besides the fixed examples."""
        return "\n".join(last_words(each) for each in self.requests if not tasks or task_of(each) in tasks)


class _Scripted(SimpleChatModel):
    step: Callable
    heard: Callable

    @property
    def _llm_type(self):
        return "scripted"

    def _call(self, messages, stop=None, run_manager=None, **options):
        request = Request("", {}, {"messages": [{"content": each.text} for each in messages]})
        self.heard(request)
        return self.step(request)
