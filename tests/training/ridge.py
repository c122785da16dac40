"""Ridge regression on sets of hashed features."""

import numpy as np


def fit_ridge(feature_sets, targets, bits, penalty=0.2):
    """One column of weights for each column of targets."""
    rows = np.zeros((len(feature_sets), 1 << bits), np.float32)
    for row, features in zip(rows, feature_sets, strict=True):
        row[features] = len(features) ** -0.5
    duals = np.linalg.solve(rows @ rows.T + penalty * np.eye(len(rows)), np.where(targets, 1.0, -1.0))
    return (rows.T @ duals.astype(np.float32)).astype(np.float16)
