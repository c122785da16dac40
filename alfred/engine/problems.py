"""Keeps a part's standing problem in step with whether that part works."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal

from alfred.domain.records import Problem
from alfred.errors import LoginFailed, ModelError, SecretUnavailable, ServerError
from alfred.store.store import Store


@contextmanager
def recording_problems(
    store: Store, part: Literal["imap", "smtp", "history", "model"], account: str = ""
) -> Iterator[None]:
    try:
        yield
    except (ServerError, ModelError) as error:
        problem = Problem(part, account, str(error))
        store.accounts.set_problem(replace(problem, needs_password=isinstance(error, LoginFailed | SecretUnavailable)))
        raise
    store.accounts.clear_problem(part, account)
