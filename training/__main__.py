"""Rebuilds a shipped network, and scores it on data that it was not trained on."""

import argparse
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from alfred.errors import AlfredError
from alfred.resources import resource
from training.job import Job

# Each comes after those that it rests on.
NETWORKS = ("spam", "intent", "matcher", "names", "deadlines", "reader", "picker", "dictation", "discretion", "writer")
_CORPORA = {"spam": ("enron/labels.jsonl", "spamassassin/index.tsv"), "intent": ("enron/labels.jsonl",)}


def main():
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("name", choices=(*NETWORKS, "all"))
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="the public corpora, for spam and intent")
    parser.add_argument("--into", type=Path, metavar="FOLDER", help="write here, and not to resources/weights")
    parser.add_argument("--trial", action="store_true", help="use a small sample, only to check that it all runs")
    options = parser.parse_args()
    names = NETWORKS if options.name == "all" else (options.name,)
    if refusal := _refusal(names, options):
        parser.error(refusal)
    try:
        builds = {name: import_module(f"training.{name}").build for name in names}
    except ModuleNotFoundError as error:
        sys.exit(f"{error.name} is not installed. Run `pip install --group training`.")
    with tempfile.TemporaryDirectory() as scratch:
        into = options.into or (Path(scratch) if options.trial else resource("weights"))
        into.mkdir(parents=True, exist_ok=True)
        for name, build in builds.items():
            print(f"{name}: {'a trial, whose scores mean nothing' if options.trial else 'training'}", flush=True)
            build(Job(options.data, into, options.trial))


def _refusal(names, options):
    for name in names:
        for index in _CORPORA.get(name, ()):
            if not options.data or not (options.data / index).is_file():
                return f"{name} needs {index}. Give --data a folder that holds it, as docs/verdicts.md describes."
    if options.trial and options.into and options.into.resolve() == resource("weights").resolve():
        return "A trial would spoil the shipped weights. Give --into another folder, or leave it out."
    return ""


if __name__ == "__main__":
    try:
        main()
    except (AlfredError, OSError) as error:
        sys.exit(str(error))
