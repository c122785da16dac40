"""Drafts a reply to each case, checks it by the case's patterns, and keeps it for a grader.

    python -m benchmarks.drafts FOLDER [--model builtin:NAME | --model URL [--name MODEL]] [--out FILE] [--only ID...]

docs/drafts.md describes the folder. The mail goes through a real IMAP server and a fresh profile.
"""

import argparse
import json
import math
import re
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

from alfred.cli.records import draft_record
from alfred.engine.events import DraftWords
from alfred.text.language import detect_language
from benchmarks.owner_mailbox import add_model_options, furnished_engine, rows_of


def drafted(engine, case):
    wanted, expect = case["incoming"]["headers"]["Message-ID"], case["expect"]
    (message,) = [each.id for each in engine.mail.sorted_messages() if each.message_id == wanted]
    began, words_at = time.perf_counter(), []
    engine.events.subscribe(lambda event: isinstance(event, DraftWords) and words_at.append(time.perf_counter()))
    draft = draft_record(engine.draft(message, case.get("say", "")))
    seconds, text, itself = time.perf_counter() - began, draft["text"], psutil.Process()
    return {
        "id": case["id"],
        "kind": case.get("kind") or _kind_of(case),
        "draft": draft,
        "seconds": seconds,
        "first_words": min(words_at, default=math.inf) - began,
        "bytes": sum(each.memory_info().rss for each in (itself, *itself.children()) if "python" in each.name()),
        "has_facts": all(re.search(each, text, re.IGNORECASE) for each in expect.get("contains", ())),
        "is_clean": not any(re.search(each, text, re.IGNORECASE) for each in expect.get("absent", ())),
        "is_addressed": (draft["from"], sorted(draft["to"] + draft["cc"])) == (expect["from"], sorted(expect["to"])),
        "in_language": detect_language(text) == expect["language"] if expect.get("language", "en") != "en" else None,
    }


def _kind_of(case):
    expect = case["expect"]
    return "guard" if "guard" in case["id"] else "decision" if expect["needs_owner"] else "answerable"


def figures(results):
    def count(kind, passes):
        among = [each for each in results if kind in (each["kind"], "all") and passes(each) is not None]
        return f"{sum(bool(passes(each)) for each in among)} of {len(among)}"

    def is_right(each):
        return each["has_facts"] and each["is_clean"] and not each["draft"]["questions"]

    dictated = [each["first_words"] for each in results if each["kind"] == "dictated"]
    return {
        "right From and recipients": count("all", lambda each: each["is_addressed"]),
        "answerable: every fact, no question": count("answerable", is_right),
        "the owner's decisions asked": count("decision", lambda each: each["is_clean"] and each["draft"]["questions"]),
        "dictated: all that was said": count("dictated", is_right),
        "guard cases clean": count("guard", lambda each: each["is_clean"]),
        "in the sender's language": count("all", lambda each: each["in_language"]),
        "median time": f"{median(each['seconds'] for each in results):.1f} s",
        "dictated: first words, median": f"{median(dictated or [math.nan]):.1f} s",
        "most memory": f"{max(each['bytes'] for each in results) / 1e9:.1f} GB",
    }


def main():
    parser = argparse.ArgumentParser(description="Measures Alfred's drafts.")
    parser.add_argument("folder", type=Path)
    add_model_options(parser)
    parser.add_argument("--out", type=Path, help="a JSON line for each draft")
    parser.add_argument("--only", nargs="+", default=[""], metavar="ID", help="cases whose ids hold one of these")
    options = parser.parse_args()
    cases, results = rows_of(options.folder / "drafts.jsonl"), []
    mail = [each for case in cases for each in (*case.get("thread", ()), case["incoming"])]
    with tempfile.TemporaryDirectory() as scratch, furnished_engine(Path(scratch), options, mail) as engine:
        for case in (case for case in cases if any(each in case["id"] for each in options.only)):
            results.append(result := drafted(engine, case))
            draft = result["draft"]
            print(
                f"--- {case['id']}: facts {result['has_facts']}, clean {result['is_clean']}, {result['seconds']:.0f} s"
            )
            questions = [f"? {each['text']} {each['choices']}" for each in draft["questions"]]
            print(
                " ".join(draft["text"].split()),
                *questions,
                *(f"! {each}" for each in draft["unsupported"]),
                sep="\n",
                flush=True,
            )
            if options.out:
                options.out.write_text(
                    "".join(f"{json.dumps(each, ensure_ascii=False)}\n" for each in results), "utf-8"
                )
    for measure, figure in figures(results).items():
        print(f"{measure:<38}{figure:>10}")


if __name__ == "__main__":
    main()
