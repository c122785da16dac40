"""Trains the reader further, to pick among a firm's passages and to check a sentence against one.

It meets the wrong passages that the ranking really lets through. Wrong ones of a writer's choosing share too many words
with the ask, and teach it to distrust shared words.
"""

import random
from collections import defaultdict
from itertools import islice

import numpy as np
import torch
from torch.nn import functional

from alfred.llm.install import install_reader
from alfred.networks import reader_tasks as tasks
from alfred.networks.deberta import UNCHANGED
from alfred.networks.layers import mapped_weights
from alfred.networks.reader import FACTS_FILE, MAIN_FILE, Reader
from alfred.networks.reranker import Reranker
from alfred.networks.tokens import open_tokenizer, tokens_of
from alfred.settings.locations import models_folder
from training.low_rank import Descent, Packing, save
from training.picker_examples import choices_of, offices, sentences_of_firm
from training.reader import report
from training.reader_examples import Example, Groups, split_examples
from training.reader_network import Network
from training.scoring import Progress, shares

_RATE, _GROUPS_A_STEP = 4e-4, 8
_RERANKED, _MOST_RIGHT, _WRONG, _READ = 8, 3, 2, 5


def build(job):
    torch.manual_seed(0)
    chance, (downloaded, reranker_folder) = random.Random(0), install_reader(models_folder(), lambda progress: None)
    matcher, reranker, (firms, held_out) = job.matcher(), Reranker(reranker_folder), offices(job)
    groups = [
        *(_as_read(each, _ranked(each, reranker)) for firm in firms for each in choices_of(firm, matcher)),
        *(each for firm in firms for each in sentences_of_firm(firm, chance)),
        *_recalled(job, chance),
    ]
    chance.shuffle(groups)
    train(downloaded, job.weights(MAIN_FILE), groups, job.into / FACTS_FILE)
    reader = Reader(downloaded, reranker_folder, [job.weights(MAIN_FILE), job.into / FACTS_FILE])
    _report_picks(reader, [each for firm in held_out for each in choices_of(firm, matcher)])
    report(reader, [each for firm in held_out for group in sentences_of_firm(firm, chance) for each in group])


def train(downloaded, start, groups, file):
    network, tokenizer = (
        Network(mapped_weights(downloaded / "model.safetensors"), UNCHANGED),
        open_tokenizer(downloaded),
    )
    arrays = dict(np.load(start))
    network.resume({f"founded.{each}": arrays[f"support.{each}"] for each in ("weight", "bias")} | arrays)
    batches = [groups[first : first + _GROUPS_A_STEP] for first in range(0, len(groups), _GROUPS_A_STEP)]
    descent, progress = Descent(network, _RATE, len(batches)), Progress(len(batches))
    for batch in batches:
        texts = [tokens_of(tokenizer, each.case) for group in batch for each in group]
        packing = Packing([len(each) for each in texts])
        vectors = network.upper(network.lower(torch.tensor(np.concatenate(texts)), packing), packing)
        by_group = zip(batch, vectors.split([len(each) for each in batch]), strict=True)
        descent.step(sum(_group_loss(network, *each, progress.hits) for each in by_group) / len(texts))
        progress.step()
    save(file, network.trained(), ("answers", "founded"))


def _ranked(choice, reranker):
    texts = list(islice(choice.prior, _RERANKED))
    relevance = dict(zip(texts, reranker.relevance(choice.question, texts), strict=True))
    return sorted(texts, key=lambda each: -relevance[each] - choice.prior[each])


def _as_read(choice, ranked):
    wrong = [each for each in ranked if each not in choice.right]
    texts = dict.fromkeys([*choice.right[:_MOST_RIGHT], *wrong[:_WRONG], *choice.near[:1]])
    return [
        Example(tasks.answering(choice.question, each), {"answers": "yes" if each in choice.right else "no"})
        for each in texts
    ]


def _recalled(job, chance):
    """Earlier cases that the offices lack: mail as a source, and sentences that are mere courtesy."""
    groups = Groups(job, chance)
    for share, own in ((0.8, groups.mail()), (0.25, groups.worded())):
        for name, examples in own:
            if split_examples([(name, examples)])[0] and chance.random() < share:
                yield [Example(each.case, _for_facts(each.labels)) for each in examples]


def _for_facts(labels):
    return {"founded" if task == "support" else task: label for task, label in labels.items()}


def _group_loss(network, group, vectors, hits):
    """Each case by itself, and the right ones of a task against its wrong ones."""
    loss, rivals = 0, defaultdict(list)
    for example, vector in zip(group, vectors, strict=True):
        ((task, label),) = example.labels.items()
        scores, right = network.heads[task](vector), tasks.LABELS[task].index(label)
        loss += functional.cross_entropy(scores, torch.tensor(right))
        hits[task].append(int(scores.argmax()) == right)
        rivals[task] += [(scores[1] - scores[0], right == 1)] * (right < 2)
    for own in (each for each in rivals.values() if len(each) > 1):
        log_odds, is_right = zip(*own, strict=True)
        loss += _choosing_loss(torch.stack(log_odds), torch.tensor(is_right))
    return loss


def _choosing_loss(log_odds, is_right):
    """Each right one must beat all the wrong ones, and "none". With no right one, "none" must."""
    others = torch.cat([log_odds[~is_right], torch.zeros(1)]).logsumexp(0)
    return functional.softplus(others - log_odds[is_right]).mean() if is_right.any() else others


def _report_picks(reader, choices):
    hits = defaultdict(list)
    for choice in choices:
        texts = _ranked(choice, reader.reranker)[:_READ]
        odds, best = max(
            zip(reader.yes("answers", [tasks.answering(choice.question, each) for each in texts]), texts, strict=True)
        )
        hits["picked" if choice.right else "abstained"].append(best in choice.right if odds > 0.5 else not choice.right)
    print(f"held out: {shares(hits)}")
