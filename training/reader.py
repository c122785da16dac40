"""Trains the reader, and reports how it does on held-out cases.

python -m training.reader [--epochs N]
"""

import argparse
import random
import time
from collections import defaultdict

import numpy as np
import torch
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from alfred.llm.install import install_reader
from alfred.networks.deberta import mapped_weights
from alfred.networks.reader import READER_FILE, Reader, open_tokenizer, tokens_of
from alfred.networks.reader_tasks import LABELS
from alfred.settings.locations import models_folder, resource
from training.reader_examples import split_examples
from training.reader_heads import refit
from training.reader_network import Network

_BATCH, _RATE, _WARM_UP = 12, 4e-4, 60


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
        tokens = pad_sequence([self._tokens[at] for at in batch], batch_first=True)
        padding = torch.where(tokens == 0, -1e4, 0.0)
        if batch[0] not in self._lower:
            for at, states in zip(batch, self._network.lower(tokens, padding), strict=True):
                self._lower[at] = states[: len(self._tokens[at])].half()
        states = pad_sequence([self._lower[at] for at in batch], batch_first=True).float()
        for at, vector in zip(batch, self._network.upper(states, padding), strict=True):
            for task, label in self.examples[at].labels.items():
                yield task, self._network.heads[task](vector), LABELS[task].index(label)


def build(epochs):
    torch.manual_seed(0)
    chance, folder = random.Random(0), install_reader(models_folder(), lambda progress: None)
    network = Network(mapped_weights(folder / "model.safetensors"))
    examples, held_out = split_examples(chance)
    practice = Cases(examples, open_tokenizer(folder), network)
    rounds = [practice.batches(chance) for _ in range(epochs)]
    steps, started = sum(map(len, rounds)), time.monotonic()
    optimiser = torch.optim.AdamW(network.parameters(), _RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / _WARM_UP, 1 - step / steps))
    print(f"{len(practice.examples)} cases, {steps} steps", flush=True)
    for batches in rounds:
        recent = defaultdict(list)
        for step, batch in enumerate(batches, 1):
            scored = list(practice.scores(batch))
            losses = [functional.cross_entropy(scores, torch.tensor(right)) for _, scores, right in scored]
            optimiser.zero_grad()
            (sum(losses) / _BATCH).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()
            schedule.step()
            _tally(scored, recent)
            if step % 200 == 0:
                print(f"step {step}, {time.monotonic() - started:.0f} s: {_shares(recent)}", flush=True)
                recent.clear()
    np.savez(resource("weights", READER_FILE), **network.trained())
    refit(folder, resource("weights", READER_FILE), examples)
    report(folder, held_out)


def report(folder, held_out):
    reader, tally = Reader(folder, resource("weights", READER_FILE)), defaultdict(list)
    reader.vectors([each.case for each in held_out])
    for each in held_out:
        for task, label in each.labels.items():
            tally[task].append(reader.label(task, each.case) == label)
    print(f"held out: {_shares(tally)}")


def _tally(scored, tally):
    for task, scores, right in scored:
        tally[task].append(int(scores.argmax()) == right)


def _shares(tally):
    return ", ".join(f"{task} {np.mean(right):.0%} of {len(right)}" for task, right in sorted(tally.items()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Rebuilds resources/weights/reader.npz.")
    parser.add_argument("--epochs", type=int, default=2)
    build(parser.parse_args().epochs)
