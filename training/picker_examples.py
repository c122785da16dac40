"""Asks with all of a firm's passages, from the model-written, model-labelled files in reader_cases/offices/."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from alfred.networks import reader_tasks as tasks
from alfred.retrieve.ranking import by_words_and_meaning
from training.reader_examples import Example

_OFFICES = Path(__file__).parent / "reader_cases" / "offices"
_HELD_OUT = 14  # one firm in so many
_ALSO_AS_A_REPLY = 0.3
_PRICE = re.compile(r"[$€£]\d+(?:[.,]\d+)*")


@dataclass(frozen=True)
class Choice:
    """An ask, among the passages that a search would bring up for it."""

    question: str
    right: list[str]
    near: list[str]  # wrong, and meant to tempt
    prior: dict[str, float]  # each passage's relevance without the reranker, best first


def offices(job):
    """The firms to train on, and those held out."""
    firms = [json.loads(file.read_bytes()) for file in job.sample(sorted(_OFFICES.glob("*.json")), 2)]
    for firm in firms:
        firm["asks"] = job.sample(firm["asks"], 8)
    return [each for number, each in enumerate(firms) if number % _HELD_OUT], firms[::_HELD_OUT]


def choices_of(firm, matcher):
    facts = firm["facts"]
    for ask in firm["asks"]:
        texts = [
            text for key, text in facts.items() if key not in ask.get("unsure", ()) or key in ask["right"] + ask["near"]
        ]
        prior = zip(texts, by_words_and_meaning(matcher, ask["ask"], texts), strict=True)
        right, near = ([facts[key] for key in ask[field]] for field in ("right", "near"))
        yield Choice(ask["ask"], right, near, dict(sorted(prior, key=lambda each: -each[1])))


def sentences_of_firm(firm, chance):
    """For each ask, the sentences that were written for it. They differ in little but their truth."""
    facts = firm["facts"]
    for asked in firm["asks"]:
        question, near = asked["ask"], _ended(facts[asked["near"][0]])
        ask = _with_the_neighbours_price(asked, near) | asked
        known = " ".join(_ended(facts[key]) for key in ask["right"][: None if "working" in ask else 1])
        known += f" Worked out: {ask['working']}" if "working" in ask else ""
        written = (("good", known, "follows"), ("bad", known, "unfounded"))
        written += (("beside", near, "follows"), ("twisted", near, "unfounded"))
        examples = [
            Example(tasks.from_fact(question, source, ask[field]), {"founded": label})
            for field, source, label in written
            if field in ask
        ]
        if "good" in ask and chance.random() < _ALSO_AS_A_REPLY:
            examples.append(Example(tasks.answering(question, ask["good"]), {"answers": "yes"}))
        if "beside" in ask:
            examples.append(Example(tasks.answering(question, ask["beside"]), {"answers": "no"}))
        if examples:
            yield examples


def _with_the_neighbours_price(ask, near):
    """The commonest false sentence names what was asked, at the price of the next row."""
    own, others = _PRICE.findall(ask.get("good", "")), _PRICE.findall(near)
    if len(own) != 1 or len(others) != 1 or own == others or "working" in ask:
        return {}
    return {"twisted": ask["good"].replace(own[0], others[0])}


def _ended(fact):
    """As a draft's check is given it."""
    return re.sub(r"(?<![.!?])$", ".", fact)
