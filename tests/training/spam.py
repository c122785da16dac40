"""Builds the spam filter's prior."""

import numpy as np

from alfred.learning.spam_filter import BITS, spam_features
from alfred.settings.locations import resource
from tests.training.labelled_mail import labelled_rows, mail_of
from tests.training.ridge import fit_ridge


def build():
    rows = labelled_rows()
    weights = fit_ridge([spam_features(mail_of(row)) for row in rows], [row["label"] == "spam" for row in rows], BITS)
    np.savez_compressed(resource("weights", "spam.npz"), weights=weights)
