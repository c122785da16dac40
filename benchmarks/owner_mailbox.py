"""Puts an invented owner's mail on a real IMAP server, and syncs a fresh profile with it."""

import json
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import parseaddr, parsedate_to_datetime

from alfred.domain.account import Account
from alfred.engine.engine import Engine
from alfred.llm.install import install_reader
from alfred.settings.locations import Profile, models_folder
from tests.support.dovecot import Dovecot
from tests.support.engines import QUICK

TODAY = datetime(2026, 12, 11, 23, tzinfo=UTC)


def add_model_options(parser):
    parser.add_argument("--model", default="builtin", help="builtin:NAME, or an endpoint's URL")
    parser.add_argument("--name", default="", help="the endpoint's model")


def rows_of(file):
    return [json.loads(line) for line in file.read_text("utf-8").splitlines() if line.strip()]


@contextmanager
def furnished_engine(scratch, options, mail):
    """`options.folder` holds sent.jsonl, and may hold knowledge/. The owner is whoever wrote the sent mail."""
    sent = rows_of(options.folder / "sent.jsonl")
    ((name, address), _), *_ = Counter(parseaddr(row["from"]) for row in sent).most_common()
    receiving = {parseaddr(row["to"])[1] for row in mail if isinstance(row.get("to"), str)}
    aliases = {each for each in receiving if each.endswith(address[address.index("@") :])} - {address}
    with Dovecot() as dovecot, Engine(Profile(scratch), replace(QUICK, now=lambda: TODAY)) as engine:
        mailbox = dovecot.new_user()
        for row in {row["headers"]["Message-ID"]: row for row in (*sent, *mail)}.values():
            folder = "Sent" if parseaddr(row["from"])[1] in (address, *aliases) else "INBOX"
            mailbox.deliver(_raw(row), folder, received=parsedate_to_datetime(row["date"]))
        login = {"user": mailbox.address, "password_command": f"echo {mailbox.password}", "ca_file": dovecot.ca_file}
        # Nothing is sent, so the IMAP server's address stands in for the other.
        engine.accounts.save(Account(address, dovecot.server, dovecot.server, name, aliases=tuple(aliases), **login))
        engine.knowledge.add(list(options.folder.glob("knowledge")))
        if faults := engine.sync(dry_run=True, drafts=False):
            raise SystemExit(faults[0])
        install_reader(models_folder(), lambda progress: None)
        if options.model.startswith("builtin"):
            engine.models.use_builtin(options.model.partition(":")[2], lambda progress: None)
        elif options.model != "none":
            engine.models.use_endpoint(options.model, options.name)
        yield engine


def _raw(row):
    message = EmailMessage(policy=SMTP.clone(max_line_length=998))
    fields = {
        name.replace("_", "-").title(): row.get(name) for name in ("date", "from", "to", "cc", "subject", "reply_to")
    }
    for name, value in (*fields.items(), *row["headers"].items()):
        if value and name not in message:
            message[name] = value
    message.set_content(row.get("text") or row["html"], subtype="plain" if "text" in row else "html")
    if "text" in row and "html" in row:
        message.add_alternative(row["html"], subtype="html")
    return message.as_bytes()
