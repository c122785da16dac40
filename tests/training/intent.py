"""Builds the intent classifier's weights."""

import numpy as np

from alfred.learning.intent import BITS, CATEGORIES, KINDS, intent_features
from alfred.settings.locations import resource
from tests.training.labelled_mail import labelled_rows
from tests.training.ridge import fit_ridge


def build():
    rows = [row for row in labelled_rows() if row["label"] != "spam"]
    targets = [
        [row["label"] == category for category in CATEGORIES]
        + [row.get("kind", "") == kind for kind in KINDS]
        + [row.get("reply", False), row.get("urgent", False)]
        for row in rows
    ]
    weights = fit_ridge([intent_features(row["subject"], row["text"]) for row in rows], targets, BITS)
    np.savez_compressed(resource("weights", "intent.npz"), weights=weights)
