"""Fits the weights in alfred.retrieve.mail_ranking to the practice mailboxes: python -m training.mail_ranking"""

import argparse
import tempfile
from pathlib import Path

import numpy as np

from alfred.engine.ask.mail_findings import MailFindings
from alfred.engine.intake import stored_mail
from benchmarks.ask import mail_in
from benchmarks.owner_mailbox import furnished_engine, rows_of

PRACTICE = Path(__file__).parents[1] / "benchmarks" / "practice"
_STEPS, _RATE = 4000, 0.5


def cases_in(folder):
    """For each question: the signs of each shortlisted message, and which are right. The last choice is "none"."""
    options = argparse.Namespace(folder=folder, model="none")
    with tempfile.TemporaryDirectory() as scratch, furnished_engine(Path(scratch), options, mail_in(folder)) as engine:
        findings = MailFindings(engine._store, engine.model_use, engine.settings, leaves=False)
        for row in rows_of(folder / "questions.jsonl"):
            query = findings.query(row["question"])
            listed = query.shortlist(findings.candidates(query))
            right = [stored_mail(engine._store, each.message).message_id in row["messages"] for each in listed]
            yield [query.signs(each) for each in listed], np.array([*right, not row["messages"]])


def fitted(cases):
    """A softmax over each question's choices, with a normal prior on the weights of the standardised signs."""
    cases = [(signs, right) for signs, right in cases if signs and right.any()]
    names = [name for name in cases[0][0][0] if name != "always"]
    tables = [np.array([[each[name] for name in names] for each in signs], float) for signs, _ in cases]
    mean, spread = np.vstack(tables).mean(0), np.vstack(tables).std(0)
    tables = [np.pad(np.c_[(table - mean) / spread, np.ones(len(table))], ((0, 1), (0, 0))) for table in tables]
    weights = np.zeros(len(names) + 1)
    for _ in range(_STEPS):
        slope = np.append(weights[:-1], 0)
        for table, (_, right) in zip(tables, cases, strict=True):
            odds = np.exp(table @ weights)
            slope += (odds / odds.sum() - odds * right / odds[right].sum()) @ table
        weights -= _RATE * slope / len(cases)
    plain = weights[:-1] / spread
    return dict(zip([*names, "always"], np.append(plain, weights[-1] - plain @ mean).round(2).tolist(), strict=True))


def is_right(weights, signs, right):
    return right[np.argmax([*(sum(weights[name] * each[name] for name in weights) for each in signs), 0])]


if __name__ == "__main__":
    mailboxes = {folder.name: list(cases_in(folder)) for folder in sorted(PRACTICE.iterdir())}
    for name, cases in mailboxes.items():
        weights = fitted([case for other in mailboxes if other != name for case in mailboxes[other]])
        for has_none, kind in enumerate(("with an answer", "with none")):
            results = [is_right(weights, *case) for case in cases if case[1][-1] == has_none]
            print(f"{name}, held out: {sum(results)} of {len(results)} {kind}")
    print(fitted([case for cases in mailboxes.values() for case in cases]))
