"""How often Ask Alfred cites the right message, and how long he takes.

    python -m benchmarks.ask FOLDER QUESTIONS.jsonl [--model none]

FOLDER holds sent.jsonl, and triage.jsonl or drafts.jsonl. Each question has `messages`: the Message-IDs
that answer it, and none if nothing does. The conversation is cleared before each question.
"""

import argparse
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
            right = [each.message_id in row["messages"] for each in turn.sources]
            if row["messages"]:
                answerable.append((is_right := any(right[:1]), any(right)))
            else:
                unanswerable.append(is_right := not right)
            print(f"{'right' if is_right else 'WRONG'} {seconds[-1]:4.1f} s  {row['question']}", flush=True)
            print(f"    {' '.join(turn.answer.split())[:260]}")
    first, anywhere = map(sum, zip(*answerable, strict=True))
    print(f"The first source is right: {first} of {len(answerable)} (some source is: {anywhere})")
    print(f"Nothing is cited where nothing answers: {sum(unanswerable)} of {len(unanswerable)}")
    print(f"Median {statistics.median(seconds):.1f} s, longest {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
