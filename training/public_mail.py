"""Reads the public corpora, which are not part of the project. docs/verdicts.md describes the folder."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from alfred.mime.reader import read_mail


@dataclass(frozen=True)
class Filed:
    path: Path
    is_spam: bool = False
    owner: str = ""
    own_addresses: tuple[str, ...] = ()

    def raw(self):
        return re.sub(rb"(?m)^X-Folder:.*\n", b"", self.path.read_bytes())

    def mail(self):
        return read_mail(self.raw())


def indexed(folder):
    """A corpus with an index.tsv, in the order of that file."""
    rows = [line.split("\t") for line in (folder / "index.tsv").read_text("utf-8").splitlines()]
    return [Filed(folder / path, label == "spam") for label, path, *_ in rows]


def enron(data, *, answered):
    rows = map(json.loads, (data / "enron" / "labels.jsonl").read_text("utf-8").splitlines())
    return [
        Filed(data / "enron" / row["path"], owner=row["user"], own_addresses=tuple(row["me"]))
        for row in rows
        if row["replied"] == answered
    ]


def enron_for_training(data):
    """Pairs of owner and mail. Answered mail is kept for scoring, and so is the rest of its conversation."""
    scored = {_topic(filed.mail()) for filed in enron(data, answered=True)}
    unanswered = [(filed.owner, filed.mail()) for filed in enron(data, answered=False)]
    return [(owner, mail) for owner, mail in unanswered if _topic(mail) not in scored]


def _topic(mail):
    return re.sub(r"^(\s*(re|fwd?):)*", "", mail.subject.lower()).strip()
