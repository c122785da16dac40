"""Commands on what drafts are made from: the owner's documents, and their recurring edits."""

from pathlib import Path
from typing import Annotated

import typer

from alfred.cli.output import JsonFlag, open_engine, show, tell
from alfred.domain.replies import Document
from alfred.errors import InputError

_MOST_NAMED = 8

commands = typer.Typer(help="Documents that drafts may quote.", no_args_is_help=True)
preference_commands = typer.Typer(help="Edits that Alfred has learned to make himself.", no_args_is_help=True)


@commands.command()
def add(
    paths: Annotated[list[Path], typer.Argument(metavar="FILE_OR_DIR...", help="Markdown, text or PDF.")],
    as_json: JsonFlag = False,
) -> None:
    """Add documents. They stay where they are, and are read again when they change."""
    with open_engine() as engine:
        documents, unread = engine.knowledge.add(paths), engine.knowledge.passed_over(paths)
    if unread:
        more = f" and {len(unread) - _MOST_NAMED} more" * (len(unread) > _MOST_NAMED)
        tell(f"Not read, as only Markdown, text and PDF files are: {', '.join(unread[:_MOST_NAMED])}{more}.")
    problems = [document.problem for document in documents if document.problem]
    for document in documents:
        if document.passages or not document.problem:
            _show_document(document, as_json)
    for problem in problems[:-1]:
        tell(problem)
    if problems:
        raise InputError(problems[-1])


@commands.command("list")
def list_documents(as_json: JsonFlag = False) -> None:
    """List the documents that drafts may quote."""
    with open_engine() as engine:
        for document in engine.knowledge.documents():
            _show_document(document, as_json)


@commands.command()
def remove(path: Annotated[Path, typer.Argument(metavar="FILE_OR_DIR")]) -> None:
    """Stop using a file or folder that was added. It is not deleted."""
    with open_engine() as engine:
        engine.knowledge.remove(path)


@preference_commands.command("list")
def list_preferences(as_json: JsonFlag = False) -> None:
    """List the edits that you have made at least three times."""
    with open_engine() as engine:
        for each in engine.review.preferences():
            record = {"instead_of": each.instead_of, "write": each.write, "times": each.times}
            change = f"write “{each.write}” for" if each.write else "leave out"
            show(record, as_json, f"{each.times} times: {change} “{each.instead_of}”")


@preference_commands.command()
def forget(words: Annotated[str, typer.Argument(help="The words that Alfred replaces or leaves out.")]) -> None:
    """Delete a preference."""
    with open_engine() as engine:
        matching = [each for each in engine.review.preferences() if each.instead_of == words]
        if not matching:
            raise InputError("No preference is about those words. `alfred preference list` shows them.")
        for each in matching:
            engine.review.forget_preference(each)


def _show_document(document: Document, as_json: bool) -> None:
    record = {"path": document.path, "passages": document.passages, "problem": document.problem or None}
    show(record, as_json, f"{document.path}: {document.problem or f'{document.passages} passage(s)'}")
