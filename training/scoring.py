"""Holding data out, and the measures of how a network does on it."""

import time
from collections import defaultdict

import numpy as np


def without_a_fifth(items):
    """Those to train on, and those held out."""
    return [each for number, each in enumerate(items) if number % 5], items[::5]


def shares(hits_by_measure):
    return ", ".join(
        f"{measure} {np.mean(hits):.1%} of {len(hits)}" for measure, hits in hits_by_measure.items() if len(hits)
    )


def area_above_roc(scores, is_positive):
    """The chance that a negative case outscores a positive one, with ties counting half."""
    scores, is_positive = np.array(scores), np.array(is_positive)
    positive, negative = np.sort(scores[is_positive]), scores[~is_positive]
    beaten = np.searchsorted(positive, negative, "left") + np.searchsorted(positive, negative, "right")
    return beaten.mean() / (2 * len(positive))


class Progress:
    def __init__(self, steps):
        self.hits, self._step, self._steps, self._started = defaultdict(list), 0, steps, time.monotonic()

    def step(self):
        self._step += 1
        if self._step % 100 == 0:
            seconds = time.monotonic() - self._started
            print(f"step {self._step} of {self._steps}, {seconds:.0f} s: {shares(self.hits)}", flush=True)
            self.hits.clear()
