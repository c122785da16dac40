"""How often Ask Alfred is right, or rightly finds nothing, and how long that takes.

    python -m benchmarks.ask FOLDER QUESTIONS.jsonl [--model none]

FOLDER holds sent.jsonl, and triage.jsonl or drafts.jsonl. Each question has `messages`: the Message-IDs
that answer it. It may have `document`, if one answers it, and `contains`: patterns that a right answer matches.
The conversation is cleared before each question.
"""

import argparse
import re
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.owner_mailbox import add_model_options, furnished_engine, rows_of


def mail_in(folder):
    if (folder / "triage.jsonl").exists():
        return rows_of(folder / "triage.jsonl")
    return [each for row in rows_of(folder / "drafts.jsonl") for each in (*row.get("thread", ()), row["incoming"])]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("questions", type=Path)
    add_model_options(parser)
    options = parser.parse_args()
    answerable, unanswerable, seconds = [], [], []
    with (
        tempfile.TemporaryDirectory() as scratch,
        furnished_engine(Path(scratch), options, mail_in(options.folder)) as engine,
    ):
        for row in rows_of(options.questions):
            engine.asking.clear()
            started = time.perf_counter()
            turn = engine.asking.ask(row["question"])
            seconds.append(time.perf_counter() - started)
            right = [
                each.message_id in row["messages"] if each.message else row.get("document") for each in turn.sources
            ]
            if row["messages"] or row.get("document"):
                says_it = all(re.search(each, turn.answer, re.IGNORECASE) for each in row.get("contains", ()))
                answerable.append(is_right := any(right[:1]) and says_it)
            else:
                unanswerable.append(is_right := not right)
            print(f"{'right' if is_right else 'WRONG'} {seconds[-1]:4.1f} s  {row['question']}", flush=True)
            print(f"    {' '.join(turn.answer.split())[:400]}", flush=True)
    print(f"The first source and the answer are right: {sum(answerable)} of {len(answerable)}")
    print(f"Nothing is cited where nothing answers: {sum(unanswerable)} of {len(unanswerable)}")
    print(f"Median {statistics.median(seconds):.1f} s, longest {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
