"""The writer's cases, worded by the very requests that drafting makes."""

import json
import random
from pathlib import Path

from alfred.graphs.prompting import as_taught, numbered, prompt_for, wording

_CASES = Path(__file__).parent / "writer_cases"
_IN_A_BATCH = {"asks": 4, "dictations": 6, "translations": 5}
_WITH_A_NOTE_MISSING = 0.5
_RECALLED = 0.06


def broad_batches():
    """Lists of (prompt, reply), shuffled the same way each time. The prompts in one list begin alike."""
    chance = random.Random(0)
    found = [_answers(each, chance) for each in rows_in("answers", chance)]
    for folder, worded in (("asks", _asks), ("dictations", _dictation), ("translations", _translation)):
        found += _batched([worded(each) for each in rows_in(folder, chance)], _IN_A_BATCH[folder])
    chance.shuffle(found)
    return found


def office_batches():
    """Dictations that speak of third parties, among a few broad batches, so that those are not forgotten."""
    chance, broad = random.Random(0), broad_batches()
    found = _batched([_dictation(each) for each in rows_in("office_dictations", chance)], _IN_A_BATCH["dictations"])
    found += broad[-round(_RECALLED * len(broad)) :]
    chance.shuffle(found)
    return found


def _batched(examples, size):
    return [examples[first : first + size] for first in range(0, len(examples), size)]


def rows_in(folder, chance, within=_CASES):
    files = sorted((within / folder).glob("*.jsonl"))
    rows = [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]
    chance.shuffle(rows)
    return rows


def _answers(row, chance):
    """A search often finds the neighbours of the right note but not the note, so some lists lose one."""
    cases = [(each["ask"], *_cited(each["reply"])) for each in row["cases"]]
    order = chance.sample(range(1, len(row["notes"]) + 1), len(row["notes"]))
    shared = {number for _, used, _ in cases if len(used) > 1 for number in used}
    alone = [used[0] for _, used, _ in cases if len(used) == 1 and used[0] not in shared]
    if alone and chance.random() < _WITH_A_NOTE_MISSING:
        order.remove(chance.choice(alone))
    notes = numbered(row["notes"][number - 1] for number in order)
    examples = []
    for ask, used, words in cases:
        places = sorted(order.index(number) + 1 for number in used if number in order)
        examples.append((_prompt("settle", notes=notes, ask=ask), f"{words} {places}" if places else "None."))
    return examples


def _cited(reply):
    numbers, _, words = reply.partition(": ")
    return [int(each) for each in numbers.split(",") if words], words


def _asks(row):
    lead = wording("draft")["earlier"].format(words=row["earlier"]) if row.get("earlier") else ""
    return _prompt("asks", lead, subject=row["subject"], words=row["words"]), row["reply"]


def _dictation(row):
    return _prompt("tell", name=row["name"], words=row["words"], said=row["said"]), row["reply"]


def _translation(row):
    return _prompt("translate", language=row["language"], text=row["text"]), row["reply"]


def _prompt(task, lead="", **fields):
    return prompt_for(as_taught(wording("draft")[task]), lead, **fields)
