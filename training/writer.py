"""Teaches the default built-in model the tasks of drafting. docs/models.md describes the method."""

import time

import torch
from huggingface_hub import hf_hub_download
from jinja2 import Template
from tokenizers import Tokenizer
from torch.nn import functional

from alfred.llm.catalogue import catalogue
from alfred.llm.install import install_builtin
from alfred.settings.locations import models_folder
from training.low_rank import Descent
from training.writer_examples import broad_batches, office_batches
from training.writer_network import Writer

_RATE, _WARM_UP, _BETAS, _HELD_OUT = 4e-4, 15, (0.9, 0.99), 4
_FOR_THE_FIRST_TOKEN = 4  # it decides between an answer and none
_USUAL_TOKENS = 200  # of the replies in one batch


def build(job):
    (entry,) = (each for each in catalogue() if each.teaching)
    torch.manual_seed(0)
    writer = Writer(install_builtin(entry.name, models_folder(), lambda progress: None).path)
    teach(writer, entry, broad_batches(), _RATE, job)
    teach(writer, entry, office_batches(), _RATE / 2, job)


def teach(writer, entry, batches, rate, job):
    tokenizer = Tokenizer.from_file(
        hf_hub_download(entry.repository, "tokenizer.json", revision=entry.revision)
    ).compile()
    trees = [_Tree(each, Template(entry.chat_template), tokenizer) for each in job.sample(batches, _HELD_OUT + 2)]
    held_out, trees = trees[:_HELD_OUT], trees[_HELD_OUT:]
    print(f"{sum(len(each.tokens) for each in trees)} tokens; held-out loss {_mean_loss(writer, held_out):.3f}")
    descent, began = Descent(writer, rate, len(trees), _WARM_UP, _BETAS), time.monotonic()
    for step, tree in enumerate(trees, 1):
        losses = tree.losses(writer)
        descent.step((losses * tree.weights).sum() / _USUAL_TOKENS)
        print(f"{step} of {len(trees)}: loss {losses.mean():.3f}, {time.monotonic() - began:.0f} s", flush=True)
        if step % 20 == 0 or step == len(trees):
            writer.save(job.into / entry.teaching)
    print(f"held-out loss {_mean_loss(writer, held_out):.3f}")


@torch.no_grad()
def _mean_loss(writer, trees):
    return torch.cat([each.losses(writer) for each in trees]).mean()


class _Tree:
    """Examples that begin alike share those tokens, so that a list of notes is read once for all its questions."""

    def __init__(self, examples, template, tokenizer):
        places, paths, self.tokens = {}, [], []
        self._wanted, self._targets, weights = [], [], []
        for prompt, reply in examples:
            texts = (template.render(messages=prompt, add_generation_prompt=True), f"{reply}<|im_end|>")
            given, written = (tokenizer.encode(each, add_special_tokens=False).ids for each in texts)
            path = []
            for token in (*given, *written[:-1]):
                path.append(places.setdefault((*path[-1:], token), len(places)))
                self.tokens += [token] * (len(places) - len(self.tokens))
            paths.append(torch.tensor(path))
            self._wanted += path[-len(written) :]
            self._targets += written
            weights += [_FOR_THE_FIRST_TOKEN, *[1] * (len(written) - 1)]
        self.weights, self._paths = torch.tensor(weights), paths

    def losses(self, writer):
        sees = torch.zeros(len(self.tokens), len(self.tokens), dtype=torch.bool)
        for path in self._paths:
            sees[path[:, None], path] = torch.ones(len(path), len(path), dtype=torch.bool).tril()
        odds = writer(torch.tensor(self.tokens), sees.sum(1) - 1, sees, self._wanted)
        return functional.cross_entropy(odds, torch.tensor(self._targets), reduction="none")
