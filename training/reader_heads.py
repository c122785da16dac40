"""Fits the reader's sorting heads again, on all that it sees of a case. Their cases are too few to shape it."""

import numpy as np

from alfred.networks.reader import PHRASE_SLOTS
from alfred.networks.reader_tasks import LABELS

TASKS = ("kind", "closed", "route")
_STEPS, _RATE, _MOMENTUM, _RIDGE, _PHRASE_WEIGHT = 150, 0.03, 0.9, 0.05, 8


def refit(reader, trained, examples):
    """`trained` is the file that the reader was opened from."""
    with np.load(trained) as stored:
        arrays = dict(stored)
    for task in TASKS:
        own = [each for each in examples if task in each.labels]
        table = np.array(reader.vectors(task, [each.case for each in own]))
        right = np.array([[each.labels[task] == label for label in LABELS[task]] for each in own])
        arrays[f"{task}.weight"], arrays[f"{task}.bias"] = fitted(table, right)
    np.savez(trained, **arrays)


def fitted(table, right):
    """Softmax regression on the standardised columns, given back in terms of the plain ones."""
    mean, spread = table.mean(0), table.std(0) + 0.1 * table.std(0).mean()
    spread[-PHRASE_SLOTS:] = 1 / _PHRASE_WEIGHT
    table = np.c_[(table - mean) / spread, np.ones(len(table))].astype(np.float32)
    weights = speed = np.zeros((right.shape[1], table.shape[1]), np.float32)
    for _ in range(_STEPS):
        scores = table @ weights.T
        odds = np.exp(scores - scores.max(1, keepdims=True))
        slope = (odds / odds.sum(1, keepdims=True) - right).T @ table / len(table) + _RIDGE * weights
        speed = _MOMENTUM * speed - _RATE * slope
        weights = weights + speed
    plain = weights[:, :-1] / spread
    return plain.astype(np.float32), (weights[:, -1] - plain @ mean).astype(np.float32)
