"""Trains the reader further, to tell what must not be passed on: confidential passages, and remarks in a dictation."""

import random
from collections import Counter

import numpy as np
import torch

from alfred.llm.install import install_reader
from alfred.networks.layers import mapped_weights
from alfred.networks.reader import DISCRETION_FILE, MAIN_FILE, REMARKS_FILE, Reader
from alfred.networks.reader_tasks import dictating
from alfred.networks.tokens import open_tokenizer
from alfred.settings.locations import models_folder
from training.low_rank import save
from training.reader import Cases, train
from training.reader_examples import Example, Groups, split_examples
from training.reader_network import Network
from training.writer_examples import rows_in


def build(job):
    torch.manual_seed(0)
    chance, (downloaded, _) = random.Random(0), install_reader(models_folder(), lambda progress: None)
    network = Network(mapped_weights(downloaded / "model.safetensors"))
    network.resume(np.load(job.weights(MAIN_FILE)))
    groups = list(Groups(job, chance).discreet())
    stage(network, groups, "private", job.into / DISCRETION_FILE, job.epochs(3))
    stage(network, list(clauses(groups, job, chance)), "clause", job.into / REMARKS_FILE, job.epochs(2))


def clauses(groups, job, chance):
    """With the points of whole dictations. Without those, it takes any dense shorthand for a private remark."""
    for name, examples in groups:
        yield name, [each for each in examples if "clause" in each.labels]
    for row in job.sample([*rows_in("dictations", chance), *rows_in("office_dictations", chance)], 30):
        points = (clause.strip(" ,;.") for clause, _ in row["lost"])
        yield row["said"], [Example(dictating(each), {"clause": "say"}) for each in points]


def stage(network, groups, task, file, epochs):
    (examples, held_out), folders = split_examples(groups), install_reader(models_folder(), lambda progress: None)
    with torch.autocast("cpu", torch.bfloat16, cache_enabled=False):
        train(network, Cases(examples, open_tokenizer(folders[0]), network), epochs, random.Random(0))
    save(file, network.trained(), [task])
    reader = Reader(*folders, [file])
    tally = Counter((each.labels[task], reader.label(task, each.case)) for each in held_out if task in each.labels)
    for (label, judged), count in sorted(tally.items()):
        print(f"held out, {task}: {count} {label} judged {judged}")
