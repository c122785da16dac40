"""The model-labelled training mail."""

import json
from email.utils import parseaddr
from pathlib import Path

from alfred.domain.mail import Address, Mail
from alfred.mime.plain import plain_links


def labelled_files():
    return sorted((Path(__file__).parent / "mail").glob("*.jsonl"))


def labelled_rows(files=None):
    files = files or labelled_files()
    return [json.loads(line) for file in files for line in file.read_text("utf-8").split("\n") if line.strip()]


def fact_sets():
    """Each holds the notes of an invented business, and questions with the numbers of the notes that answer them."""
    return [json.loads(file.read_bytes()) for file in sorted((Path(__file__).parent / "facts").glob("*.json"))]


def mail_of(row):
    sender = Address(*parseaddr(row["from"]))
    return Mail(sender=sender, subject=row["subject"], text=row["text"], links=plain_links(row["text"]))
