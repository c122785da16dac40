"""`alfred ask`, `alfred mcp`, and the commands that set up their tools."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from alfred.cli.output import JsonFlag, open_engine, printable, show, tell
from alfred.domain.asking import Turn
from alfred.errors import InputError

commands = typer.Typer()
calendar_commands = typer.Typer(help="The calendar that Alfred takes free times from.", no_args_is_help=True)
web_commands = typer.Typer(help="Web search for `alfred ask`. You confirm each query.", no_args_is_help=True)


@commands.command()
def ask(
    question: Annotated[str | None, typer.Argument(metavar="QUESTION")] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Forget the conversation first.")] = False,
    history: Annotated[bool, typer.Option("--history", help="Print the conversation so far.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Ask about your mail, documents and calendar. Alfred remembers the conversation."""
    from alfred.engine.events import AskStep

    if question is None and not clear and not history:
        raise typer.BadParameter("give a question, --history or --clear.")
    with open_engine() as engine:
        if clear:
            engine.asking.clear()
        for turn in engine.asking.conversation() if history else ():
            _show_turn(turn, as_json, f"> {turn.question}")
        if question is None:
            return
        if sys.stderr.isatty():
            engine.events.subscribe(lambda event: tell(f"· {event.step.text}") if isinstance(event, AskStep) else None)
        turn = engine.asking.ask(question)
        while turn.web_query and sys.stdin.isatty() and sys.stderr.isatty():
            request = printable(f"Send “{turn.web_query}” to {engine.settings().web_search_url}? [y/N] ")
            print(request, end="", file=sys.stderr, flush=True)
            turn = engine.asking.settle_web_query(turn.id, allow=sys.stdin.readline().strip().lower() in ("y", "yes"))
    _show_turn(turn, as_json)
    if turn.web_query:
        tell("To allow a web search, ask in a terminal or in the window.")


@commands.command()
def mcp() -> None:
    """Serve Alfred's tools to an MCP client, on standard input and output."""
    from alfred.mcp.server import serve

    with open_engine() as engine:
        serve(engine)


@calendar_commands.command("use")
def use_calendar(
    file: Annotated[Path, typer.Argument(metavar="FILE.ics")],
    hours: Annotated[str | None, typer.Option(metavar="09:00-17:00", help="Your working hours.")] = None,
    time_zone: Annotated[str | None, typer.Option(metavar="ZONE", help="If not this computer's.")] = None,
) -> None:
    """Use this file. It stays where it is, and is read each time."""
    with open_engine() as engine:
        engine.tool_setup.use_calendar(file, hours=tuple(hours.split("-")) if hours else None, time_zone=time_zone)


@calendar_commands.command("off")
def no_calendar() -> None:
    """Use no calendar."""
    with open_engine() as engine:
        engine.tool_setup.use_calendar(None)


@calendar_commands.command()
def free(as_json: JsonFlag = False) -> None:
    """List the first free hour on each of the next five working days that have one."""
    with open_engine() as engine:
        if not engine.calendar.is_set:
            raise InputError("No calendar is set. Run `alfred calendar use FILE.ics`.")
        for start in engine.calendar.free_times(5):
            show({"start": start.isoformat()}, as_json, f"{start:%A %d %B, %H:%M %Z}")


@web_commands.command("use")
def use_web(
    service: Annotated[Literal["searxng", "tavily"], typer.Argument(metavar="searxng|tavily")],
    url: Annotated[str, typer.Argument(metavar="[URL]", help="Your SearXNG server.")] = "",
) -> None:
    """Turn web search on. Tavily's key is read from standard input into the keyring."""
    key = ""
    if service == "tavily":
        key = typer.prompt("Tavily key", hide_input=True, err=True) if sys.stdin.isatty() else sys.stdin.readline()
    with open_engine() as engine:
        engine.tool_setup.use_web(service, url, key)
        tell(f"Alfred will ask you before each query goes to {engine.settings().web_search_url}.")


@web_commands.command("off")
def no_web() -> None:
    """Turn web search off, and forget its key."""
    with open_engine() as engine:
        engine.tool_setup.use_web("off")


def _show_turn(turn: Turn, as_json: bool, *heading: str) -> None:
    sources = [
        {
            "id": f"m{each.message}" if each.message else None,
            "message_id": each.message_id or None,
            "url": each.url or None,
            "title": each.title,
            "excerpt": each.excerpt,
        }
        for each in turn.sources
    ]
    record = {"question": turn.question, "answer": turn.answer, "sources": sources, "web_query": turn.web_query or None}
    notes = [
        f"[{at}] {each['title']}  {each['id'] or each['url'] or ''}".rstrip() for at, each in enumerate(sources, 1)
    ]
    show(record, as_json, *heading, *turn.answer.splitlines(), *[""] * bool(notes), *notes)
