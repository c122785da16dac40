"""Alfred's tools, for its own agent and for MCP alike. None of them sends, moves or deletes."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import groupby
from typing import Annotated, Any, Literal

from langchain_core.tools import BaseTool, tool
from langchain_core.utils.function_calling import convert_to_openai_function
from langsmith import tracing_context
from pydantic import Field, ValidationError

from alfred.domain.asking import Finding, Observation, ToolCard
from alfred.domain.replies import Passage
from alfred.errors import AlfredError, Cancelled, InputError
from alfred.graphs.ask.state import AskContext, Call
from alfred.graphs.naming import weekday_name
from alfred.graphs.prompting import as_data
from alfred.graphs.translating import passages_in_english
from alfred.notices import Notice
from alfred.retrieve.ranking import ranked
from alfred.retrieve.reading import Fact, is_private, log_odds, read
from alfred.text.arithmetic import worked_out
from alfred.text.days import MOST_DAYS
from alfred.text.masking import masked

_MOST_LISTED, _MOST_FOUND = 15, 3
_FOR_RELEVANCE = 0.3  # so that the best message and the best document can be compared
_FOR_RANKING_LOWER, _FOR_RANKING_HIGH = 0.6, 0.3
_FAR_FETCHED, _SURE = -7.0, 2.0
Query = Annotated[str, Field(min_length=1, max_length=2000)]
MessageId = Annotated[str, Field(pattern=r"^m[0-9]{1,15}$", description="A message's id, such as m12.")]


def tools_for(context: AskContext) -> dict[str, BaseTool]:
    engine = context.tools

    @tool
    def search_mail(query: Query) -> Observation:
        """Find the owner's messages, received and sent, that answer a question. Name the person and the matter."""
        found = _answering(query, engine.mail.search(query), context)
        # The sender may since have taken it back.
        later = engine.mail.later_word(found[0].message) if found and found[0].message else []
        others = [each for each in found[1:] if all(each.message != one.message for one in later)]
        listed = [*found[:1], *(replace(each, is_later_word=True) for each in later), *others]
        return _listing(Notice("ask.messages"), listed, Notice("ask.no_message"))

    @tool
    def read_conversation(message: MessageId) -> Observation:
        """Read a message and the rest of its conversation."""
        found = engine.mail.conversation(int(message[1:]))
        return _listing(Notice("ask.conversation"), found, Notice("ask.unreadable"))

    @tool
    def list_waiting(on: Literal["me", "them"] = "me") -> Observation:
        """List who waits for the owner's reply (on "me"), or whose reply the owner waits for (on "them")."""
        if on == "me":
            return _listing(Notice("ask.on_you"), engine.waiting_on_owner(), Notice("ask.none_on_you"), empty="done")
        return _listing(Notice("ask.on_them"), engine.waiting_on_others(), Notice("ask.none_on_them"), empty="done")

    @tool
    def search_knowledge(query: Query) -> Observation:
        """Look up a fact, such as a price or a policy, in the owner's own documents."""
        likely = {
            Finding(each.title, str(each), read_as=str(each)): each
            for each in ranked(context.models.matcher, None, query, "", engine.passages(query))
        }
        found = _answering(query, list(likely), context)
        if reader := context.models.reader:  # for the owner, every passage is cleared
            found = [each for each in found if not is_private(reader, Fact(likely[each], each.read_as))]
        return _listing(Notice("ask.documents"), found, Notice("ask.no_document"))

    @tool
    def free_times(first_day: date | None = None, days: Annotated[int, Field(ge=1, le=MOST_DAYS)] = 7) -> Observation:
        """List the free working hours in the owner's calendar, for some days from first_day or from today."""
        if first_day and abs(first_day.year - engine.today().year) > 10:
            raise InputError(Notice("ask.too_far_off"))
        first = first_day or engine.today()
        lines = []
        for day, spans in groupby(engine.free_spans(first, days), lambda span: span[0].date()):
            hours = [f"{start:%H:%M}–{end:%H:%M}" for start, end in spans]
            lines.append(Notice("ask.free_on", day=day, weekday=weekday_name(day), hours=hours))
        if lines:
            return Observation(Notice("common.lines", parts=[Notice("ask.free"), *lines]))
        ends = sorted({first, first + timedelta(days=days - 1)})
        asked = [Notice("ask.day", day=each, weekday=weekday_name(each)) for each in ends]
        return Observation(Notice("ask.never_free", days=asked))

    @tool
    def calculate(expression: Query) -> Observation:
        """Work out arithmetic, such as 3 * 240 - 15% * 720."""
        return Observation(masked(f"{expression} = {worked_out(expression)}"))

    @tool
    def start_draft(message: MessageId) -> Observation:
        """Have a reply to a message drafted, for the owner to review. It is not sent."""
        found = engine.start_draft(int(message[1:]), context.dictation)
        return _listing(Notice("ask.drafted"), found, Notice("ask.gone"))

    @tool
    def search_web(query: Query) -> Observation:
        """Search the web for public facts. The owner is asked before the query leaves."""
        if query != context.allowed_query:
            raise InputError(Notice("ask.query_not_allowed"))
        pages = engine.search_web(query)
        found = [replace(each, title=masked(each.title), excerpt=masked(each.excerpt)) for each in pages]
        answering = _answering(query, found, context) or _plainly_relevant(query, found, context)
        return _listing(Notice("ask.web_pages"), answering, Notice("ask.no_web_page"))

    always = (search_mail, read_conversation, list_waiting, search_knowledge, free_times, calculate, start_draft)
    return {each.name: each for each in (*always, *[search_web] * context.has_web)}


def tool_cards(context: AskContext) -> list[ToolCard]:
    return [
        ToolCard(name, each.description, convert_to_openai_function(each)["parameters"], name != "start_draft")
        for name, each in tools_for(context).items()
    ]


def use_tool(context: AskContext, call: Call) -> Observation:
    """A fault is an observation too, so that whoever called can try something else."""
    tools = tools_for(context)
    if call.name not in tools:
        fault = f"There is no such tool. There are: {', '.join(tools)}."
    elif unknown := call.arguments.keys() - tools[call.name].args.keys():
        fault = f"Bad arguments: {call.name} takes {', '.join(tools[call.name].args)}, and not {min(unknown)[:40]}."
    else:
        try:
            observation: Observation = tools[call.name].invoke(call.arguments)
        except ValidationError as error:
            faults = [f"{each['loc'][0]}: {each['msg']}" for each in error.errors()]
            fault = Notice("ask.bad_arguments", faults=faults)
        except Cancelled:
            raise
        except AlfredError as error:
            fault = str(error)
        else:
            return observation
    # A secret may be told by the words around it, so the whole text is masked, though that loses its code.
    return Observation(fault if masked(fault) == fault else masked(fault), outcome="failed")


def use_tool_untraced(context: AskContext, name: str, arguments: Mapping[str, Any]) -> tuple[str, bool]:
    with tracing_context(enabled=False):
        observation = use_tool(context, Call(name, dict(arguments)))
    return as_text(observation), observation.outcome == "failed"


def reference(finding: Finding) -> str:
    """What a model cites it by."""
    if finding.message:
        return f"m{finding.message}"
    return f"{'w' if finding.url else 'k'}{zlib.crc32(f'{finding.url} {finding.excerpt}'.encode()) % 10_000}"


def as_text(observation: Observation, limit: int = 2000) -> str:
    """For a model. `limit` is the bytes of each finding."""
    entries = [
        f"[{reference(each)}] <email>{as_data(f'{each.title}: {each.excerpt}', limit)}</email>"
        for each in observation.findings
    ]
    return "\n".join([observation.text, *entries])


def _answering(question: str, candidates: Sequence[Finding], context: AskContext) -> list[Finding]:
    """Those that the reader takes for an answer, one to a message. With no reader, the likeliest few."""
    if not context.models.reader:
        return list(candidates[:_MOST_FOUND])
    passages = {
        Passage("knowledge", each.title, "", each.read_as or f"{each.title}: {each.excerpt}"): each
        for each in candidates
    }
    ranking = ranked(context.models.matcher, context.models.reader.reranker, question, "", list(passages))
    facts = read(context.models.reader, question, ranking, passages_in_english(list(passages), context.models))
    # Mail seldom ranks as high as a document does, so a passage loses only by ranking below the first.
    relevance = {each: each.relevance.to_the_ask for each in facts}
    first = max(relevance.values(), default=0)
    scores = {
        each: log_odds(each.odds) - _FOR_RANKING_LOWER * (first - own) + _FOR_RANKING_HIGH * max(own, 0)
        for each, own in relevance.items()
    }
    found: dict[object, Finding] = {}
    for fact in sorted(facts, key=lambda each: -scores[each]):
        if scores[fact] > (0 if relevance[fact] > _FAR_FETCHED else _SURE):
            score = scores[fact] + _FOR_RELEVANCE * relevance[fact]
            finding = replace(passages[fact.passage], read_as=fact.english, score=score)
            found.setdefault(finding.message or finding, finding)
    return list(found.values())[:_MOST_FOUND]


def _plainly_relevant(query: str, pages: Sequence[Finding], context: AskContext) -> list[Finding]:
    """A web query need not be a question, and the reader knows only questions."""
    texts = [f"{each.title}: {each.excerpt}" for each in pages]
    relevance = context.models.reader.reranker.relevance(query, texts) if context.models.reader else []
    found = zip(pages, texts, relevance, strict=False)
    return [replace(page, read_as=text, score=each) for page, text, each in found if each > 0][:_MOST_FOUND]


def _listing(
    heading: str, findings: Sequence[Finding], nothing: str, empty: Literal["done", "nothing"] = "nothing"
) -> Observation:
    if not findings:
        return Observation(nothing, outcome=empty)
    if len(findings) > _MOST_LISTED:
        heading = Notice("ask.first_of", heading=heading, shown=_MOST_LISTED, count=len(findings))
    return Observation(Notice("ask.heading", heading=heading), tuple(findings[:_MOST_LISTED]))
