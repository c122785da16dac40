"""Trains the reader further, to hold a reply to a dense dictation in shorthand."""

import random
from pathlib import Path

import numpy as np
import torch

from alfred.llm.install import install_reader
from alfred.networks import reader_tasks as tasks
from alfred.networks.layers import mapped_weights
from alfred.networks.reader import DICTATION_FILE, MAIN_FILE, Reader
from alfred.networks.tokens import open_tokenizer
from alfred.retrieve.checking import clauses_of
from alfred.settings.locations import models_folder
from alfred.text.jottings import as_written_in
from alfred.text.sentences import sentences_of
from training.low_rank import save
from training.reader import Cases, report, train
from training.reader_examples import Example, Groups, split_examples
from training.reader_network import Network
from training.writer_examples import rows_in

_STARTS_FROM = {"dictated": "support", "conveyed": "conveys"}
_OWN_CASES = Path(__file__).parent / "reader_cases"
_RECALLED = 0.2  # of the earlier dictations, which alone hold courtesies


def build(job):
    torch.manual_seed(0)
    chance, (downloaded, reranker) = random.Random(0), install_reader(models_folder(), lambda progress: None)
    the_writers = [*rows_in("dictations", chance), *rows_in("office_dictations", chance)]
    rows = job.sample([*the_writers, *rows_in("terse_dictations", chance, _OWN_CASES)], 30)
    dense = [(row["said"], list(_of_a_dictation(row, chance))) for row in rows]
    examples, held_out = split_examples(dense)
    examples += _recalled(job, chance)
    network, arrays = Network(mapped_weights(downloaded / "model.safetensors")), dict(np.load(job.weights(MAIN_FILE)))
    heads = {
        f"{new}.{each}": arrays[f"{old}.{each}"] for new, old in _STARTS_FROM.items() for each in ("weight", "bias")
    }
    network.resume(arrays | heads)
    with torch.autocast("cpu", torch.bfloat16, cache_enabled=False):
        train(network, Cases(examples, open_tokenizer(downloaded), network), 1, chance)
    save(job.into / DICTATION_FILE, network.trained(), _STARTS_FROM)
    report(Reader(downloaded, reranker, [job.into / DICTATION_FILE]), held_out)


def _of_a_dictation(row, chance):
    for label, sentences in (("follows", sentences_of(row["reply"])), ("unfounded", row["bad"])):
        for each in sentences:
            yield Example(
                tasks.from_dictation(row["words"], as_written_in(each, row["said"]), each), {"dictated": label}
            )
    # An aside is left out on purpose.
    others = [each.strip(" ,;.\n") for each in clauses_of(row["said"].partition("(")[0])]
    kept = dict.fromkeys([*(clause for clause, _ in row["lost"]), *chance.sample(others, min(len(others) // 3, 1))])
    for label, pairs in (("yes", [(each, row["reply"]) for each in kept]), ("no", row["lost"])):
        for clause, reply in pairs:
            yield Example(tasks.conveying(reply, as_written_in(reply, clause)), {"conveyed": label})


def _recalled(job, chance):
    renamed = {old: new for new, old in _STARTS_FROM.items()}
    for each in split_examples(Groups(job, chance).dictated())[0]:
        ((task, label),) = each.labels.items()
        if chance.random() < _RECALLED * (2 if label == "courtesy" else 1):
            yield Example(each.case, {renamed[task]: label})
