"""Trains the reader further, to tell what must not be passed on: confidential passages, and remarks in a dictation."""

import random
from collections import Counter

import numpy as np
import torch

from alfred.llm.install import install_reader
from alfred.networks.layers import mapped_weights
from alfred.networks.reader import DISCRETION_FILE, MAIN_FILE, Reader
from alfred.networks.tokens import open_tokenizer
from alfred.settings.locations import models_folder
from training.low_rank import save
from training.reader import Cases, train
from training.reader_examples import Groups, split_examples
from training.reader_network import Network

TASKS = ("private", "clause")


def build(job):
    torch.manual_seed(0)
    chance, (downloaded, reranker) = random.Random(0), install_reader(models_folder(), lambda progress: None)
    examples, held_out = split_examples(Groups(job, chance).discreet())
    network = Network(mapped_weights(downloaded / "model.safetensors"))
    network.resume(np.load(job.weights(MAIN_FILE)))
    with torch.autocast("cpu", torch.bfloat16, cache_enabled=False):
        train(network, Cases(examples, open_tokenizer(downloaded), network), job.epochs(3), chance)
    save(job.into / DISCRETION_FILE, network.trained(), TASKS)
    reader = Reader(downloaded, reranker, [job.into / DISCRETION_FILE])
    tally = Counter(
        (task, label, reader.label(task, each.case)) for each in held_out for task, label in each.labels.items()
    )
    for (task, label, judged), count in sorted(tally.items()):
        print(f"held out, {task}: {count} {label} judged {judged}")
