"""Trains the reader, and reports how it does on held-out cases."""

import random
from collections import defaultdict

import numpy as np
import torch
from torch.nn import functional

from alfred.llm.install import install_reader
from alfred.networks.layers import mapped_weights
from alfred.networks.reader import MAIN_FILE, SENDERS_FILE, Reader
from alfred.networks.reader_tasks import LABELS
from alfred.networks.tokens import open_tokenizer, tokens_of
from alfred.settings.locations import models_folder
from training.low_rank import Descent, Packing, save
from training.reader_examples import Groups, split_examples
from training.reader_heads import refit
from training.reader_network import Network
from training.scoring import Progress, shares

_BATCH, _RATE = 12, 4e-4
_OF_THE_LAST_STAGE = ("asked", "sender")
_OF_OTHER_FILES = ("founded", "dictated", "conveyed", "clause")


class Cases:
    """The lower layers read each case once, however many epochs there are."""

    def __init__(self, examples, tokenizer, network):
        self.examples, self._network, self._lower = examples, network, {}
        self._tokens = [torch.tensor(tokens_of(tokenizer, each.case)) for each in examples]

    def batches(self, chance):
        order = sorted(range(len(self.examples)), key=lambda at: len(self._tokens[at]) + 2 * chance.random())
        batches = [order[first : first + _BATCH] for first in range(0, len(order), _BATCH)]
        return chance.sample(batches, len(batches))

    def scores(self, batch):
        """For each case and task: the task, the scores of its labels, and the right one."""
        lengths = [len(self._tokens[at]) for at in batch]
        packing = Packing(lengths)
        if batch[0] not in self._lower:
            states = self._network.lower(torch.cat([self._tokens[at] for at in batch]), packing)
            self._lower.update(zip(batch, states.half().split(lengths), strict=True))
        states = torch.cat([self._lower[at].float() for at in batch])
        for at, vector in zip(batch, self._network.upper(states, packing), strict=True):
            for task, label in self.examples[at].labels.items():
                yield task, self._network.heads[task](vector), LABELS[task].index(label)


def build(job):
    torch.manual_seed(0)
    chance, (downloaded, reranker) = random.Random(0), install_reader(models_folder(), lambda progress: None)
    network, tokenizer = Network(mapped_weights(downloaded / "model.safetensors")), open_tokenizer(downloaded)
    groups, (main, senders) = Groups(job, chance), (job.into / each for each in (MAIN_FILE, SENDERS_FILE))

    def stage(of_the_stage, epochs):
        examples = job.sample(split_examples(of_the_stage)[0], _BATCH)
        train(network, Cases(examples, tokenizer, network), job.epochs(epochs), chance)
        return network.trained()

    broad, refined = stage(groups.broad(), 2), stage(groups.refining(), 1)
    # Refining makes it lenient as well as less literal. Halfway keeps most of the gain.
    halfway = {name: (broad[name] + each) / 2 for name, each in refined.items()}
    save(main, halfway, LABELS.keys() - {*_OF_THE_LAST_STAGE, *_OF_OTHER_FILES})
    refit(
        Reader(downloaded, reranker, [main]),
        main,
        split_examples([*groups.broad(), *groups.new(), *groups.pleas(), *groups.alternatives()])[0],
    )
    network.resume(np.load(main))
    # Further training makes it pick facts less well, so this stage serves only its own tasks.
    save(senders, stage(groups.last(), 1), _OF_THE_LAST_STAGE)
    held_out = split_examples([*groups.broad(), *groups.new(), *groups.pleas(), *groups.own_words()])[1]
    held_out = [each for each in held_out if each.labels.keys().isdisjoint(_OF_OTHER_FILES)]
    report(Reader(downloaded, reranker, [main, senders]), job.sample(held_out, 30))


def train(network, cases, epochs, chance):
    batches = [batch for _ in range(epochs) for batch in cases.batches(chance)]
    descent, progress = Descent(network, _RATE, len(batches)), Progress(len(batches))
    for batch in batches:
        scored = list(cases.scores(batch))
        descent.step(sum(functional.cross_entropy(scores, torch.tensor(right)) for _, scores, right in scored) / _BATCH)
        for task, scores, right in scored:
            progress.hits[task].append(int(scores.argmax()) == right)
        progress.step()


def report(reader, held_out):
    tally = defaultdict(list)
    for each in held_out:
        for task, label in each.labels.items():
            tally[task].append(reader.label(task, each.case) == label)
    print(f"held out: {shares(dict(sorted(tally.items())))}")
